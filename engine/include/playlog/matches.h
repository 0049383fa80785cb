/**
 * @file Matches: XNA's NetworkSession. See docs/matches.md.
 *
 * A client has one match at a time. Unless it says otherwise, a call here fails with
 * PLAYLOG_INVALID_OPERATION if none is open, if it has ended, or while listeners are being asked to
 * write ratings. What the host asks of an online match takes effect when the server has agreed, and
 * on a LAN at the next update; a refusal comes as a PLAYLOG_NOTICE_PROBLEM.
 */
#ifndef PLAYLOG_MATCHES_H
#define PLAYLOG_MATCHES_H

#include <playlog/leaderboards.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PLAYLOG_MEMBERS_MAX 31
#define PLAYLOG_MATCH_PROPERTIES 8
#define PLAYLOG_MATCH_RATINGS_MAX 128 /**< That one game holds. */
#define PLAYLOG_LISTINGS_MAX 1024
#define PLAYLOG_PACKET_MAX 1048576U
#define PLAYLOG_UNRELIABLE_MAX 3997U
#define PLAYLOG_LAN_ADDRESSES_MAX 32
#define PLAYLOG_SIMULATED_LATENCY_MAX 5000U /**< In milliseconds. */

typedef enum playlog_match_kind {
    PLAYLOG_MATCH_LOCAL = 0,
    PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS = 1,
    PLAYLOG_MATCH_PLAYER = 2, /**< This and the next need accounts on a service. */
    PLAYLOG_MATCH_RANKED = 3,
    PLAYLOG_MATCH_SYSTEM_LINK = 4 /**< On a local network or one computer, with no service. */
} playlog_match_kind;

/** Zero is the default for every member but `size`. Each call says which it reads. */
typedef struct playlog_match_options {
    size_t size; /**< Set to sizeof(playlog_match_options). */
    playlog_match_kind kind;

    /* Who comes along. */
    /** Up to the first 0. The first is the host. Default: all who are signed in, but guests. */
    playlog_gamer gamers[PLAYLOG_PLAYERS_MAX];
    uint32_t max_local_gamers; /**< 1 to 4. Default: 4. */

    /* The settings. */
    uint32_t max_gamers;    /**< 2 to 31. Default: 31. */
    uint32_t private_slots; /**< Kept for those who are invited. Fewer than `max_gamers`. */
    bool allow_join_in_progress;
    bool allow_host_migration;
    uint32_t properties_set; /**< Bit N says that `properties[N]` has a value. */
    int32_t properties[PLAYLOG_MATCH_PROPERTIES];

    /** For a search: 1 to PLAYLOG_LISTINGS_MAX. Online, each 32 take a request. Default: 32. */
    uint32_t max_listings;

    /**
     * For a SystemLink search or join: computers to ask besides those that a broadcast reaches. It
     * holds up to PLAYLOG_LAN_ADDRESSES_MAX IPv4 addresses, as in "10.0.2.7, 192.168.4.255".
     */
    const char *addresses;
} playlog_match_options;

/**
 * Opens a match in its lobby, as its host. Blocks, unless it is local.
 *
 * Errors: PLAYLOG_INVALID_OPERATION (one is open, or being opened or searched for),
 *   PLAYLOG_OUT_OF_RANGE, PLAYLOG_NOT_SUPPORTED (Ranked with joining in progress),
 *   PLAYLOG_NOT_AVAILABLE (no service, or a gamer may not play online; for SystemLink, a build
 *   without it, or a client without an app name), PLAYLOG_NETWORK.
 */
PLAYLOG_API playlog_result playlog_create_match(playlog_client *client,
                                                const playlog_match_options *options);
PLAYLOG_API playlog_result playlog_begin_create_match(playlog_client *client,
                                                      const playlog_match_options *options,
                                                      playlog_callback *done, void *user,
                                                      playlog_operation *operation);

typedef struct playlog_listing {
    const char *id; /**< For playlog_join_match(). */
    const char *host_gamertag;
    uint32_t gamers;
    uint32_t open_public_slots;
    uint32_t open_private_slots;
    uint32_t properties_set;
    int32_t properties[PLAYLOG_MATCH_PROPERTIES];
    /** To its host. It is measured on a LAN. Online it is an estimate: twice that to the server. */
    uint32_t round_trip_us;
} playlog_listing;

typedef struct playlog_listings {
    uint32_t count;
    const playlog_listing *const *items;
} playlog_listings;

/**
 * Finds the oldest `max_listings` matches of the options' kind that have each property that is
 * set, and room for those who come along. On a LAN it finds the nearest, in under a second. Blocks.
 *
 * Ownership: free `*listings` with playlog_free().
 * Errors: as playlog_create_match(); PLAYLOG_INVALID_ARGUMENT (a local kind, or a bad address).
 */
PLAYLOG_API playlog_result playlog_find_matches(playlog_client *client,
                                                const playlog_match_options *options,
                                                playlog_listings **listings);
PLAYLOG_API playlog_result playlog_begin_find_matches(playlog_client *client,
                                                      const playlog_match_options *options,
                                                      playlog_callback *done, void *user,
                                                      playlog_operation *operation);

/**
 * Joins a match that was found, or with a NULL `id` the one whose invitation was last accepted. It
 * reads only who comes along and `addresses` from `options`, which may be NULL. Blocks.
 *
 * Errors: as playlog_create_match(); PLAYLOG_NOT_FOUND, PLAYLOG_MATCH_FULL,
 *   PLAYLOG_MATCH_NOT_JOINABLE; PLAYLOG_INVALID_OPERATION (no invitation was accepted by a gamer
 *   who comes along).
 */
PLAYLOG_API playlog_result playlog_join_match(playlog_client *client, const char *id,
                                              const playlog_match_options *options);
PLAYLOG_API playlog_result playlog_begin_join_match(playlog_client *client, const char *id,
                                                    const playlog_match_options *options,
                                                    playlog_callback *done, void *user,
                                                    playlog_operation *operation);

/**
 * Leaves at once, also a match that has ended, so that another can be opened. During a game the
 * listeners are first asked to write, inside this call. Closing the client does the same.
 */
PLAYLOG_API playlog_result playlog_leave_match(playlog_client *client);

typedef enum playlog_match_state {
    PLAYLOG_MATCH_LOBBY = 0,
    PLAYLOG_MATCH_PLAYING = 1,
    PLAYLOG_MATCH_ENDED = 2 /**< All that is left to do is playlog_leave_match(). */
} playlog_match_state;

typedef struct playlog_member_info {
    playlog_member member;
    uint32_t ordinal; /**< 0 to 30, and the same on every machine. It is reused after a leave. */
    const char *gamertag;
    playlog_gamer gamer; /**< 0 unless it is on this machine. */
    bool is_host;
    bool is_ready;
    bool has_private_slot;
    bool is_guest;
    uint32_t machine; /**< The members of one machine have the same number. */
} playlog_member_info;

typedef struct playlog_match {
    const char *id;                       /**< Empty for a local match. */
    const playlog_match_options *options; /**< As they are now. */
    playlog_match_state state;
    bool is_host; /**< The host is on this machine. */
    bool is_everyone_ready;
    uint32_t count;
    const playlog_member_info *const *members; /**< By ordinal. */
    uint32_t simulated_latency_ms; /**< This and the next are playlog_simulate_network()'s. */
    float simulated_loss;
} playlog_match;

/**
 * Reads the match as it is now, even if it has ended.
 *
 * Ownership: free `*match` with playlog_free().
 */
PLAYLOG_API playlog_result playlog_get_match(playlog_client *client, playlog_match **match);

/**
 * Reads one member of any match that this client has had. One who has left is as it was then.
 *
 * Ownership: free `*info` with playlog_free().
 */
PLAYLOG_API playlog_result playlog_get_member(playlog_client *client, playlog_member member,
                                              playlog_member_info **info);

/**
 * Adds a gamer of this machine.
 *
 * Errors: PLAYLOG_INVALID_ARGUMENT (already a member); PLAYLOG_INVALID_OPERATION (no public or
 *   local slot is free, or a game is on and may not be joined); PLAYLOG_NOT_AVAILABLE.
 */
PLAYLOG_API playlog_result playlog_add_to_match(playlog_client *client, playlog_gamer gamer);

/** In the lobby. A repeat costs nothing. The end of a game clears every flag. */
PLAYLOG_API playlog_result playlog_set_ready(playlog_client *client, playlog_gamer gamer,
                                             bool is_ready);

/* These five are for the host. */

/** In the lobby. */
PLAYLOG_API playlog_result playlog_reset_ready(playlog_client *client);

/** From the lobby, ready or not. Every machine gets PLAYLOG_NOTICE_GAME_STARTED. */
PLAYLOG_API playlog_result playlog_start_game(playlog_client *client);

/** Back to the lobby. Every machine is asked to write, and then gets PLAYLOG_NOTICE_GAME_ENDED. */
PLAYLOG_API playlog_result playlog_end_game(playlog_client *client);

/** Replaces all the settings. Errors: PLAYLOG_OUT_OF_RANGE, PLAYLOG_NOT_SUPPORTED. */
PLAYLOG_API playlog_result playlog_change_match(playlog_client *client,
                                                const playlog_match_options *options);

/**
 * Removes a member of another machine, and all others on that machine.
 *
 * Errors: PLAYLOG_INVALID_ARGUMENT (it is no such member).
 */
PLAYLOG_API playlog_result playlog_eject(playlog_client *client, playlog_member member);

/**
 * Holds a rating for a member of this machine. When the game ends or is left, the last one held for
 * each board is submitted as by playlog_begin_rate(), even if the gamer has signed out meanwhile. A
 * failure is a PLAYLOG_NOTICE_PROBLEM. It needs a game that is on, in a match that is neither
 * PLAYLOG_MATCH_LOCAL nor PLAYLOG_MATCH_SYSTEM_LINK.
 *
 * It is saved within a second, or by playlog_flush(), and after a crash is submitted by the next
 * playlog_open(). Either way it counts once, with the time at which it was given.
 *
 * Errors: PLAYLOG_OUT_OF_RANGE, PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_NO_PRIVILEGE (a guest).
 */
PLAYLOG_API playlog_result playlog_match_rate(playlog_client *client, playlog_member member,
                                              const playlog_rating *rating);

/**
 * The same for an arbitrated board, in a Ranked match, and for anyone who has played in the game.
 * The board takes a row if over half of the machines that report it agree.
 *
 * Errors: the same; PLAYLOG_LIMIT_EXCEEDED also if a game's rows come to over 60,000 bytes of JSON.
 */
PLAYLOG_API playlog_result playlog_match_report(playlog_client *client, playlog_member member,
                                                const playlog_rating *rating);

/**
 * For a listener that is asked to write, and will answer later, as a binding does whose handlers
 * run outside callbacks. The game then stays on until playlog_finish_writes(). If the listener runs
 * inside playlog_leave_match(), that call leaves nothing, and is to be made again. Nobody is asked
 * twice, and a close does not wait.
 *
 * Returns whether anything is put off. Nothing is when another machine's member leaves a game.
 */
PLAYLOG_API bool playlog_defer_writes(playlog_client *client);

/** Submits the ratings of a game that is over, and ends it. Otherwise it does nothing. */
PLAYLOG_API playlog_result playlog_finish_writes(playlog_client *client);

/**
 * The packets that one machine sends to another in one of these ways keep their order. One of
 * over PLAYLOG_UNRELIABLE_MAX bytes always goes as a reliable one.
 */
typedef enum playlog_delivery {
    PLAYLOG_UNRELIABLE = 0, /**< It may be lost. */
    PLAYLOG_RELIABLE = 1,   /**< It arrives once, as long as both machines stay in the match. */
    PLAYLOG_IN_ORDER = 2    /**< It may be lost, but keeps its place among the reliable ones too. */
} playlog_delivery;

#define PLAYLOG_ALL_MEMBERS 0 /**< The sender too. */

/**
 * Queues a packet from a gamer of this machine for the next update. Listeners who are asked to
 * write may not send.
 *
 * Errors: PLAYLOG_LIMIT_EXCEEDED (PLAYLOG_PACKET_MAX), PLAYLOG_NOT_FOUND (the recipient has left),
 *   PLAYLOG_QUEUE_FULL (8 MiB wait for one of the recipients; nobody gets this packet).
 */
PLAYLOG_API playlog_result playlog_send(playlog_client *client, playlog_gamer from,
                                        playlog_member to, playlog_delivery delivery,
                                        const void *data, size_t size);

typedef struct playlog_packet {
    playlog_member sender; /**< 0 if no packet waits. */
    const void *data;
    size_t size;
} playlog_packet;

/**
 * Takes the oldest packet for a gamer of this machine. It works until the match is left.
 *
 * Ownership: the data lasts until the next call of this or of playlog_peek(), or the close.
 */
PLAYLOG_API playlog_result playlog_receive(playlog_client *client, playlog_gamer gamer,
                                           playlog_packet *packet);

/** Does the same, but leaves the packet where it is. */
PLAYLOG_API playlog_result playlog_peek(playlog_client *client, playlog_gamer gamer,
                                        playlog_packet *packet);

typedef struct playlog_traffic {
    size_t size; /**< Set to sizeof(playlog_traffic). */
    /** To all other machines together, over the last whole second. Voice is not counted. */
    uint32_t bytes_per_second_sent;
    uint32_t bytes_per_second_received;
    /**
     * By ordinal, from this game's update to the other's and back, smoothed. It is 0 for a member
     * of this machine, and until the first measurement, a moment after a member has joined.
     */
    uint32_t round_trip_us[PLAYLOG_MEMBERS_MAX];
} playlog_traffic;

/** Reads what the network is doing. It works until the match is left. */
PLAYLOG_API playlog_result playlog_get_traffic(playlog_client *client, playlog_traffic *traffic);

/**
 * Until the match is left, delays all that this machine sends, and loses that share of its packets
 * that may be lost. Only what a gamer sends to itself is spared. A repeat costs nothing.
 *
 * Errors: PLAYLOG_OUT_OF_RANGE (over PLAYLOG_SIMULATED_LATENCY_MAX, or a loss outside 0 to 1).
 */
PLAYLOG_API playlog_result playlog_simulate_network(playlog_client *client, uint32_t latency_ms,
                                                    float loss);

/**
 * Invites someone to the online match that `gamer` is in, for 15 minutes. Blocks.
 *
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_NO_PRIVILEGE, PLAYLOG_RATE_LIMITED, PLAYLOG_NETWORK.
 */
PLAYLOG_API playlog_result playlog_invite(playlog_client *client, playlog_gamer gamer,
                                          const char *gamertag);
PLAYLOG_API playlog_result playlog_begin_invite(playlog_client *client, playlog_gamer gamer,
                                                const char *gamertag, playlog_callback *done,
                                                void *user, playlog_operation *operation);

/**
 * Invites each member of the gamer's party who is not in the match. It does not wait, and each
 * invitation that the server refuses is a PLAYLOG_NOTICE_PROBLEM.
 *
 * Errors: PLAYLOG_INVALID_OPERATION (the gamer is in no party, or alone in it).
 */
PLAYLOG_API playlog_result playlog_invite_party(playlog_client *client, playlog_gamer gamer);

/* The rest need no match. */

/**
 * Asks to join the match of a friend, or a member of the party, who has PLAYLOG_FRIEND_JOINABLE.
 * The server answers with an invitation, which is accepted and so raises
 * PLAYLOG_NOTICE_INVITE_ACCEPTED. Blocks.
 *
 * Errors: PLAYLOG_NOT_FOUND (no such gamer, or no match that can be joined), PLAYLOG_NO_PRIVILEGE,
 *   PLAYLOG_INVALID_OPERATION (the gamer is in that match), PLAYLOG_NETWORK.
 */
PLAYLOG_API playlog_result playlog_ask_to_join(playlog_client *client, playlog_gamer gamer,
                                               const char *gamertag);
PLAYLOG_API playlog_result playlog_begin_ask_to_join(playlog_client *client, playlog_gamer gamer,
                                                     const char *gamertag, playlog_callback *done,
                                                     void *user, playlog_operation *operation);

typedef struct playlog_invitation {
    const char *id;
    const char *sender;
    playlog_match_kind kind;
    playlog_ticks sent;
} playlog_invitation;

typedef struct playlog_invitations {
    uint32_t count;
    const playlog_invitation *const *items;
} playlog_invitations;

/**
 * An account's invitations as the server last listed them; a PLAYLOG_NOTICE_SOCIAL tells of each
 * change. There are none before the first such notice.
 *
 * Ownership: free `*invitations` with playlog_free().
 */
PLAYLOG_API playlog_result playlog_get_invitations(playlog_client *client, playlog_gamer gamer,
                                                   playlog_invitations **invitations);

/**
 * Accepts or dismisses one. Accepting raises PLAYLOG_NOTICE_INVITE_ACCEPTED, as it does in the
 * Guide. Blocks.
 *
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_INVALID_OPERATION (spent or expired), PLAYLOG_NETWORK.
 */
PLAYLOG_API playlog_result playlog_answer_invitation(playlog_client *client, playlog_gamer gamer,
                                                     const char *id, bool accepts);
PLAYLOG_API playlog_result playlog_begin_answer_invitation(playlog_client *client,
                                                           playlog_gamer gamer, const char *id,
                                                           bool accepts, playlog_callback *done,
                                                           void *user,
                                                           playlog_operation *operation);

#ifdef __cplusplus
}
#endif

#endif
