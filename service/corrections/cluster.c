/* In a cluster the writer's eraser takes text out of the log, and each node scrubs its own copy. */
#include "service/corrections/cluster.h"

#include "engine/history/history.h"
#include "io/log/read.h"
#include "io/system.h"
#include "service/corrections/copies.h"
#include "service/executor/turn.h"

#define POLL_NS (20 * MILLISECOND_NS)
#define PATIENCE_NS (600 * SECOND_NS)

struct erasure_wait {
    struct log *log;
    playlog_error *error;
    struct state state;
    struct names side_table;
};

/* A name leaves the side table last, so an erasure is unfinished for as long as it is there. */
static playlog_result count_names_left(struct erasure_wait *wait, uint32_t *count)
{
    names_free(&wait->side_table);
    TRY(log_read_gamers(wait->log, 0, &wait->side_table, wait->error));
    *count = 0;
    for (uint32_t i = 0; i < wait->state.erased.count; i++)
        *count += names_get(&wait->side_table, wait->state.erased.items[i]).size > 0;
    return PLAYLOG_OK;
}

static playlog_result await_scrub(struct erasure_wait *wait)
{
    int64_t deadline_ns = clock_steady_ns() + PATIENCE_NS;
    uint64_t steps_seen = UINT64_MAX;
    uint32_t names_left = 0;
    for (;; thread_pause(POLL_NS)) {
        struct log_head head;
        TRY(log_read_head(wait->log, &head, wait->error));
        if (head.replica.erasures != steps_seen)
            TRY(count_names_left(wait, &names_left));
        else if (names_left == 0 && head.replica.unscrubbed == 0)
            return PLAYLOG_OK;
        else if (clock_steady_ns() > deadline_ns || !is_node_running(log_directory(wait->log)))
            return fail(wait->error, PLAYLOG_NOT_AVAILABLE,
                        "the account is gone, but its text is still in the copy in %s; the node "
                        "takes it out by itself while it runs and the cluster has a writer",
                        log_directory(wait->log));
        steps_seen = head.replica.erasures;
    }
}

static playlog_result follow_erasures(struct erasure_wait *wait, struct erasures *erasures)
{
    struct history history = {.log = wait->log, .uses_snapshots = true};
    uint32_t names_left = 0;
    TRY(history_load(&history, LOG_END, &wait->state, wait->error));
    TRY(count_names_left(wait, &names_left));
    erasures->has_removed_name = names_left > 0;
    return await_scrub(wait);
}

playlog_result finish_erasures_anywhere(struct log *log, struct erasures *erasures,
                                        playlog_error *copy_problem, playlog_error *error)
{
    struct log_head head;
    TRY(log_read_head(log, &head, error));
    if (head.replica.cluster == 0)
        return finish_erasures_and_copies(log, erasures, copy_problem, error);

    struct erasure_wait wait = {log, .error = error};
    playlog_result result = follow_erasures(&wait, erasures);
    state_free(&wait.state);
    names_free(&wait.side_table);
    return result;
}
