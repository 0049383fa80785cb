/*
 * A tape is a mapped file that gets each event of a session before the log does. It is never
 * flushed, so it outlives a crash of the game, though not one of the machine.
 */
#ifndef IO_LOG_FILES_TAPE_H
#define IO_LOG_FILES_TAPE_H

#include "events/event_buffer.h"
#include "io/log/log.h"

enum {
    TAPE_BUDGET_DEFAULT = 64 << 20
};

enum tape_kind {
    TAPE_EVENTS, /* It keeps the latest events, in a ring. */
    TAPE_DATA,   /* It keeps the game's own data, numbered from 1, until the budget is used. */
    TAPE_KINDS,
};

/* A zeroed tape records nothing. */
struct tape {
    enum tape_kind kind;
    uint64_t budget;
    struct path path;
    struct file_mapping file;
    uint32_t block;
    bool is_wiped;
    struct encoder events; /* This holds a copy of the current block's records. */
};

/* Creates a tape, and deletes the oldest idle ones until all fit in `budget` bytes. */
playlog_result tape_create(struct tape *tape, enum tape_kind kind, const char *store,
                           const struct session_id *session, uint64_t budget, playlog_error *error);

/* Records an event, or returns false. Pass `gamertag` if its gamer is provisional, else NULL. */
bool tape_record(struct tape *tape, uint64_t sequence, const struct event *event,
                 const struct span *gamertag);

/* Begins a tape of events anew if its file has gone, as its lock shows that the session runs. */
void tape_renew(struct tape *tape);

/* Zeroes a tape of events and records no more. Its lock still shows that the session runs. */
void tape_wipe(struct tape *tape);

/* Closes the tape, and deletes its file unless `keep` says that the log lacks some of it. */
void tape_close(struct tape *tape, bool keep);

/* Returns whether the session's process still has its tape open. */
bool tape_is_running(const char *store, const struct session_id *session);

/* Fills an empty buffer with all that is intact of a session's tape, which need not exist. */
playlog_result tape_load(struct log *log, const struct session_id *session, enum tape_kind kind,
                         struct event_buffer *buffer, playlog_error *error);

/* Appends the id of each session that has a tape of events. */
playlog_result tapes_list(struct log *log, struct buffer *ids, playlog_error *error);

#endif
