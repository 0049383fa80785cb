/* Packing the log and taking snapshots: on a thread while a long session runs, and at its close. */
#ifndef ENGINE_HISTORY_MAINTENANCE_H
#define ENGINE_HISTORY_MAINTENANCE_H

#include "engine/history/history.h"
#include "io/thread.h"

#include <stdatomic.h>

/* Upkeep only saves time and space, so its failures are passed over, and it is tried again. */
struct maintenance {
    struct history history; /* the thread's, while that runs */
    uint64_t round_events;
    uint64_t due_at; /* a position */
    struct thread thread;
    bool has_thread;
    atomic_bool is_done;
};

void maintenance_init(struct maintenance *maintenance, struct history history, uint64_t position);

/* Starts a round if the log has grown enough. Never waits. */
void maintenance_consider(struct maintenance *maintenance, uint64_t position);

/* Waits for the thread, and does a last round with the session's own state, if there is one. */
void maintenance_finish(struct maintenance *maintenance, struct state *state);

#endif
