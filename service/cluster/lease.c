/* The lease makes one node the writer. It lasts five seconds, and its holder renews it in each. */
#include "io/system.h"
#include "service/cluster/state.h"

#include <inttypes.h>
#include <stdio.h>

#define LEASE_INTERVAL "interval '5 seconds'"
#define LEASE_NS (5 * SECOND_NS)
#define RENEWAL_NS SECOND_NS
/* The holder counts from before it asked, and stops this much sooner, as clocks differ in rate. */
#define MARGIN_NS (250 * MILLISECOND_NS)

#define IS_OWN " WHERE epoch = $1::bigint AND holder = $2::bigint RETURNING epoch"

static const struct statement renew = {
    "renew",
    "UPDATE playlog_lease SET confirmed = $3::bigint, expires = now() + " LEASE_INTERVAL IS_OWN,
    false};

static const struct statement release = {
    .text = "UPDATE playlog_lease SET confirmed = $3::bigint, holder = 0, address = ''" IS_OWN};

static const struct statement read_lease = {
    "read_lease",
    "SELECT epoch, holder, address, expires < now(), confirmed, head FROM playlog_lease", false};

/* Only a node whose copy has all of the log may take it. */
static const struct statement take = {
    .text = "WITH taken AS (UPDATE playlog_lease SET epoch = epoch + 1, holder = $2::bigint,"
            "  address = $3::text, expires = now() + " LEASE_INTERVAL
            "  WHERE epoch = $1::bigint AND version = $4::bigint AND hash = $5::bytea"
            "  AND (holder IN (0, $2) OR expires < now()) RETURNING epoch, version, address)"
            " INSERT INTO playlog_epochs SELECT *, now() FROM taken RETURNING epoch"};

struct lease {
    uint64_t epoch;
    uint64_t holder; /* It is 0 once the lease has been released. */
    char address[NODE_ADDRESS_SIZE];
    bool has_expired;
    uint64_t confirmed;
    struct log_head head;
};

static void announce(const struct cluster *cluster, const char *news, uint64_t epoch)
{
    char line[80];
    (void)snprintf(line, sizeof line, "%s of epoch %" PRIu64, news, epoch);
    cluster->options.announce(cluster->options.context, line);
}

void lease_resign(struct cluster *cluster, uint64_t epoch)
{
    struct node_status *status = node_begin_change(&cluster->node);
    if (status->epoch == epoch) {
        status->is_writer = false;
        status->writer[0] = '\0';
    }
    node_end_change(&cluster->node);
    node_refresh(&cluster->node);
}

/* Unlike the status, this stays true while a lease that has run out may yet be renewed. */
static bool wants_lease(struct cluster *cluster)
{
    mutex_lock(&cluster->node.mutex);
    bool wants = cluster->node.status.is_writer && !cluster->node.status.is_leaving;
    mutex_unlock(&cluster->node.mutex);
    return wants;
}

static playlog_result keep_own(struct cluster *cluster, playlog_error *error)
{
    int64_t asked_ns = clock_steady_ns();
    bool keeps = wants_lease(cluster);
    if (keeps && asked_ns < cluster->next_renewal_ns) return PLAYLOG_OK;
    /* Nothing may be answered from here on, as a successor need not wait. */
    if (!keeps) lease_resign(cluster, cluster->held_epoch);

    uint64_t epoch = 0;
    struct parameters parameters = {0};
    parameters_add_number(&parameters, cluster->held_epoch);
    parameters_add_number(&parameters, cluster->holder);
    parameters_add_number(&parameters, node_status(&cluster->node).confirmed);
    TRY(postgres_ask(&cluster->keeping, keeps ? &renew : &release, &parameters, &epoch, error));
    if (keeps && epoch != 0) {
        cluster->next_renewal_ns = asked_ns + RENEWAL_NS;
        node_begin_change(&cluster->node);
        cluster->node.lease_end_ns = asked_ns + LEASE_NS - MARGIN_NS;
        node_end_change(&cluster->node);
        return PLAYLOG_OK;
    }
    lease_resign(cluster, cluster->held_epoch);
    announce(cluster, "no longer the writer", cluster->held_epoch);
    cluster->held_epoch = 0;
    return PLAYLOG_OK;
}

static playlog_result take_lease_row(void *context, const PGresult *row, playlog_error *error)
{
    struct lease *lease = context;
    lease->epoch = column_number(row, 0);
    lease->holder = column_number(row, 1);
    (void)snprintf(lease->address, sizeof lease->address, "%.*s", SPAN_PRINT(column_bytes(row, 2)));
    lease->has_expired = column_number(row, 3) != 0;
    lease->confirmed = column_number(row, 4);
    return head_of_column(column_bytes(row, 5), &lease->head, error);
}

static void show_holder(struct cluster *cluster, const struct lease *lease)
{
    struct node_status old = node_status(&cluster->node);
    bool is_held = !lease->has_expired && lease->holder != cluster->holder;
    const char *writer = is_held ? lease->address : "";
    if (old.epoch == lease->epoch && strcmp(old.writer, writer) == 0 &&
        old.confirmed >= lease->confirmed && old.stored == lease->head.position)
        return;
    node_confirm(&cluster->node, lease->confirmed);
    struct node_status *status = node_begin_change(&cluster->node);
    status->epoch = lease->epoch;
    status->stored = lease->head.position;
    (void)snprintf(status->writer, sizeof status->writer, "%s", writer);
    node_end_change(&cluster->node);
    if (old.epoch != lease->epoch && lease->holder != 0 && is_held)
        announce(cluster, "following the writer", lease->epoch);
}

/*
 * After an outage the holder gets a whole lease's time to renew. That also covers a new primary
 * whose clock is ahead of the old one's.
 */
static bool is_free(const struct cluster *cluster, const struct lease *lease)
{
    if (lease->holder == 0 || lease->holder == cluster->holder) return true;
    const struct postgres *postgres = &cluster->keeping;
    return lease->has_expired &&
           (postgres->failures == 0 || clock_steady_ns() - postgres->connected_ns >= LEASE_NS);
}

static playlog_result try_to_take(struct cluster *cluster, const struct lease *lease,
                                  playlog_error *error)
{
    struct log_head own;
    TRY(log_read_head(cluster->log, &own, error));
    struct parameters parameters = {0};
    parameters_add_number(&parameters, lease->epoch);
    parameters_add_number(&parameters, cluster->holder);
    parameters_add_bytes(&parameters, span_of(cluster->address));
    parameters_add_number(&parameters, own.replica.version);
    parameters_add_bytes(&parameters, (struct span){(const char *)own.hash.bytes, DIGEST_SIZE});
    int64_t asked_ns = clock_steady_ns();
    uint64_t epoch = 0;
    TRY(postgres_ask(&cluster->keeping, &take, &parameters, &epoch, error));
    if (epoch == 0) return PLAYLOG_OK;

    cluster->held_epoch = epoch;
    cluster->next_renewal_ns = asked_ns;
    struct node_status *status = node_begin_change(&cluster->node);
    status->is_writer = true;
    status->is_scrubbing |= own.replica.erasures > 0;
    status->epoch = epoch;
    status->confirmed = status->copied = status->stored = own.position;
    memcpy(status->writer, cluster->address, sizeof status->writer);
    cluster->node.lease_end_ns = asked_ns + LEASE_NS - MARGIN_NS;
    node_end_change(&cluster->node);
    announce(cluster, "the writer", epoch);
    return PLAYLOG_OK;
}

/* The lease of a writer that died here, before this node started, has run out by then. */
static void report_shared_address(struct cluster *cluster, const struct lease *lease,
                                  int64_t asked_ns)
{
    bool is_shared = !lease->has_expired && lease->holder != 0 &&
                     lease->holder != cluster->holder &&
                     strcmp(lease->address, cluster->address) == 0 &&
                     asked_ns - cluster->started_ns > LEASE_NS + RENEWAL_NS;
    if (is_shared && !cluster->has_reported_address) {
        playlog_error problem;
        error_format(
            &problem, PLAYLOG_NOT_AVAILABLE,
            "the writer also has the address %s; give each node a --node-address of its own",
            cluster->address);
        cluster_report(cluster, &problem);
    }
    cluster->has_reported_address = is_shared;
}

static playlog_result follow(struct cluster *cluster, playlog_error *error)
{
    struct lease lease = {0};
    struct log_head own;
    int64_t asked_ns = clock_steady_ns();
    TRY(postgres_run(&cluster->keeping, &read_lease, NULL,
                     (struct row_reader){take_lease_row, &lease}, error));
    show_holder(cluster, &lease);
    report_shared_address(cluster, &lease, asked_ns);
    TRY(log_read_head(cluster->log, &own, error));
    if (own.replica.version != lease.head.replica.version ||
        own.replica.cluster != lease.head.replica.cluster ||
        !digest_equal(&own.hash, &lease.head.hash))
        TRY(records_fetch(cluster, error));
    bool may_take = is_free(cluster, &lease) && node_status(&cluster->node).is_loaded;
    return may_take ? try_to_take(cluster, &lease, error) : PLAYLOG_OK;
}

playlog_result lease_keep(struct cluster *cluster, playlog_error *error)
{
    if (cluster->held_epoch != 0) return keep_own(cluster, error);
    return node_status(&cluster->node).is_leaving ? PLAYLOG_OK : follow(cluster, error);
}
