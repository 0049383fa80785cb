/** @file Accounts on a server, and the people that they know there. See docs/online.md. */
#ifndef PLAYLOG_ONLINE_H
#define PLAYLOG_ONLINE_H

#include <playlog/achievements.h>
#include <playlog/gamers.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * A call that asks the server may also fail with PLAYLOG_NETWORK, PLAYLOG_RATE_LIMITED,
 * PLAYLOG_UPDATE_REQUIRED, or PLAYLOG_NOT_AVAILABLE if the server lacks the feature. One that takes
 * a gamer refuses a local profile or a guest with PLAYLOG_NO_PRIVILEGE.
 */

/** Whether an endpoint is configured. Gamers are then accounts, and local profiles only with
 * PLAYLOG_LOCAL_PROFILES. */
PLAYLOG_API bool playlog_has_service(const playlog_client *client);

/** False from a request that got no answer until one that does, and without a service. */
PLAYLOG_API bool playlog_is_connected(const playlog_client *client);

/**
 * Signs an account in, for a game with its own UI. Blocks. Later runs sign it in by themselves,
 * until playlog_sign_out(). An account that is signed in gives the same gamer again.
 *
 * Errors: PLAYLOG_AUTHENTICATION_FAILED, PLAYLOG_PLAYER_TAKEN, PLAYLOG_ALREADY_SIGNED_IN,
 *   PLAYLOG_OUT_OF_RANGE (player), PLAYLOG_NOT_AVAILABLE (no service).
 */
PLAYLOG_API playlog_result playlog_sign_in_account(playlog_client *client, int32_t player,
                                                   const char *username, const char *password,
                                                   playlog_gamer *gamer);
PLAYLOG_API playlog_result playlog_begin_sign_in_account(playlog_client *client, int32_t player,
                                                         const char *username, const char *password,
                                                         playlog_callback *done, void *user,
                                                         playlog_operation *operation);

/**
 * Signs in a guest of the first account, such as "Alice (1)". A guest earns nothing, stays out of
 * online matches, and signs out with that account.
 *
 * Errors: PLAYLOG_NOT_AVAILABLE (no account is signed in), PLAYLOG_PLAYER_TAKEN.
 */
PLAYLOG_API playlog_result playlog_sign_in_guest(playlog_client *client, int32_t player,
                                                 playlog_gamer *gamer);

/**
 * Looks a gamertag up, as the first account. Blocks. With no account, a port from XNA gets what
 * this store knows of that gamertag, which may be nothing.
 *
 * Ownership: free `*profile` with playlog_free().
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_NO_PRIVILEGE, PLAYLOG_NOT_SUPPORTED (no service).
 */
PLAYLOG_API playlog_result playlog_find_gamer(playlog_client *client, const char *gamertag,
                                              playlog_profile **profile);
PLAYLOG_API playlog_result playlog_begin_find_gamer(playlog_client *client, const char *gamertag,
                                                    playlog_callback *done, void *user,
                                                    playlog_operation *operation);

/**
 * Fetches the `picture` of an online profile or achievement, or takes it from the cache. Blocks. A
 * replay gives a grey pixel in its place.
 *
 * Ownership: free `*picture` with playlog_free().
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_NO_PRIVILEGE.
 */
PLAYLOG_API playlog_result playlog_fetch_picture(playlog_client *client, playlog_gamer gamer,
                                                 const char *hash, playlog_picture **picture);
PLAYLOG_API playlog_result playlog_begin_fetch_picture(playlog_client *client, playlog_gamer gamer,
                                                       const char *hash, playlog_callback *done,
                                                       void *user, playlog_operation *operation);

typedef enum playlog_friend_flag {
    PLAYLOG_FRIEND_ACCEPTED = 1 << 0, /**< Without it, there is only a request. */
    PLAYLOG_FRIEND_REQUEST_SENT = 1 << 1,
    PLAYLOG_FRIEND_REQUEST_RECEIVED = 1 << 2,
    PLAYLOG_FRIEND_ONLINE = 1 << 3,
    PLAYLOG_FRIEND_AWAY = 1 << 4,
    PLAYLOG_FRIEND_BUSY = 1 << 5,
    PLAYLOG_FRIEND_HAS_VOICE = 1 << 6,
    PLAYLOG_FRIEND_JOINABLE = 1 << 7,
    PLAYLOG_FRIEND_INVITE_RECEIVED = 1 << 8,
    PLAYLOG_FRIEND_INVITE_SENT = 1 << 9,
    PLAYLOG_FRIEND_INVITE_ACCEPTED = 1 << 10,
    PLAYLOG_FRIEND_INVITE_REJECTED = 1 << 11,
    PLAYLOG_FRIEND_PLAYING = 1 << 12,    /**< Online, with a presence in this title. */
    PLAYLOG_FRIEND_LEADS_PARTY = 1 << 13 /**< Only in a party's list. */
} playlog_friend_flag;

typedef struct playlog_friend {
    const char *gamertag;
    uint32_t flags; /**< playlog_friend_flag bits. */
    playlog_presence_mode presence_mode;
    const char *presence_text;
} playlog_friend;

typedef struct playlog_friends {
    uint32_t count;
    const playlog_friend *const *items;
} playlog_friends;

/*
 * The library keeps the next five lists current, and tells of a change with PLAYLOG_NOTICE_SOCIAL.
 * Each call gives the latest at once, and blocks only if none has come since the sign-in.
 *
 * Ownership: free the list with playlog_free().
 */

/** Friends and requests, by gamertag. */
PLAYLOG_API playlog_result playlog_get_friends(playlog_client *client, playlog_gamer gamer,
                                               playlog_friends **friends);

/** The party's members in the order of joining, the gamer among them; none without a party. */
PLAYLOG_API playlog_result playlog_get_party(playlog_client *client, playlog_gamer gamer,
                                             playlog_friends **members);

/** Those who have invited the gamer to their parties, with gamertags alone. It changes as "party".
 */
PLAYLOG_API playlog_result playlog_get_party_inviters(playlog_client *client, playlog_gamer gamer,
                                                      playlog_friends **inviters);

/** Those whom the gamer has blocked, with gamertags alone. */
PLAYLOG_API playlog_result playlog_get_blocked(playlog_client *client, playlog_gamer gamer,
                                               playlog_friends **blocked);

/** What a replay has for the text of every message. */
#define PLAYLOG_MESSAGE_PLACEHOLDER "(not recorded)"

typedef struct playlog_message {
    const char *id;
    const char *sender;
    const char *text;
    playlog_ticks sent_ticks;
    bool is_read;
} playlog_message;

typedef struct playlog_messages {
    uint32_t count;
    const playlog_message *const *items;
} playlog_messages;

/** Newest first. */
PLAYLOG_API playlog_result playlog_get_messages(playlog_client *client, playlog_gamer gamer,
                                                playlog_messages **messages);

/** Whether the two are friends by the latest list, which it may wait for. A request is not enough.
 */
PLAYLOG_API playlog_result playlog_is_friend(playlog_client *client, playlog_gamer gamer,
                                             const char *gamertag, bool *is_friend);

/** What a player can do in the Guide, for a game with its own UI. Each says what its subject is. */
typedef enum playlog_social_action {
    PLAYLOG_ADD_FRIEND = 0,       /**< A gamertag. It accepts their request, if there is one. */
    PLAYLOG_REMOVE_FRIEND = 1,    /**< A gamertag. It also withdraws or declines a request. */
    PLAYLOG_BLOCK = 2,            /**< A gamertag. */
    PLAYLOG_UNBLOCK = 3,          /**< A gamertag. */
    PLAYLOG_PREFER = 4,           /**< A gamertag. */
    PLAYLOG_AVOID = 5,            /**< A gamertag. */
    PLAYLOG_CLEAR_REVIEW = 6,     /**< A gamertag. */
    PLAYLOG_MARK_READ = 7,        /**< A message's id. */
    PLAYLOG_DELETE_MESSAGE = 8,   /**< A message's id. */
    PLAYLOG_INVITE_TO_PARTY = 9,  /**< A friend's gamertag. */
    PLAYLOG_JOIN_PARTY = 10,      /**< The gamertag of one who has invited. */
    PLAYLOG_DECLINE_PARTY = 11,   /**< The same. */
    PLAYLOG_LEAVE_PARTY = 12,     /**< None. */
    PLAYLOG_SET_STATUS = 13,      /**< "online", "away" or "busy". */
    PLAYLOG_SET_ZONE = 14,        /**< "unknown", "recreation", "pro", "family" or "underground". */
    PLAYLOG_SET_DISPLAY_NAME = 15 /**< A display name, or "" for none. CNA's server has none. */
} playlog_social_action;

/**
 * Blocks. When it completes, the lists above show the change.
 *
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_NO_PRIVILEGE (a block or a privilege of either side),
 *   PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_INVALID_OPERATION.
 */
PLAYLOG_API playlog_result playlog_act(playlog_client *client, playlog_gamer gamer,
                                       playlog_social_action action, const char *subject);
PLAYLOG_API playlog_result playlog_begin_act(playlog_client *client, playlog_gamer gamer,
                                             playlog_social_action action, const char *subject,
                                             playlog_callback *done, void *user,
                                             playlog_operation *operation);

#define PLAYLOG_MESSAGE_TEXT_MAX 256 /**< Bytes. */
#define PLAYLOG_RECIPIENTS_MAX 100

/** To all of the gamertags, or to none. Blocks. Errors: as playlog_act(). */
PLAYLOG_API playlog_result playlog_send_message(playlog_client *client, playlog_gamer gamer,
                                                const char *const *gamertags, uint32_t count,
                                                const char *text);
PLAYLOG_API playlog_result playlog_begin_send_message(playlog_client *client, playlog_gamer gamer,
                                                      const char *const *gamertags, uint32_t count,
                                                      const char *text, playlog_callback *done,
                                                      void *user, playlog_operation *operation);

/**
 * Reports another player to the server's operators, who see who sent it. The other is not told.
 * `text` says what happened, in at most PLAYLOG_MESSAGE_TEXT_MAX bytes, and may be NULL. Blocks.
 *
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_RATE_LIMITED (ten in a day), PLAYLOG_LIMIT_EXCEEDED (32 of the
 *   gamer's reports are still open), PLAYLOG_NOT_AVAILABLE (CNA's server takes none).
 */
PLAYLOG_API playlog_result playlog_report_player(playlog_client *client, playlog_gamer gamer,
                                                 const char *gamertag, playlog_conduct conduct,
                                                 const char *text);
PLAYLOG_API playlog_result playlog_begin_report_player(playlog_client *client, playlog_gamer gamer,
                                                       const char *gamertag,
                                                       playlog_conduct conduct, const char *text,
                                                       playlog_callback *done, void *user,
                                                       playlog_operation *operation);

/** What is safe in the store, and the server has yet to answer. */
typedef struct playlog_queued {
    bool is_award;
    const char *key; /**< The achievement's or the board's. */
    int32_t mode;
    int64_t rating;
    playlog_ticks ticks;
    bool is_report; /**< Of a Ranked game. `key` is then the match's id. */
} playlog_queued;

typedef struct playlog_outbox {
    uint32_t count;
    const playlog_queued *const *items;
    uint32_t stat_reports; /**< So many reports of stats wait too. They are not among the items. */
} playlog_outbox;

/** Oldest first; a local profile's is empty. Ownership: free `*outbox` with playlog_free(). */
PLAYLOG_API playlog_result playlog_get_outbox(playlog_client *client, playlog_gamer gamer,
                                              playlog_outbox **outbox);

/** All that a local profile has earned in this store. */
typedef struct playlog_local_profile {
    const char *gamertag;
    const char *display_name;
    uint32_t achievements;
    uint32_t gamer_score;
    uint32_t stats;
    uint32_t board_rows;
    playlog_ticks first_earned; /**< Of its achievements. It is 0 if there are none. */
    playlog_ticks last_earned;
    bool was_brought; /**< The account has brought it before, and lacks only what is newer. */
} playlog_local_profile;

typedef struct playlog_local_progress {
    uint32_t count;
    const playlog_local_profile *const *profiles;
    bool is_answered; /**< The account has brought progress in this store, or has declined to. */
    /** Its server takes such progress. That is known just after its first sign-in here. */
    bool can_be_sent;
} playlog_local_progress;

/**
 * Lists the local profiles whose progress this account could bring, up to PLAYLOG_PROFILES_MAX.
 *
 * Ownership: free `*progress` with playlog_free().
 */
PLAYLOG_API playlog_result playlog_get_local_progress(playlog_client *client, playlog_gamer gamer,
                                                      playlog_local_progress **progress);

/**
 * Sends a local profile's awards, ratings and stats so far to the account, with their dates. Ask
 * the player first. The profile keeps them too, and nothing counts twice if this is called again.
 * Blocks until the choice is saved; the facts then go through the outbox. The completion has
 * `changed` if there was anything new.
 *
 * Errors: PLAYLOG_NOT_FOUND (the store has no such profile), PLAYLOG_INVALID_OPERATION (another
 *   account has brought it).
 */
PLAYLOG_API playlog_result playlog_bring_progress(playlog_client *client, playlog_gamer gamer,
                                                  const char *gamertag);
PLAYLOG_API playlog_result playlog_begin_bring_progress(playlog_client *client, playlog_gamer gamer,
                                                        const char *gamertag,
                                                        playlog_callback *done, void *user,
                                                        playlog_operation *operation);

/** Notes that the player wants to bring nothing, so that the Guide does not ask by itself. */
PLAYLOG_API playlog_result playlog_decline_progress(playlog_client *client, playlog_gamer gamer);

#ifdef __cplusplus
}
#endif

#endif
