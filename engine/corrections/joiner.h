/*
 * After a store's files have changed, the joiner writes the profiles that the roster has lost, and
 * merges the copies that were set aside.
 */
#ifndef ENGINE_CORRECTIONS_JOINER_H
#define ENGINE_CORRECTIONS_JOINER_H

#include "engine/history/history.h"
#include "events/roster.h"
#include "io/thread.h"

/* A zeroed joiner does nothing. */
struct joiner {
    struct history history;
    const char *roster_path; /* It is NULL if the game uses no roster. */
    struct roster roster;    /* This is the session's, as it was when the thread started. */
    uint32_t changes_seen;
    bool has_changed;
    bool is_due; /* The owner sets this when there may be a new copy. */
    bool has_thread;
    struct thread thread;
    atomic_bool is_done;
    playlog_error error;
};

/* Takes on the copies of a store on disk, and merges those that it has already. It blocks. */
void joiner_start(struct joiner *joiner, struct history history, const char *roster_path);

static inline bool joiner_has_work(const struct joiner *joiner)
{
    return joiner->has_thread ? atomic_load(&joiner->is_done) : joiner->is_due;
}

/* Starts merging on a thread, or returns how that has ended. A copy that fails stays for later. */
playlog_result joiner_poll(struct joiner *joiner, const struct roster *roster,
                           playlog_error *error);

/* Waits for the thread, and merges what is left. */
void joiner_finish(struct joiner *joiner, const struct roster *roster);

#endif
