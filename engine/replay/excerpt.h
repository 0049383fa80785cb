/* Cutting one session out of a log, with all that it needs to replay elsewhere. */
#ifndef ENGINE_REPLAY_EXCERPT_H
#define ENGINE_REPLAY_EXCERPT_H

#include "engine/history/history.h"
#include "engine/history/sessions.h"

/* A zeroed request asks for the whole session. */
struct bundle_request {
    /* It adds this gamer's earlier events, with sessions' starts, ends, failures and titles. */
    gamer_id history_of;
    bool from_checkpoint; /* The game's replay starts at the last one, if there is any. */
    uint64_t through;     /* Unless it is 0, the bundle ends with the event of this number. */
    bool keeps_names;     /* Nobody in the store is real, so nobody needs a made-up name. */
    /* If this is set, it sees each of the session's events before the one numbered `through`. */
    void (*observe)(void *context, const struct event *event);
    void *context;
};

struct bundle_report {
    bool starts_at_checkpoint;
    uint64_t first_update; /* The game's replay starts in this update. */
    bool is_incomplete;    /* It does not replay all that was asked for. */
    playlog_error lack;    /* This says why, in words that can follow "it is incomplete: ". */
};

/*
 * These make a session's bundle: as the bytes of its file, appended to `file`, or as that file.
 * They may run on any thread, beside the session's game. `report` may be NULL.
 * Errors: PLAYLOG_NOT_AVAILABLE, PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_STORAGE, PLAYLOG_DAMAGED.
 */
playlog_result bundle_make(struct history *history, const struct session_summary *session,
                           struct bundle_request request, struct buffer *file,
                           struct bundle_report *report, playlog_error *error);
playlog_result bundle_save(struct history *history, const struct session_summary *session,
                           struct bundle_request request, const char *path,
                           struct bundle_report *report, playlog_error *error);

/*
 * `forget` records its erasure before it deletes files. So one that is written from the log after
 * `position` may stay only if this then succeeds. Errors: PLAYLOG_NOT_AVAILABLE.
 */
playlog_result check_no_erasure_after(struct log *log, uint64_t position, playlog_error *error);

/* Opens an empty log in memory, for a session that starts from this state. Close it in any case. */
playlog_result excerpt_start(struct state *state, const struct session_id *session,
                             struct log **log, playlog_error *error);

/* Appends commits that only hold positions, until the log ends at `through`. */
playlog_result fill_log(struct log *log, uint64_t through, bool lost, playlog_error *error);

#endif
