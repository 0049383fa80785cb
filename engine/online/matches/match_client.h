/*
 * The online side of a match: its entry in the server's directory, and the other machines. It keeps
 * no queue of changes. It compares the session's match with what they have, and sends the
 * difference.
 */
#ifndef ENGINE_ONLINE_MATCHES_MATCH_CLIENT_H
#define ENGINE_ONLINE_MATCHES_MATCH_CLIENT_H

#include "engine/online/matches/wire.h"
#include "engine/online/requests.h"
#include "engine/session/match/channel.h"
#include "io/net/voice_link.h"

/* Another machine. Its sets of members have a bit for each ordinal. */
struct peer {
    struct wire_id machine;
    uint8_t address[PROTOCOL_ID_SIZE];
    struct channel channel;
    uint32_t ordinals;
    uint32_t heard_ready;
    uint32_t told_ready;
};

/* What each page of a search asks for. */
struct match_search {
    bool is_ranked;
    uint32_t local_count;
    uint32_t max_listings;
    struct match_settings settings;
};

/* A match in which the directory may still list this machine, although it has left. */
struct membership {
    uint32_t seat; /* It is 0 if there is none. */
    struct wire_id match;
};

struct match_client {
    bool is_open;
    uint64_t
        serial; /* It counts matches, so that a response about an earlier one can be ignored. */
    uint32_t seat;
    struct match_snapshot snapshot;
    struct match_search search;
    struct membership membership;

    bool is_asking;  /* One request goes to the directory at a time, so answers are in order. */
    bool is_unsure;  /* The revision may be out of date, so the next request is a read. */
    uint32_t leaves; /* So many requests to leave have no answer yet. */
    int64_t asked_ns;
    int64_t touches_ns;
    int64_t polls_ns;
    int64_t eager_until_ns;
    int64_t trusts_directory_ns; /* Until then, a start or an end waits for the host's message. */
    bool is_start_held;          /* The host has sent a start, and that waits for the directory. */

    uint64_t relay_tag;
    uint32_t relay_players; /* The relay's ticket names these players, a bit for each. */
    bool has_lost_relay;
    ARRAY(struct peer) peers;
    struct voice_link *voice_link;
    uint32_t resets;         /* The peers know of so many resets of the ready flags. */
    int64_t signals_paid_ns; /* This limits the rate of events that peers can cause. */
};

/* Returns whether a request that ended so may succeed if it is sent again. */
static inline bool is_transient(playlog_result outcome)
{
    return outcome == PLAYLOG_NETWORK || outcome == PLAYLOG_NO_MEMORY ||
           outcome == PLAYLOG_RATE_LIMITED;
}

/* match_client.c */

/* Keeps the relay, the peers and the directory in step with the session's match. */
void match_client_poll(struct online *online);

/* Handles a datagram, or a change in the relay's connection. It ignores other responses. */
void match_client_handle_response(struct online *online, const struct response *response);

/* Submits a `match_signal`. */
playlog_result match_client_signal(struct online *online, enum match_step step, uint32_t value,
                                   playlog_result outcome);

/* Lists the accounts of the players that have a bit in `players`, with the owner's seat first. */
void match_client_list_accounts(struct online *online, uint32_t owner, uint32_t players,
                                account_handle accounts[PLAYLOG_PLAYERS_MAX]);

/* directory.c */

/* Does as answer_decode for a response that describes a match, and fills in the snapshot. */
playlog_result directory_decode(struct online *online, struct online_request *request,
                                const struct response *response, struct match_snapshot *snapshot);

/* Starts following a match that has just been created or joined. */
void directory_enter(struct online *online, uint32_t seat, const struct match_snapshot *snapshot);

/* Sends the next change that the game has requested, or reads the match if that is due. */
void directory_poll(struct online *online, const struct match *match);

/* Has the match read soon and often, as it has changed or is about to. */
void directory_expedite(struct online *online);

/* peers.c */

/* These drop all peers, and make them the snapshot's machines, or return false without memory. */
void peers_clear(struct match_client *client);
bool peers_follow(struct match_client *client);

/* These tell every peer that this machine has changed the directory, and that it is leaving. */
void peers_tell_change(struct match_client *client, bool toggles_play);
void peers_tell_leaving(struct online *online);

/* Handles the messages that had to wait, tells the peers what is new, and sends what is due. */
void peers_poll(struct online *online);
void peers_flush(struct online *online);

/* Passes a datagram to its peer's channel, and handles the messages that are then complete. */
void peers_handle_datagram(struct online *online, const struct response *response);

#endif
