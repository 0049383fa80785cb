/*
 * The flight recorder: a mapped file that gets each event of a session before the log does. It is
 * never flushed, so it outlives a crash of the game, though not one of the machine.
 */
#ifndef IO_LOG_FILES_TAPE_H
#define IO_LOG_FILES_TAPE_H

#include "events/event_buffer.h"
#include "io/log/log.h"

enum tape_kind {
    TAPE_EVENTS, /* the latest events, in a ring */
    TAPE_DATA,   /* all of the game's own data, numbered from 1; it stops at the budget */
    TAPE_KINDS,
};

/* Zero is a tape that records nothing. */
struct tape {
    enum tape_kind kind;
    uint64_t budget;
    struct path path;
    struct file_mapping file;
    uint32_t block;
    struct encoder events; /* a copy of the block's records */
};

/* Also deletes the oldest tapes of ended sessions, until the rest fit in `budget` bytes. */
playlog_result tape_create(struct tape *tape, enum tape_kind kind, const char *store,
                           const struct session_id *session, uint64_t budget, playlog_error *error);

/* `gamertag` is needed if the event's gamer is provisional, else NULL. False if it is left out. */
bool tape_record(struct tape *tape, uint64_t sequence, const struct event *event,
                 const struct span *gamertag);

/* Keep it if the log lacks some of the session. */
void tape_close(struct tape *tape, bool keep);

/* Whether the session's process still has its tape open. */
bool tape_is_running(const char *store, const struct session_id *session);

/* Appends to an empty reel all that is intact of a session's tape, which need not exist. */
playlog_result tape_load(struct log *log, const struct session_id *session, enum tape_kind kind,
                         struct event_buffer *buffer, playlog_error *error);

/* Appends the id of each session that has a tape of events. */
playlog_result tapes_list(struct log *log, struct buffer *ids, playlog_error *error);

#endif
