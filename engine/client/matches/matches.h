/* What the calls of playlog/matches.h share with each other and with the listeners. */
#ifndef ENGINE_CLIENT_MATCHES_MATCHES_H
#define ENGINE_CLIENT_MATCHES_MATCHES_H

#include "engine/client/client.h"

/* Returns whether the session saves held ratings. Those of 0.1.0 had them only in memory. */
static inline bool saves_held_ratings(const struct session *session)
{
    return session_is_since(session, "0.2.0");
}

/* calls.c */

/* Fails unless a match is open and has not ended, and while the listeners are writing ratings. */
playlog_result client_check_match(playlog_client *client, const char *function);

/* Submits a `match_call`. */
playlog_result client_call_match(playlog_client *client, uint32_t seat, enum match_step step,
                                 uint32_t value);

/* results.c */

/* Completes a call that the game does not wait for, by announcing its failure as a problem. */
playlog_callback client_tell_failure;

/* Asks the listeners for their ratings, and submits all that are held. False if they defer. */
bool client_write_ratings(playlog_client *client, bool is_leaving);

/* Does that for a game that is over, and returns the match to its lobby. */
void client_end_game(playlog_client *client);

/* Submits the ratings that sessions held when they crashed, as if they had left their games. */
playlog_result client_release_abandoned(playlog_client *client);

/* Returns whether the Ranked report can hold this row too, and still fit in one request. */
bool report_has_room(const struct session *session, const struct match_rating_event *row);

#endif
