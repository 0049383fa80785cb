#include "engine/history/refolder.h"

#include "io/background.h"

enum {
    /* So many events fold in well under a millisecond. */
    SHORT_LAG_EVENTS = 1024
};

#define RETRY_NS_MIN SECOND_NS
#define RETRY_NS_MAX (60 * SECOND_NS)

void refolder_init(struct refolder *refolder, struct history history, state_preparer *prepare)
{
    *refolder = (struct refolder){.history = history, .prepare = prepare};
    atomic_init(&refolder->is_done, false);
    atomic_init(&refolder->is_cancelled, false);
    refolder->history.is_cancelled = &refolder->is_cancelled;
}

static playlog_result load(struct refolder *refolder)
{
    struct history *history = &refolder->history;
    struct state *state = &refolder->state;
    state_free(state);
    TRY(history_load(history, refolder->through, state, &refolder->error));
    history_keep_snapshot(history, state);
    return refolder->prepare(state) ? PLAYLOG_OK : fail_no_memory(&refolder->error);
}

static playlog_result run_step(struct refolder *refolder)
{
    if (refolder->step == REFOLD_LOAD)
        TRY(load(refolder));
    else
        TRY(history_fold(&refolder->history, refolder->through, &refolder->state,
                         &refolder->error));
    if (refolder->state.position == refolder->through) return PLAYLOG_OK;
    return fail_damaged(refolder->history.log, &refolder->error, "%s",
                        "it ends before events that were read from it");
}

static void *run(void *argument)
{
    struct refolder *refolder = argument;
    playlog_result result = refolder->step == REFOLD_FREE ? PLAYLOG_OK : run_step(refolder);
    refolder->error.result = result;
    if (refolder->step == REFOLD_FREE || result != PLAYLOG_OK) state_free(&refolder->state);
    if (refolder->step == REFOLD_FREE && refolder->history.release_memory)
        refolder->history.release_memory();
    atomic_store(&refolder->is_done, true);
    return NULL;
}

/* If the thread cannot start, the next poll finds that as the step's failure. */
static void start(struct refolder *refolder, enum refold_step step, uint64_t through)
{
    refolder->step = step;
    refolder->through = through;
    refolder->lag = step == REFOLD_LOAD ? UINT64_MAX : through - refolder->state.position;
    atomic_store(&refolder->is_done, false);
    if (!background_has_threads()) {
        run(refolder);
        return;
    }
    playlog_error error;
    refolder->has_thread = thread_start(&refolder->thread, run, refolder, &error) == PLAYLOG_OK;
    if (refolder->has_thread) return;
    refolder->error = error;
    state_free(&refolder->state);
}

void refolder_wait(struct refolder *refolder)
{
    if (refolder->has_thread) thread_join(&refolder->thread);
    refolder->has_thread = false;
}

bool refolder_is_due(const struct refolder *refolder, const struct state *serving)
{
    if (refolder->step != REFOLD_IDLE)
        return !refolder->has_thread || atomic_load(&refolder->is_done);
    return state_needs_history(serving) && clock_steady_ns() >= refolder->retry.due_ns;
}

static playlog_result end_step(struct refolder *refolder, playlog_error *error)
{
    refolder_wait(refolder);
    if (refolder->step == REFOLD_FREE) refolder->step = REFOLD_IDLE;
    if (refolder->step == REFOLD_IDLE || refolder->error.result == PLAYLOG_OK) return PLAYLOG_OK;
    refolder->step = REFOLD_IDLE;
    backoff_fail(&refolder->retry, clock_steady_ns(), RETRY_NS_MIN, RETRY_NS_MAX);
    return fail(error, refolder->error.result,
                "a correction does not show yet, as the log could not be folded again: %s",
                refolder->error.message);
}

/* Under steady load the lag stops shrinking, at what the serving state folds in one go. */
static bool has_caught_up(const struct refolder *refolder, const struct state *serving)
{
    uint64_t lag = serving->position - refolder->state.position;
    return lag <= SHORT_LAG_EVENTS || lag >= refolder->lag;
}

playlog_result refolder_poll(struct refolder *refolder, const struct state *serving, bool *is_ready,
                             playlog_error *error)
{
    *is_ready = false;
    if (!refolder_is_due(refolder, serving)) return PLAYLOG_OK;
    TRY(end_step(refolder, error));
    if (!state_needs_history(serving)) {
        /* The owner has settled its state in another way meanwhile. */
        if (refolder->step != REFOLD_IDLE) refolder_discard(refolder);
    } else if (refolder->step == REFOLD_IDLE) {
        start(refolder, REFOLD_LOAD, serving->position);
    } else if (has_caught_up(refolder, serving)) {
        *is_ready = true;
    } else {
        start(refolder, REFOLD_CATCH_UP, serving->position);
    }
    return PLAYLOG_OK;
}

playlog_result refolder_poll_exactly(struct refolder *refolder, const struct state *serving,
                                     bool *is_ready, playlog_error *error)
{
    bool is_near = false;
    *is_ready = false;
    TRY(refolder_poll(refolder, serving, &is_near, error));
    if (!is_near) return PLAYLOG_OK;
    if (state_needs_history(&refolder->state))
        start(refolder, REFOLD_LOAD, serving->position);
    else if (refolder->state.position < serving->position)
        start(refolder, REFOLD_FINISH, serving->position);
    else
        *is_ready = true;
    return PLAYLOG_OK;
}

void refolder_swap(struct refolder *refolder, struct state *serving)
{
    struct state other = *serving;
    *serving = refolder->state;
    refolder->state = other;
}

void refolder_discard(struct refolder *refolder)
{
    refolder->retry = (struct backoff){0};
    start(refolder, REFOLD_FREE, refolder->state.position);
}

void refolder_stop(struct refolder *refolder)
{
    atomic_store(&refolder->is_cancelled, true);
    refolder_wait(refolder);
    state_free(&refolder->state);
}
