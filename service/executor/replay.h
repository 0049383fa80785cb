/* A server's recorded requests go through the rules again, and must give the same events. */
#ifndef SERVICE_EXECUTOR_REPLAY_H
#define SERVICE_EXECUTOR_REPLAY_H

#include "engine/replay/replay.h"

/*
 * Replays the requests that begin at the positions from `first`, which starts a commit, to `last`.
 * Free the report even after a failure.
 */
playlog_result replay_requests(struct history *history, uint64_t first, uint64_t last,
                               struct replay_report *report, playlog_error *error);

#endif
