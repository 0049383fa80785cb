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
 * whose whole history is then added. People who took no part get made-up names. Blocks. In a replay
 * it writes nothing.
 *
 * Errors: PLAYLOG_STORAGE, PLAYLOG_DAMAGED, PLAYLOG_LIMIT_EXCEEDED; PLAYLOG_NOT_AVAILABLE if
 *   neither the log nor a tape could take the session's start.
 */
PLAYLOG_API playlog_result playlog_save_bundle(playlog_client *client, const char *path,
                                               playlog_gamer history_of);

/** Where a game's replay of a bundle starts. */
typedef enum playlog_bundle_start {
    PLAYLOG_FROM_START = 0,
    PLAYLOG_FROM_CHECKPOINT = 1 /**< The last one, or the start if there is none. */
} playlog_bundle_start;

/**
 * Does as playlog_save_bundle() on a thread, so that no frame waits. The bundle ends with this
 * call.
 *
 * Errors: PLAYLOG_INVALID_OPERATION while an earlier one is being saved. The operation's are those
 *   of playlog_save_bundle().
 */
PLAYLOG_API playlog_result playlog_begin_save_bundle(playlog_client *client, const char *path,
                                                     playlog_gamer history_of,
                                                     playlog_bundle_start start,
                                                     playlog_callback *done, void *user,
                                                     playlog_operation *operation);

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

#define PLAYLOG_CHECKPOINT_MAX (64 << 20)

/**
 * Records the game's whole state, so that a replay can start here, and a full tape can drop what
 * came before. It copies the bytes, and a thread compresses and writes them. In a replay it does
 * nothing, so a timer may decide it. But a game with proven boards takes none during a rated run,
 * as a proof starts at the last one. Gamers and members in the state stay valid in a replay;
 * pointers do not. Pass no secrets.
 *
 * A checkpoint that directly follows playlog_restore() is a save that the game has loaded. That is
 * written before the call returns, and is never refused for being at a bad moment.
 *
 * Errors, which record nothing: PLAYLOG_LIMIT_EXCEEDED (PLAYLOG_CHECKPOINT_MAX);
 *   PLAYLOG_NOT_AVAILABLE inside a callback, and while a dialog, or an operation with a callback or
 *   an id, is open: try again in a later frame. A failure to write is a PLAYLOG_NOTICE_PROBLEM.
 */
PLAYLOG_API playlog_result playlog_checkpoint(playlog_client *client, const void *state,
                                              size_t size);

/**
 * Gives the state from which a replay goes on, or NULL, as it always does in play. Call it at the
 * start, after playlog_subscribe() and before playlog_replayable(), and wherever the game is about
 * to load a save. Given a state, go on as after the playlog_checkpoint() that recorded it. The
 * session is then as it was there, and listeners hear nothing of the part that was skipped.
 *
 * Ownership: `*state` is aligned for any type, and lasts until the next playlog_restore().
 * Errors, only in a replay: PLAYLOG_REPLAY_ENDED, PLAYLOG_REPLAY_DIFFERS, PLAYLOG_DAMAGED;
 *   PLAYLOG_NOT_AVAILABLE as for playlog_checkpoint().
 */
PLAYLOG_API playlog_result playlog_restore(playlog_client *client, const void **state,
                                           size_t *size);

/**
 * Leaves a named mark in the log, such as "entered the caves", for whoever reads the session. The
 * name has up to PLAYLOG_KEY_MAX bytes.
 */
PLAYLOG_API playlog_result playlog_mark(playlog_client *client, const char *name);

/**
 * Whether the client replays a bundle, or gets its input from `playlog fuzz --from`. A game may
 * then skip its own saving and frame pacing.
 */
PLAYLOG_API bool playlog_is_replaying(const playlog_client *client);

#ifdef __cplusplus
}
#endif

#endif
