/*
 * A refolder folds the log again on a thread, while an outdated state goes on serving. The thread
 * loads a state of its own, so the two share nothing but the log. Only the state's owner calls
 * these functions, and none but refolder_wait and refolder_stop waits.
 */
#ifndef ENGINE_HISTORY_REFOLDER_H
#define ENGINE_HISTORY_REFOLDER_H

#include "engine/history/history.h"
#include "io/net/backoff.h"
#include "io/thread.h"

/* Does what a state needs before it serves, such as ranking. Returns false if memory ran out. */
typedef bool state_preparer(struct state *state);

/* Each step is one run of the thread. */
enum refold_step {
    REFOLD_IDLE,
    REFOLD_LOAD,     /* It loads the state, writes a snapshot, and prepares the state. */
    REFOLD_CATCH_UP, /* It folds what the serving state has folded meanwhile. */
    REFOLD_FINISH,   /* It does the same, while the serving state stays where it is. */
    REFOLD_FREE,
};

struct refolder {
    struct history history;
    state_preparer *prepare;
    enum refold_step step; /* This one is running, or was the last to run. */
    uint64_t lag;          /* The step had so many events to catch up on. */
    struct backoff retry;
    struct thread thread;
    bool has_thread;
    atomic_bool is_done;
    atomic_bool is_cancelled;

    /* Only the thread uses these while it runs. */
    uint64_t through;
    struct state state;
    playlog_error error;
};

/* Sets up a refolder, which must not move afterwards. */
void refolder_init(struct refolder *refolder, struct history history, state_preparer *prepare);

/* Returns whether a poll has something to do. */
bool refolder_is_due(const struct refolder *refolder, const struct state *serving);

/*
 * Starts the next step if one is due. `*is_ready` says that the refolder's state may replace the
 * serving one. It may be a little behind, and a later event may have made it outdated in turn.
 * Errors: as history_load. The refold then starts over after a pause.
 */
playlog_result refolder_poll(struct refolder *refolder, const struct state *serving, bool *is_ready,
                             playlog_error *error);

/*
 * Does the same, but a ready state is at the serving one's position, and is not outdated. For that,
 * fold nothing into the serving state while refolder_is_finishing.
 */
playlog_result refolder_poll_exactly(struct refolder *refolder, const struct state *serving,
                                     bool *is_ready, playlog_error *error);

static inline bool refolder_is_finishing(const struct refolder *refolder)
{
    return refolder->step == REFOLD_FINISH;
}

/* Exchanges the ready state and the serving one. Call refolder_discard before the next poll. */
void refolder_swap(struct refolder *refolder, struct state *serving);

/* Frees the refolder's state on the thread. */
void refolder_discard(struct refolder *refolder);

/* Waits for the step that is running, if any. */
void refolder_wait(struct refolder *refolder);

/* Cuts the step short, and frees the refolder's state. A zeroed refolder may be stopped too. */
void refolder_stop(struct refolder *refolder);

#endif
