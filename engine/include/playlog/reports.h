/** @file Getting a crash, or any other bug, from a player to the developer. */
#ifndef PLAYLOG_REPORTS_H
#define PLAYLOG_REPORTS_H

#include <playlog/client.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * These calls take a session by its id: the `key` of a PLAYLOG_NOTICE_CRASHED, or what
 * playlog_get_info() gave in that session. NULL means the one that is running.
 */

/**
 * Writes any session of the store as a bundle. Blocks. In a replay it writes nothing.
 *
 * Errors: PLAYLOG_NOT_FOUND, and those of playlog_save_bundle().
 */
PLAYLOG_API playlog_result playlog_save_session(playlog_client *client, const char *session,
                                                const char *path);

/**
 * Has the Guide offer this player to report a session. It says what a report holds, takes a
 * description, and shows what became of it. After a crash the Guide does this by itself.
 *
 * Errors: PLAYLOG_GUIDE_VISIBLE, PLAYLOG_OUT_OF_RANGE.
 */
PLAYLOG_API playlog_result playlog_show_report(playlog_client *client, int32_t player,
                                               const char *session);

#define PLAYLOG_DESCRIPTION_MAX 1024

/**
 * Makes a report of a session on a thread, for a game that asks in its own way. Call it only with
 * the player's consent. If `gamer` is an account, the report is uploaded in its name. If it is 0 or
 * anyone else, or the server takes no reports, the report stays in the store's `reports` folder.
 * Listeners get a PLAYLOG_NOTICE_BUG_REPORT at each step. `description` may be NULL, has up to
 * PLAYLOG_DESCRIPTION_MAX bytes, and is not recorded.
 *
 * Errors: PLAYLOG_LIMIT_EXCEEDED; PLAYLOG_INVALID_OPERATION until the last report's first notice.
 */
PLAYLOG_API playlog_result playlog_send_report(playlog_client *client, playlog_gamer gamer,
                                               const char *session, const char *description);

#define PLAYLOG_TRACE_MAX 8192

/**
 * Records that the game is crashing, with a stack trace, and saves all that is pending. Blocks, and
 * runs no callback. It is for the handler of an unhandled exception, and not for one of a signal.
 * The session then counts as crashed even if it is closed, and a game's replay of it ends here.
 * `trace` is cut to PLAYLOG_TRACE_MAX bytes, or where it stops being UTF-8.
 *
 * Errors: as playlog_flush().
 */
PLAYLOG_API playlog_result playlog_record_crash(playlog_client *client, const char *trace);

#ifdef __cplusplus
}
#endif

#endif
