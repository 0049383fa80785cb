/* Maintenance packs the log and takes snapshots: on a thread in a long session, and at close. */
#ifndef ENGINE_HISTORY_MAINTENANCE_H
#define ENGINE_HISTORY_MAINTENANCE_H

#include "engine/history/history.h"
#include "io/thread.h"

/* Maintenance only saves time and space, so a failure is ignored, and the next round retries. */
struct maintenance {
    struct history history; /* Only the thread uses this while it runs. */
    uint64_t round_events;
    uint64_t due_at;                       /* The next round starts at this position. */
    void (*update_index)(struct log *log); /* A server sets this, and each round calls it. */
    struct thread thread;
    bool has_thread;
    atomic_bool is_done;
};

/* Schedules the first round for a log that now ends at `position`. */
void maintenance_init(struct maintenance *maintenance, struct history history, uint64_t position);

/* Starts a round on the thread if the log has grown enough. It never waits. */
void maintenance_consider(struct maintenance *maintenance, uint64_t position);

/* Waits for the thread, and does a last round with the session's own state, if there is one. */
void maintenance_finish(struct maintenance *maintenance, struct state *state);

#endif
