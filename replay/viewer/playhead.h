/* A place in a bundle, with the store and the session as they were there. */
#ifndef REPLAY_VIEWER_PLAYHEAD_H
#define REPLAY_VIEWER_PLAYHEAD_H

#include "engine/replay/script.h"
#include "replay/viewer/entries.h"

/* Set the first two members, and leave the rest zero. It must not move afterwards. */
struct playhead {
    struct history history;
    struct session_summary summary;

    struct state stored; /* The session folds a little later, and not at all past a difference. */
    struct session session;
    struct script script;
    struct log_reader reader;
    struct listed_event at;
    bool is_started;
};

/*
 * Moves to just after an entry. A move back starts over. Where the replay cannot follow,
 * `script.error` or `script.difference` says why, and only `stored` goes on.
 */
playlog_result playhead_move(struct playhead *playhead, struct listed_event to,
                             playlog_error *error);

/* Returns whether the replay has got as far as the playhead. */
bool playhead_has_session(const struct playhead *playhead);

void playhead_free(struct playhead *playhead);

#endif
