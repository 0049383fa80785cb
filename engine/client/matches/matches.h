/* What the calls of playlog/matches.h share with each other and with the rest of the client. */
#ifndef ENGINE_CLIENT_MATCHES_MATCHES_H
#define ENGINE_CLIENT_MATCHES_MATCHES_H

#include "engine/client/client.h"
#include "engine/session/match/match.h"

enum {
    PACKET_BYTES_WAITING_MAX = 8 << 20 /* for one gamer here, or one other machine */
};

/* calls.c */

/* Fails for a NULL client, and while its listeners are being asked to write. */
playlog_result client_check_match_call(playlog_client *client, const char *function);

/* The same, and unless a match is open and has not ended. */
playlog_result client_check_match(playlog_client *client, const char *function);

playlog_result client_call_match(playlog_client *client, uint32_t seat, enum match_step step,
                                 uint32_t value);

/* notices.c */

/* Fills in who it is about, and runs the listeners. */
void client_announce_member(playlog_client *client, playlog_notice notice);

/* For a call that the game does not wait for: a failure is a problem. */
playlog_callback client_tell_failure;

/* Runs the listeners for a NOTICE_MATCH. */
void client_announce_match(playlog_client *client, const struct notice *notice);

/* Tells the listener at this place in client.subscriptions of what it has missed. */
void client_recall_match(playlog_client *client, uint32_t subscription);

/* results.c */

/* Asks the listeners to write, and submits all that the game holds. */
void client_write_ratings(playlog_client *client, bool is_leaving);

/* Whether a Ranked report can hold this row too. One that cannot be sent would hold up the outbox.
 */
bool report_has_room(const struct session *session, const struct match_rating_event *row);

/* packets.c. Recipients have a bit for each ordinal; only those of this machine count. */

struct mailroom;

void mailroom_free(struct mailroom *mailroom);
void mailroom_clear(struct mailroom *mailroom);

/* Makes room for one mailroom_post. Errors: PLAYLOG_QUEUE_FULL, PLAYLOG_NO_MEMORY. */
playlog_result mailroom_reserve(playlog_client *client, uint32_t recipients, size_t size);
void mailroom_post(playlog_client *client, playlog_member sender, uint32_t recipients,
                   struct span data);

#endif
