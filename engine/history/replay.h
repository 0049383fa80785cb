/* Replay: a session's recorded inputs go through the deciders again, and the events must match. */
#ifndef ENGINE_HISTORY_REPLAY_H
#define ENGINE_HISTORY_REPLAY_H

#include "engine/history/history.h"
#include "engine/history/sessions.h"
#include "engine/session/session.h"

enum replay_verdict {
    REPLAY_IDENTICAL,
    REPLAY_DIFFERS,
    REPLAY_GAP, /* Some events were never written. Those before them are identical. */
};

struct replay_report {
    enum replay_verdict verdict;
    uint64_t events;      /* that matched */
    uint64_t tape_events; /* of those, the ones that only the tape had */
    uint64_t updates;
    uint64_t callbacks;
    struct state state; /* the store at the session's last commit, or where replay stopped */

    /* Where it differs, or the gap is. The position is 0 for an event on the tape. */
    uint64_t position;
    uint64_t sequence;
    uint64_t update;
    /* Each holds one encoded event; `decided` is empty if replay made none. */
    struct encoder recorded;
    struct encoder decided;
    struct buffer gamertag; /* of the recorded event's gamer */
};

/* `rules` is `decide`, unless a test wants another. Free the report in any case. */
playlog_result replay_session(struct history *history, const struct session_summary *session,
                              decider *rules, struct replay_report *report, playlog_error *error);

void replay_report_free(struct replay_report *report);

#endif
