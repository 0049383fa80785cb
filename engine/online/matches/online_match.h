/* The online side of a match: its entry in the server's directory, and the relay. */
#ifndef ENGINE_ONLINE_MATCHES_ONLINE_MATCH_H
#define ENGINE_ONLINE_MATCHES_ONLINE_MATCH_H

#include "engine/online/matches/wire.h"
#include "engine/online/requests.h"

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

struct online_match {
    bool is_open;
    uint64_t
        serial; /* It counts matches, so that a response about an earlier one can be ignored. */
    uint32_t seat;
    struct match_search search;
    struct membership membership;

    bool is_asking;  /* One request goes to the directory at a time, so answers are in order. */
    bool is_unsure;  /* The revision may be out of date, so the next request is a read. */
    uint32_t leaves; /* So many requests to leave have no answer yet. */
    int64_t asked_ns;
    int64_t touches_ns;
    int64_t polls_ns;
    int64_t eager_until_ns;

    uint64_t relay_tag;
    uint32_t relay_players; /* The relay's ticket names these players, a bit for each. */
    bool has_lost_relay;
};

/* Returns whether a request that ended so may succeed if it is sent again. */
static inline bool is_transient(playlog_result outcome)
{
    return outcome == PLAYLOG_NETWORK || outcome == PLAYLOG_NO_MEMORY ||
           outcome == PLAYLOG_RATE_LIMITED;
}

/* online_match.c */

/* This is the relay, with the engine as its context. */
extern const struct match_network relay_network;

/* Keeps the relay, the peers and the directory in step with the session's match. */
void online_match_poll(struct online *online);

/* Handles a datagram, or a change in the relay's connection. It ignores other responses. */
void online_match_handle_response(struct online *online, const struct response *response);

/* Lists the accounts of the players that have a bit in `players`, with the owner's seat first. */
void online_match_list_accounts(struct online *online, uint32_t owner, uint32_t players,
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

#endif
