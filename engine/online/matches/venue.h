/*
 * The live side of an online match: its place in the server's directory, and the other machines.
 * It works by comparing the session's match with what they have.
 */
#ifndef ENGINE_ONLINE_MATCHES_VENUE_H
#define ENGINE_ONLINE_MATCHES_VENUE_H

#include "engine/online/matches/wire.h"
#include "engine/online/online.h"
#include "engine/session/match/channel.h"

/* Another machine. Its sets of members have a bit for each ordinal. */
struct peer {
    struct wire_id machine;
    uint8_t address[MACHINE_ID_SIZE];
    struct channel channel;
    uint32_t ordinals;
    uint32_t heard_ready;
    uint32_t told_ready;
};

/* What each page of a search asks for. */
struct search {
    bool is_ranked;
    uint32_t local_count;
    uint32_t max_listings;
    struct match_settings settings;
};

/* A match that the directory may still have this machine in. */
struct tie {
    uint32_t seat; /* 0 if there is none */
    struct wire_id match;
};

struct venue {
    bool is_open;
    int64_t serial; /* of the match; an exchange has it as its number */
    uint32_t seat;
    struct snapshot snapshot;
    struct search search;
    struct tie tie;

    bool is_asking;  /* One request goes to the directory at a time, so answers are in order. */
    bool is_unsure;  /* of the revision, so the next request is a read */
    uint32_t leaves; /* that have no answer yet */
    int64_t asked_ns;
    int64_t touches_ns;
    int64_t polls_ns;
    int64_t eager_until_ns;
    int64_t trusts_directory_ns; /* 0 unless the host has yet to tell of a start or an end */
    bool is_start_held;          /* It has, and that waits for the directory. */

    uint64_t relay_tag;
    uint32_t relay_players; /* as bits */
    bool has_lost_relay;
    ARRAY(struct peer) peers;
    uint32_t resets; /* of the match, that the peers know of */
    int64_t signals_paid_ns;
};

static inline bool may_pass(playlog_result outcome)
{
    return outcome == PLAYLOG_NETWORK || outcome == PLAYLOG_NO_MEMORY ||
           outcome == PLAYLOG_RATE_LIMITED;
}

/* venue.c */

void venue_free(struct venue *venue);

/* So that venue_request cannot fail. */
playlog_result venue_prepare(playlog_client *client);

void venue_look(playlog_client *client);
void venue_handle_response(playlog_client *client, const struct response *response);

/* Whether a close should wait for it. */
bool venue_is_working(const playlog_client *client);

playlog_result venue_signal(playlog_client *client, enum match_step step, uint32_t value,
                            playlog_result outcome);

/* Those of a bit for each player. The owner comes first, if it is among them. */
void venue_list_accounts(const playlog_client *client, uint32_t owner, uint32_t players,
                         account_handle accounts[PLAYLOG_PLAYERS_MAX]);

/* door.c */

/* Sends the request that the session has just recorded. */
void venue_request(playlog_client *client, const struct match_request_event *it);

/* Leaves the match, if there is one. */
void venue_depart(playlog_client *client);

/* The same if this seat, which is signing out, speaks for the machine. */
void venue_let_go(playlog_client *client, uint32_t seat);

/* Sends the CALL_JOIN_FRIEND that the session has just recorded. */
void venue_ask_to_join(playlog_client *client, uint32_t seat, const char *gamertag);

/* directory.c */

/* Decodes the rows into the exchange. `snapshot` is NULL for a page of listings. */
playlog_result directory_decode(playlog_client *client, struct exchange *exchange,
                                const struct response *response, struct snapshot *snapshot);

void directory_enter(struct online *online, uint32_t seat, const struct snapshot *snapshot);
void directory_look(playlog_client *client, const struct match *match);

/* The directory has changed, or is about to. */
void directory_hurry(struct online *online);

/* peers.c */

void peers_clear(struct venue *venue);

/* Makes them those of the snapshot. False if memory ran out. */
bool peers_follow(struct venue *venue);

/* Tells them all of a change that this machine has made in the directory. */
void peers_tell_change(struct venue *venue, bool toggles_play);
void peers_say_goodbye(playlog_client *client);

/* Takes in the messages that have had to wait, and queues what the peers have yet to be told. */
void peers_look(playlog_client *client);

/* Sends the datagrams that are due. */
void peers_flush(struct online *online);

void peers_take_datagram(playlog_client *client, const struct response *response);

/*
 * Queues a packet for the members of other machines among the ordinals in `to`, or for none.
 * Errors: PLAYLOG_QUEUE_FULL, PLAYLOG_NO_MEMORY.
 */
playlog_result peers_send(playlog_client *client, uint32_t from, uint32_t to,
                          playlog_delivery delivery, struct span data);

#endif
