/* Stores a change in the database, if this node still holds the lease. */
#include "io/system.h"
#include "service/cluster/state.h"

#define RETRY_NS (100 * MILLISECOND_NS)

/*
 * The lease's row is the fence. It has the log's head too, so one update checks that this node is
 * the writer and that the log ends where its copy does, and a takeover waits for that update.
 */
#define FENCE \
    "epoch = $1::bigint AND holder = $2::bigint AND version = $4::bigint - 1 AND hash = $3::bytea"

#define APPEND(more)                                                                           \
    "WITH fence AS (UPDATE playlog_lease SET version = $4, hash = $5::bytea, head = $6::bytea" \
    "  WHERE " FENCE " RETURNING version),"                                                    \
    " changed AS (INSERT INTO playlog_records SELECT kind, number, version, frame FROM fence," \
    "  unnest($7::\"char\"[], $8::bigint[], $9::bytea[]) AS given (kind, number, frame)"       \
    "  ON CONFLICT (kind, number)"                                                             \
    "  DO UPDATE SET version = excluded.version, frame = excluded.frame)" more                 \
    " SELECT version FROM fence"

static const struct statement append = {"append", APPEND(""), false};

/* A segment takes the number of its last commit, and the others go. */
static const struct statement pack = {
    "pack",
    APPEND(", packed AS (DELETE FROM playlog_records WHERE EXISTS (SELECT FROM fence)"
           "  AND kind = 'c' AND number > $10::bigint AND number < $11::bigint)"),
    false};

/*
 * Only this node has written in its epoch, so the version at which that ended, or stands, shows
 * whether an earlier try has committed. It writes too, for the reason that records.c gives.
 */
static const struct statement last_version = {
    .text =
        "UPDATE playlog_lease SET epoch = epoch RETURNING coalesce("
        "(SELECT version FROM playlog_epochs WHERE epoch = $1::bigint + 1),"
        " CASE WHEN epoch = $1 AND holder = $2::bigint THEN version WHEN epoch > $1 THEN -1 END)"};

enum outcome_of_try {
    TRY_UNKNOWN,
    TRY_STORED,
    TRY_REFUSED,
};

static enum outcome_of_try try_to_store(struct cluster *cluster, const struct log_change *change,
                                        const struct parameters *parameters, bool is_repeated,
                                        playlog_error *error)
{
    struct postgres *postgres = &cluster->appending;
    bool packs = change->after.packed_through != change->before.packed_through;
    uint64_t version = 0;
    if (postgres_ask(postgres, packs ? &pack : &append, parameters, &version, error) != PLAYLOG_OK)
        return TRY_UNKNOWN;
    if (version != 0) return TRY_STORED;
    if (!is_repeated) return TRY_REFUSED;

    struct parameters lease = *parameters;
    lease.count = 2;
    if (postgres_ask(postgres, &last_version, &lease, &version, error) != PLAYLOG_OK)
        return TRY_UNKNOWN;
    /* The statement began too early to see the epoch of a takeover that it has waited for. */
    if (version == UINT64_MAX) return TRY_UNKNOWN;
    return version >= change->after.replica.version ? TRY_STORED : TRY_REFUSED;
}

/*
 * Sends the same change until its outcome is known. To fail one that has committed would refuse,
 * say, a refresh that has spent its token.
 */
static playlog_result store(struct cluster *cluster, const struct log_change *change,
                            const struct parameters *parameters, playlog_error *error)
{
    for (uint32_t tries = 0;; tries++) {
        enum outcome_of_try outcome = try_to_store(cluster, change, parameters, tries > 0, error);
        if (outcome == TRY_STORED) return PLAYLOG_OK;
        if (outcome == TRY_REFUSED)
            return fail(error, PLAYLOG_NOT_AVAILABLE, "this node is no longer the writer");
        if (tries == 1) cluster_report(cluster, error);
        if (tries == 0) continue; /* The connection may only have been closed while it was idle. */
        if (atomic_load(&cluster->is_stopping)) return PLAYLOG_STORAGE;
        thread_pause(RETRY_NS);
    }
}

static playlog_result encode_and_store(struct cluster *cluster, const struct log_change *change,
                                       uint64_t epoch, playlog_error *error)
{
    const struct log_head *before = &change->before;
    struct parameters parameters = {0};
    struct record_arrays arrays = {0};
    parameters_add_number(&parameters, epoch);
    parameters_add_number(&parameters, cluster->holder);
    parameters_add_bytes(&parameters, (struct span){(const char *)before->hash.bytes, DIGEST_SIZE});
    bool has_memory = parameters_add_head(&parameters, change->after, &arrays) &&
                      parameters_add_records(&parameters, buffer_span(&change->records), &arrays);
    if (change->after.packed_through != before->packed_through) {
        parameters_add_number(&parameters, before->packed_through);
        parameters_add_number(&parameters, change->after.packed_through);
    }
    playlog_result result =
        has_memory ? store(cluster, change, &parameters, error) : fail_no_memory(error);
    record_arrays_free(&arrays);
    return result;
}

static void set_appending(struct node *node, bool is_appending)
{
    mutex_lock(&node->mutex);
    node->status.is_appending = is_appending;
    mutex_unlock(&node->mutex);
}

playlog_result cluster_append(void *context, const struct log_change *change, playlog_error *error)
{
    struct cluster *cluster = context;
    struct node_status status = node_status(&cluster->node);
    if (!status.is_writer) return fail(error, PLAYLOG_NOT_AVAILABLE, "this node is not the writer");

    /* If the copy has failed to keep the last change, another must not pass for that version. */
    bool is_behind = cluster->appended_epoch == status.epoch &&
                     cluster->appended_version >= change->after.replica.version;
    set_appending(&cluster->node, true);
    playlog_result result =
        is_behind ? fail(error, PLAYLOG_NOT_AVAILABLE, "this node's copy lacks its last commit")
                  : encode_and_store(cluster, change, status.epoch, error);
    set_appending(&cluster->node, false);
    if (result != PLAYLOG_OK) {
        lease_resign(cluster, status.epoch);
        return result;
    }
    cluster->appended_epoch = status.epoch;
    cluster->appended_version = change->after.replica.version;
    mutex_lock(&cluster->node.mutex);
    cluster->node.status.copied = cluster->node.status.stored = change->after.position;
    mutex_unlock(&cluster->node.mutex);
    return PLAYLOG_OK;
}
