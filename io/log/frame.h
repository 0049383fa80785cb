/* A frame is the envelope of every stored value, by which it can be found and checked alone. */
#ifndef IO_LOG_FRAME_H
#define IO_LOG_FRAME_H

#include "io/digest.h"

#define FRAME_MAGIC "PLOG"

enum {
    FRAME_HEADER_SIZE = 52,
    FRAME_OVERHEAD = FRAME_HEADER_SIZE + DIGEST_SIZE,
};

enum frame_kind {
    FRAME_COMMIT = 1,
    FRAME_SEGMENT = 2,
    FRAME_NAMES = 3,
    FRAME_HEAD = 4,
    FRAME_SNAPSHOT = 5,
    /* Only bundles have the next three. */
    FRAME_BUNDLE = 6,
    FRAME_KEYFRAME = 7,
    FRAME_TAPE = 8,
    /* Only a server's store has this one. */
    FRAME_NOTE = 9,
};

struct frame {
    enum frame_kind kind;
    uint64_t first;         /* This is a position, or in a row of names a gamer. */
    struct digest previous; /* This is the hash of the commit before `first`, if there is one. */
    struct span body;
    struct digest digest;
};

/* Writes the header at the start of `out`. The caller appends the body, then calls frame_end. */
void frame_begin(struct buffer *out, enum frame_kind kind, uint64_t first,
                 const struct digest *previous);

/* Completes the frame and returns its digest. A failure shows in `out->failed`. */
struct digest frame_end(struct buffer *out);

/* Replaces `out` with a whole frame that has this body and no `previous`. */
void frame_of_body(struct buffer *out, enum frame_kind kind, uint64_t first, struct span body);

/* Returns a commit's hash. A redacted one keeps its first, as long as the one before it does. */
struct digest hash_in_chain(const struct commit *commit, const struct digest *previous,
                            const struct digest *of_frame);

/* Replaces `out` with a commit's frame, in the commit's own format, and returns its hash. */
struct digest frame_of_commit(struct buffer *out, const struct commit *commit,
                              const struct digest *previous);

/* Returns as many bytes as a frame at their start claims to have, or none if there are too few. */
struct span frame_at_start(struct span bytes);

/* Checks a whole frame. Errors: PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT. */
playlog_result frame_open(struct span value, struct frame *frame);

#endif
