/*
 * What a game's library tells `playlog prove` of a replay. It goes in a file of its own, where
 * nothing that a recording makes the game print can pass for it.
 */
#ifndef ENGINE_REPLAY_EVIDENCE_H
#define ENGINE_REPLAY_EVIDENCE_H

#include "events/commit.h"

/* These variables name that file, and the sequence number of the rating in question. */
#define EVIDENCE_VARIABLE "PLAYLOG_EVIDENCE"
#define EVIDENCE_AT_VARIABLE "PLAYLOG_EVIDENCE_AT"

enum evidence_kind {
    EVIDENCE_BEGUN, /* The game has opened playlog, and nothing is known yet. */
    EVIDENCE_RATED, /* The game's own call has made a rating with that sequence number. */
    EVIDENCE_DIFFERS,
    EVIDENCE_ENDED,
    EVIDENCE_DAMAGED,
    EVIDENCE_OTHER_VERSION,
    EVIDENCE_CLOSED, /* The game has closed playlog. */
    EVIDENCE_FAILED, /* The replay lacked something, such as memory. */
    EVIDENCE_KINDS,
};

struct evidence {
    enum evidence_kind kind;
    struct span game_version; /* of the build that replays */
    struct span detail;       /* It is for the operator to read, and may quote the recording. */

    /* The rest is for EVIDENCE_RATED. */
    struct session_id session;
    struct span gamertag;
    struct span board;
    int32_t mode;
    int64_t rating;
    struct span columns;
    struct span ghost; /* It is empty if the run is too large for one. */
};

void evidence_put(struct buffer *out, const struct evidence *evidence);

/* Reads what evidence_put wrote, and borrows from it. Returns false if that is malformed. */
bool evidence_get(struct span bytes, struct evidence *evidence);

#endif
