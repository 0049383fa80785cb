/*
 * The writer's eraser takes text out of the log, and counts each step in the head. Old copies of
 * that text are then still in the other nodes' files, and in the database's.
 */
#include "io/log/disk/purge.h"
#include "io/system.h"
#include "io/system/program/memory.h"
#include "service/cluster/state.h"
#include "service/queue/eraser.h"

#define POLL_NS (100 * MILLISECOND_NS)
/* An erasure has several steps, and one scrub can follow them all. */
#define QUIET_NS SECOND_NS
#define RETRY_NS (10 * SECOND_NS)

static const struct statement read_vacuumed = {.text = "SELECT vacuumed FROM playlog_lease"};

/* A vacuum keeps the rows that an older transaction, such as a dump's, may still want to read. */
static const struct statement count_old_readers = {
    .text = "SELECT count(*) FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
            " AND (datname = current_database() OR datname IS NULL)"
            " AND age(coalesce(backend_xmin, backend_xid)) > age(($1::bigint % "
            "4294967296)::text::xid)"};

static const struct statement next_transaction = {
    .text = "SELECT txid_snapshot_xmax(txid_current_snapshot())"};

static const struct statement note_vacuumed = {
    .text = "UPDATE playlog_lease SET vacuumed = greatest(vacuumed, $1::bigint)"};

static playlog_result scrub_copy(struct log *log, uint64_t erasures, playlog_error *error)
{
    TRY(purge_caches(log, error));
    TRY(purge_index(log, error));
    TRY(log_scrub(log, error));
    TRY(log_note_scrubbed(log, erasures, error));
    replace_snapshot(log);
    executor_rebuild_index(log_directory(log));
    memory_release();
    return PLAYLOG_OK;
}

static playlog_result await_old_readers(struct cluster *cluster, playlog_error *error)
{
    uint64_t number = 0;
    struct parameters parameters = {0};
    TRY(postgres_ask(&cluster->vacuuming, &next_transaction, NULL, &number, error));
    parameters_add_number(&parameters, number);
    for (int64_t waited_ns = 0; waited_ns < RETRY_NS; waited_ns += POLL_NS) {
        TRY(postgres_ask(&cluster->vacuuming, &count_old_readers, &parameters, &number, error));
        if (number == 0) return PLAYLOG_OK;
        if (atomic_load(&cluster->is_stopping)) break;
        thread_pause(POLL_NS);
    }
    return fail(error, PLAYLOG_STORAGE, "an older transaction is still open in PostgreSQL");
}

/* A plain VACUUM leaves the bytes of dead rows in their pages. */
static playlog_result vacuum(struct cluster *cluster, uint64_t erasures, playlog_error *error)
{
    struct postgres *postgres = &cluster->vacuuming;
    TRY(postgres_ask(postgres, &read_vacuumed, NULL, &cluster->vacuumed, error));
    if (cluster->vacuumed >= erasures || !node_status(&cluster->node).is_writer) return PLAYLOG_OK;
    TRY(await_old_readers(cluster, error));
    TRY(postgres_command(postgres, "VACUUM FULL playlog_records", error));
    struct parameters parameters = {0};
    parameters_add_number(&parameters, erasures);
    TRY(postgres_run(postgres, &note_vacuumed, &parameters, (struct row_reader){0}, error));
    cluster->vacuumed = erasures;
    return PLAYLOG_OK;
}

static bool is_due(struct cluster *cluster, const struct replica_head *head)
{
    return head->unscrubbed > 0 ||
           (cluster->vacuumed < head->erasures && node_status(&cluster->node).is_writer);
}

static playlog_result scrub(struct cluster *cluster, const struct replica_head *head,
                            playlog_error *error)
{
    if (head->unscrubbed > 0) return scrub_copy(cluster->log, head->unscrubbed, error);
    playlog_result result = vacuum(cluster, head->erasures, error);
    postgres_disconnect(&cluster->vacuuming);
    return result;
}

static void show_progress(struct cluster *cluster, bool is_scrubbing)
{
    if (node_status(&cluster->node).is_scrubbing == is_scrubbing) return;
    node_begin_change(&cluster->node)->is_scrubbing = is_scrubbing;
    node_end_change(&cluster->node);
}

void *run_scrubber(void *context)
{
    struct cluster *cluster = context;
    uint64_t erasures = 0;
    int64_t next_round_ns = 0;
    for (; !atomic_load(&cluster->is_stopping); thread_pause(POLL_NS)) {
        struct log_head head;
        playlog_error error;
        if (log_read_head(cluster->log, &head, &error) != PLAYLOG_OK) continue;
        int64_t now = clock_steady_ns();
        if (head.replica.erasures != erasures && next_round_ns < now + QUIET_NS)
            next_round_ns = now + QUIET_NS;
        erasures = head.replica.erasures;
        bool has_work = is_due(cluster, &head.replica);
        show_progress(cluster, has_work);
        if (!has_work || now < next_round_ns || scrub(cluster, &head.replica, &error) == PLAYLOG_OK)
            continue;
        playlog_error problem;
        error_format(&problem, error.result, "deleted text is still in files; trying again: %s",
                     error.message);
        cluster_report(cluster, &problem);
        next_round_ns = clock_steady_ns() + RETRY_NS;
    }
    return NULL;
}
