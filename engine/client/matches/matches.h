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

/* Runs the listeners for a NOTICE_MATCH. */
void client_announce_match(playlog_client *client, const struct notice *notice);

/* Asks the listeners to write, and submits all that the game holds. */
void client_write_ratings(playlog_client *client, bool is_leaving);

/* packets.c. Recipients have a bit for each ordinal; only those of this machine count. */

struct mailroom;

void mailroom_free(struct mailroom *mailroom);
void mailroom_clear(struct mailroom *mailroom);

/* Makes room for one mailroom_post. Errors: PLAYLOG_QUEUE_FULL, PLAYLOG_NO_MEMORY. */
playlog_result mailroom_reserve(playlog_client *client, uint32_t recipients, size_t size);
void mailroom_post(playlog_client *client, playlog_member sender, uint32_t recipients,
                   struct span data);

#endif
