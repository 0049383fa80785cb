/** @file Bug reports that replay, in the tool or in the game itself. */
#ifndef PLAYLOG_REPLAY_H
#define PLAYLOG_REPLAY_H

#include <playlog/client.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Writes the session so far as one file, which replays anywhere with no store or title files. It
 * has the state at the session's start, and no earlier events, unless `history_of` is a gamer,
 * whose whole history is then added. Blocks. In a replay it writes nothing.
 *
 * Errors: PLAYLOG_STORAGE, PLAYLOG_DAMAGED, PLAYLOG_LIMIT_EXCEEDED; PLAYLOG_NOT_AVAILABLE if
 *   neither the log nor a tape could take the session's start.
 */
PLAYLOG_API playlog_result playlog_save_bundle(playlog_client *client, const char *path,
                                               playlog_gamer history_of);

#define PLAYLOG_REPLAYABLE_MAX 16384

/**
 * Pass through this call whatever else the game depends on: a seed, the controller, the frame time.
 * In play it records the `size` bytes at `data`; in a replay it overwrites them with those
 * recorded. They go to the session's tape, within the tape budget, and not to the log. Pass no
 * secrets.
 *
 * Errors, which leave `data` as it is: PLAYLOG_LIMIT_EXCEEDED (PLAYLOG_REPLAYABLE_MAX),
 *   PLAYLOG_REPLAY_ENDED, PLAYLOG_REPLAY_DIFFERS.
 */
PLAYLOG_API playlog_result playlog_replayable(playlog_client *client, const char *name, void *data,
                                              size_t size);

/**
 * Leaves a named mark in the log, such as "entered the caves", for whoever reads the session. The
 * name has up to PLAYLOG_KEY_MAX bytes.
 */
PLAYLOG_API playlog_result playlog_mark(playlog_client *client, const char *name);

/** Whether the client replays a bundle. A game may then skip its own saving and frame pacing. */
PLAYLOG_API bool playlog_is_replaying(const playlog_client *client);

#ifdef __cplusplus
}
#endif

#endif
