/*
 * A tape is a mapped file that gets each event of a session before the log does. It is never
 * flushed, so it outlives a crash of the game, though not one of the machine.
 */
#ifndef IO_LOG_FILES_TAPE_H
#define IO_LOG_FILES_TAPE_H

#include "events/event_buffer.h"
#include "io/log/files/tape_folder.h"
#include "io/log/log.h"

/* A zeroed tape records nothing. */
struct tape {
    bool
        is_ring; /* A tape of events keeps the latest. A segment of data takes no more when full. */
    struct path path;
    struct file_mapping file;
    uint32_t block;
    uint64_t blocks_begun;
    bool is_wiped;
    struct encoder events; /* This holds a copy of the current block's records. */
};

/* Creates a session's tape of events, and makes room for it as tape_folder_make_room does. */
playlog_result tape_create(struct tape *tape, const char *store, const struct session_id *session,
                           uint64_t budget, playlog_error *error);

/* Creates a tape of events or a segment of data, whatever the budget. */
playlog_result tape_create_file(struct tape *tape, const char *store, const struct tape_file *file,
                                playlog_error *error);

/* Records an event, or returns false. Pass `gamertag` if its gamer is provisional, else NULL. */
bool tape_record(struct tape *tape, uint64_t sequence, const struct event *event,
                 const struct span *gamertag);

/* Returns whether the ring has gone half round since `blocks_begun` had this value. */
bool tape_is_half_round(const struct tape *tape, uint64_t blocks_then);

/* Begins a tape of events anew if its file has gone, as its lock shows that the session runs. */
void tape_renew(struct tape *tape);

/* Zeroes a tape of events and records no more. Its lock still shows that the session runs. */
void tape_wipe(struct tape *tape);

/* Closes the tape, and deletes its file unless `keep` says that the log lacks some of it. */
void tape_close(struct tape *tape, bool keep);

/* Returns whether the session's process still has its tape open. */
bool tape_is_running(const char *store, const struct session_id *session);

/* Fills an empty buffer with all that is intact of a session's tape of events and its copies. */
playlog_result tape_load(struct log *log, const struct session_id *session,
                         struct event_buffer *buffer, playlog_error *error);

/* Adds a file's records that follow the buffer's last. Errors: as tape_file_read. */
playlog_result tape_read_file(const char *path, struct event_buffer *buffer, playlog_error *error);

/* Appends the id of each session that has a tape of events. */
playlog_result tapes_list(struct log *log, struct buffer *ids, playlog_error *error);

#endif
