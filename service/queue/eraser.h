/*
 * A deleted account is gone for every request at once. The eraser then takes its text out of the
 * store's files, as `playlog forget` does, on a thread of its own. It also scrubs the data file
 * after uploads have expired.
 */
#ifndef SERVICE_QUEUE_ERASER_H
#define SERVICE_QUEUE_ERASER_H

#include "service/queue/dispatcher.h"

/* Start from zero. Only the dispatcher's thread may call the functions. */
struct eraser {
    bool is_due;       /* Set this for another round. */
    bool is_scrub_due; /* This asks for one that scrubs even if no erasure is unfinished. */
    bool is_awaited;   /* This has it begin without the usual pause. */
    int64_t next_round_ns;
    struct thread thread;
    bool has_thread;
    atomic_bool is_done;

    /* Only the thread uses these while it runs. */
    struct log *log;
    bool scrubs;
    ARRAY(gamer_id) erased;
    int64_t took_ns;
    playlog_error failure;
    playlog_error copy_problem; /* The operator must deal with it, so it causes no other round. */
};

/* Writes a snapshot after an erasure has deleted them, or the server would be slow to start. */
void replace_snapshot(struct log *log);

/* Begins a round if one is due, and reports the last one's failure. It never waits. */
void eraser_poll(struct eraser *eraser, const struct dispatcher *dispatcher);

/* Waits for a round that is under way. One that is still due is left to the next start. */
void eraser_close(struct eraser *eraser);

#endif
