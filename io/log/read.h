/* These functions read the log in order. They check and copy it, so no transaction stays open. */
#ifndef IO_LOG_READ_H
#define IO_LOG_READ_H

#include "events/util/names.h"
#include "io/log/log.h"

enum {
    BATCH_BYTES = 256 << 10, /* A batch ends with the commit that takes it past this. */
    COMMIT_BYTES_MAX = 16 << 20,
};

/* Start one as {.position = P} to read the commits that hold the events after P. */
struct log_cursor {
    uint64_t position;
    bool is_linked; /* `link` is the hash of the commit that ends at `position`. */
    struct digest link;
};

/* A batch holds consecutive commits and owns their bytes. A zeroed one is empty. */
struct batch {
    ARRAY(struct commit) commits;
    struct buffer bodies; /* Each body follows its size, as in a segment. */
    struct buffer names;
};

/*
 * Replaces the batch with the next commits; it is empty at the end of the log. The first may begin
 * before the cursor, which stays where it is after an error.
 * Errors: PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT, PLAYLOG_STORAGE, PLAYLOG_NO_MEMORY.
 */
playlog_result log_read(struct log *log, struct log_cursor *cursor, struct batch *batch,
                        playlog_error *error);

void batch_free(struct batch *batch);

/* Replaces `to` with a copy. Returns false, and leaves it empty, if memory ran out. */
bool batch_copy(struct batch *to, const struct batch *from);

struct frame;

/*
 * Appends what a commit or a segment holds to a batch's bodies, and gives its last commit's hash.
 * Errors, with no message: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY.
 */
playlog_result put_commit_bodies(struct buffer *bodies, const struct frame *frame,
                                 struct digest *last);

/*
 * Gives the hash of the commit that ends at a position, within a commit or a segment.
 * Errors, with no message: PLAYLOG_NOT_FOUND (none ends there), PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY.
 */
playlog_result find_commit_hash(const struct frame *frame, uint64_t position, struct digest *hash);

/*
 * Adds to `names` the gamers after the first `skipped` that it does not have yet. If memory runs
 * out, it is left empty.
 */
playlog_result log_read_gamers(struct log *log, gamer_id skipped, struct names *names,
                               playlog_error *error);

/* A scan reads the log a commit at a time. */
struct scan {
    struct log *log;
    struct log_cursor cursor;
    struct batch batch;
    uint32_t next;
    uint32_t full_batches;
    struct read_ahead *ahead;
    /* If this is set to a scan that scan_next keeps a little ahead, its batches are copied. */
    const struct scan *leader;
};

static inline struct scan scan_after(struct log *log, uint64_t position)
{
    return (struct scan){.log = log, .cursor.position = position};
}

/* Gets the next commit, which lasts until the next call, or NULL if there is none yet. */
playlog_result scan_next(struct scan *scan, const struct commit **commit, playlog_error *error);

/* Reads the next batch as log_read does, for a caller that keeps it and never calls scan_next. */
playlog_result scan_read_batch(struct scan *scan, struct batch *batch, playlog_error *error);

/* Frees the scan. Call this before its log is closed. */
void scan_free(struct scan *scan);

/* Reports the failure of a fold or a decode, PLAYLOG_NO_MEMORY or damage, at this position. */
playlog_result fail_at_event(const struct log *log, playlog_result result, uint64_t position,
                             playlog_error *error);

#endif
