/* Cutting one session out of a log, with all that it needs to replay elsewhere. */
#ifndef ENGINE_REPLAY_EXCERPT_H
#define ENGINE_REPLAY_EXCERPT_H

#include "engine/history/history.h"
#include "engine/history/sessions.h"

/*
 * Writes a bundle. If `history_of` is not 0, it also gets that gamer's earlier events, and the
 * sessions' starts, ends, failures and titles around them.
 */
playlog_result bundle_session(struct history *history, const struct session_summary *session,
                              gamer_id history_of, const char *path, playlog_error *error);

/* Opens an empty log in memory, for a session that starts from this state. Close it in any case. */
playlog_result excerpt_start(struct state *state, const struct session_id *session,
                             struct log **log, playlog_error *error);

/* Appends commits that only hold positions, until the log ends at `through`. */
playlog_result fill_log(struct log *log, uint64_t through, bool lost, playlog_error *error);

#endif
