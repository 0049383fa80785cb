/* Chooses what a bundle gets of a session's data tape: one unbroken run, and its checkpoint. */
#ifndef ENGINE_REPLAY_GAME_DATA_H
#define ENGINE_REPLAY_GAME_DATA_H

#include "io/log/memory.h"

struct data_request {
    struct session_id session;
    bool from_checkpoint;
    uint64_t before;  /* Only what came before the event with this sequence number is wanted. */
    uint64_t records; /* The session's events show that there were at least so many by then. */
};

struct data_run {
    struct event_buffer entries;
    bool has_lost_start; /* It starts at a checkpoint because what came before is gone. */
    bool is_cut_short;
    uint64_t last_update; /* of its last entry */
};

/* Fills a zeroed run, whose entries the caller frees in any case. */
playlog_result data_run_load(struct log *log, struct data_request request, struct data_run *run,
                             playlog_error *error);

/* Returns whether the entry, if it is a run's first, is the checkpoint at which a replay starts. */
static inline bool is_starting_checkpoint(const struct event_buffer_entry *entry)
{
    return entry && entry->event.type == EVENT_checkpoint && !entry->event.checkpoint.is_loaded;
}

/* Returns the sequence number of the event after which a `game_data` or a `checkpoint` came. */
static inline uint64_t data_place(const struct event *event)
{
    return event->type == EVENT_checkpoint ? event->checkpoint.after : event->game_data.after;
}

#endif
