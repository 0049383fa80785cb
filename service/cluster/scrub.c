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

enum {
    /* A rewrite copies the whole log, so many erasures share one, and it takes little of the time.
     */
    PAUSE_PER_REWRITE = 50
};

static const struct statement read_rewritten = {.text = "SELECT rewritten FROM playlog_lease"};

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

static playlog_result scrub_database(struct cluster *cluster, const struct log_head *head,
                                     playlog_error *error)
{
    int64_t began_ns = clock_steady_ns();
    TRY(postgres_ask(&cluster->rewriting, &read_rewritten, NULL, &cluster->rewritten, error));
    if (cluster->rewritten >= head->replica.erasures) return PLAYLOG_OK;
    TRY(records_rewrite(cluster, head, error));
    cluster->rewritten = head->replica.erasures;
    int64_t ended_ns = clock_steady_ns();
    cluster->next_rewrite_ns = ended_ns + PAUSE_PER_REWRITE * (ended_ns - began_ns);
    return PLAYLOG_OK;
}

static bool is_due(struct cluster *cluster, const struct replica_head *head)
{
    return head->unscrubbed > 0 ||
           (cluster->rewritten < head->erasures && node_status(&cluster->node).is_writer);
}

static playlog_result scrub(struct cluster *cluster, const struct log_head *head,
                            playlog_error *error)
{
    uint64_t unscrubbed = head->replica.unscrubbed;
    if (unscrubbed > 0) return scrub_copy(cluster->log, unscrubbed, error);
    if (clock_steady_ns() < cluster->next_rewrite_ns) return PLAYLOG_OK;
    playlog_result result = scrub_database(cluster, head, error);
    postgres_disconnect(&cluster->rewriting);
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
        if (!has_work || now < next_round_ns || scrub(cluster, &head, &error) == PLAYLOG_OK ||
            atomic_load(&cluster->is_stopping))
            continue;
        playlog_error problem;
        error_format(&problem, error.result, "deleted text is still in files; trying again: %s",
                     error.message);
        cluster_report(cluster, &problem);
        next_round_ns = clock_steady_ns() + RETRY_NS;
    }
    return NULL;
}
