/*
 * A data tape keeps what only a game's own replay needs: its data, its packets and its checkpoints.
 * Records go to a mapped segment, so a crash loses none. A thread packs each segment once it is
 * full.
 */
#ifndef IO_LOG_FILES_DATA_TAPE_H
#define IO_LOG_FILES_DATA_TAPE_H

#include "io/log/files/tape.h"
#include "io/log/files/tape_packer.h"

/* A zeroed data tape records nothing. */
struct data_tape {
    bool is_open;
    bool is_wiped;
    bool is_stopped; /* It is full, or has failed, and records nothing until the next checkpoint. */
    uint64_t records; /* This counts those that it could not take too. */
    struct session_id session;
    uint32_t serial; /* of the newest file */
    struct tape segment;
    struct tape_file segment_file;
    struct tape_packer packer;
};

/* Sets a tape up, which must not move afterwards. It has no file until it is given something. */
void data_tape_open(struct data_tape *tape, const struct path *store,
                    const struct session_id *session, uint64_t budget);

/* Packs what is left, and frees the tape. */
void data_tape_close(struct data_tape *tape);

/*
 * Records a `game_data` event. Only the record at which the tape stops gives an error.
 * Errors: PLAYLOG_LIMIT_EXCEEDED (the budget), PLAYLOG_STORAGE.
 */
playlog_result data_tape_record(struct data_tape *tape, const struct event *event,
                                playlog_error *error);

/*
 * Copies a `checkpoint` event, for the thread to write. One that was loaded is written at once, as
 * no replay could do without it, and counts as a record. `can_start` says that a replay may start
 * at it. An error may be that of an earlier checkpoint.
 */
playlog_result data_tape_checkpoint(struct data_tape *tape, const struct event *event,
                                    bool can_start, playlog_error *error);

/* Keeps a copy of the session's tape of events, before its ring overwrites some that were lost. */
void data_tape_copy_events(struct data_tape *tape, const struct tape *events, uint64_t sequence);

/* Waits until all checkpoints so far are in their files. Any thread may, until the tape closes. */
void data_tape_await(struct data_tape *tape);

/* Deletes the tape's files, and records no more. */
void data_tape_wipe(struct data_tape *tape);

/* Reads a checkpoint's file. The event points into `content`. Errors: as tape_file_read. */
playlog_result checkpoint_read(const char *path, struct buffer *content, struct event *event,
                               playlog_error *error);

#endif
