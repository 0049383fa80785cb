/* Replay: a session's recorded inputs go through the deciders again, and the events must match. */
#ifndef ENGINE_REPLAY_REPLAY_H
#define ENGINE_REPLAY_REPLAY_H

#include "engine/replay/script.h"

struct replay_report {
    struct difference difference;
    uint64_t events;      /* So many events matched. */
    uint64_t tape_events; /* So many of them were only on the tape. */
    uint64_t updates;
    uint64_t callbacks;
    struct buffer library_version; /* This version made the recording. A NUL follows it. */
    /* The store at the session's last commit, or at `until`. It is folded whatever the verdict. */
    struct state state;
};

/*
 * Replays a session, and stops before the first event past the position `until`. `rules` is
 * `decide`, unless a test wants another. Free the report in any case.
 * Errors: PLAYLOG_NOT_AVAILABLE, with the reason why the session can no longer be replayed.
 */
playlog_result replay_session(struct history *history, const struct session_summary *session,
                              uint64_t until, decider *rules, struct replay_report *report,
                              playlog_error *error);

/* An inspector sees the session as the replay has left it. */
struct inspector {
    playlog_result (*inspect)(struct session *session, void *context, playlog_error *error);
    void *context;
};

/* Does as replay_session, and shows the session to the inspector if it is identical so far. */
playlog_result replay_and_inspect(struct history *history, const struct session_summary *session,
                                  uint64_t until, decider *rules, struct inspector inspector,
                                  struct replay_report *report, playlog_error *error);

void replay_report_free(struct replay_report *report);

#endif
