/* The joiner merges the copies that were set aside when a store's data file was replaced. */
#ifndef ENGINE_CORRECTIONS_JOINER_H
#define ENGINE_CORRECTIONS_JOINER_H

#include "engine/history/history.h"
#include "io/thread.h"

/* A zeroed joiner does nothing. */
struct joiner {
    struct history history;
    bool is_due; /* The owner sets this when there may be a new copy. */
    bool has_thread;
    struct thread thread;
    atomic_bool is_done;
    playlog_error error;
};

/* Takes on the copies of a store on disk, and merges those that it has already. It blocks. */
void joiner_start(struct joiner *joiner, struct history history);

static inline bool joiner_has_work(const struct joiner *joiner)
{
    return joiner->has_thread ? atomic_load(&joiner->is_done) : joiner->is_due;
}

/* Starts merging on a thread, or returns how that has ended. A copy that fails stays for later. */
playlog_result joiner_poll(struct joiner *joiner, playlog_error *error);

/* Waits for the thread, and merges what is left. */
void joiner_finish(struct joiner *joiner);

#endif
