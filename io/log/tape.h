/*
 * The flight recorder: a mapped file that gets each event of a session before the log does. It is
 * never flushed, so it outlives a crash of the game, though not one of the machine.
 */
#ifndef IO_LOG_TAPE_H
#define IO_LOG_TAPE_H

#include "events/codec.h"
#include "events/commit.h"
#include "io/file.h"

/* Zero is a tape that records nothing. */
struct tape {
    struct path path;
    struct file_mapping file;
    uint32_t block;
    struct encoder events; /* a copy of the block's records */
};

/* Also deletes the oldest tapes of ended sessions, until the rest fit in `budget` bytes. */
playlog_result tape_create(struct tape *tape, const char *store, const struct session_id *session,
                           uint64_t budget, playlog_error *error);

/* `gamertag` is needed if the event's gamer is provisional, else NULL. */
void tape_record(struct tape *tape, uint64_t sequence, const struct event *event,
                 const struct span *gamertag);

/* Keep it if the log lacks some of the session. */
void tape_close(struct tape *tape, bool keep);

/* Whether the session's process still has its tape open. */
bool tape_is_running(const char *store, const struct session_id *session);

struct tape_reader {
    struct buffer file;
    uint64_t sequence; /* of the next record in the current block */
    struct decoder decoder;
};

/* Errors: PLAYLOG_NOT_FOUND, PLAYLOG_DAMAGED, PLAYLOG_STORAGE. Close it in any case. */
playlog_result tape_reader_open(struct tape_reader *reader, const char *store,
                                const struct session_id *session, playlog_error *error);
void tape_reader_close(struct tape_reader *reader);

/* False if the tape lacks that event. Quick when asked for one after another. */
bool tape_read(struct tape_reader *reader, uint64_t sequence, struct event *event,
               struct span *gamertag);

#endif
