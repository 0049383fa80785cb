/*
 * Keeps an account's avatar in step with its server, and reads those of others. The store and the
 * server each have a stamp, and the side with the lower one takes the other's avatar. So an outage
 * or a restore of either side needs nothing more.
 */
#ifndef ENGINE_ONLINE_AVATARS_H
#define ENGINE_ONLINE_AVATARS_H

#include "engine/online/requests.h"

struct account_state;

struct avatar_sync {
    bool is_busy;
    bool has_read;
    int64_t server_stamp;
    int64_t reads_ns;
    int64_t sends_ns;
};

/* Gives an account that has just signed in the avatar of its id, unless the store has one. */
void avatar_sync_start(struct online *online, struct account_state *account);

/* Reads the account's avatar if that is due, or sends it if it is newer than the server's. */
void avatar_sync_poll(struct online *online, struct account_state *account);

/* Returns whether a change is on its way to the server. */
bool avatar_sync_is_sending(struct online *online, const struct account_state *account);

/* Asks for the avatar of the account with this id. Returns as request_send does. */
bool avatar_request(struct online *online, struct online_request request, const char *user_id);

/*
 * Reads the response to that. An account that has chosen no avatar gets the one of its id, also
 * from a server without avatars. The outcome is that of a call.
 */
playlog_result avatar_decode(const struct response *response, const char *user_id,
                             struct kept_avatar *kept);

#endif
