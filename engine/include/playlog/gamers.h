/** @file Local profiles, sign-in, presence and privileges. */
#ifndef PLAYLOG_GAMERS_H
#define PLAYLOG_GAMERS_H

#include <playlog/client.h>
#include <playlog/presence.h>

#ifdef __cplusplus
extern "C" {
#endif

/** For playlog_sign_in(): the first free player. Players are numbered 0 to 3. */
#define PLAYLOG_ANY_PLAYER (-1)

/**
 * Signs a local profile in, with no UI, creating it if it is new. A gamertag is 1 to 15 ASCII
 * letters, digits and single inner spaces, with a letter first; its case does not matter to finding
 * a profile. The gamer can be used at once, and listeners hear of it at the next update.
 * Signing in a profile that is signed in gives the same gamer again. `gamer` may be NULL.
 *
 * Errors: PLAYLOG_INVALID_GAMERTAG, PLAYLOG_OUT_OF_RANGE (player), PLAYLOG_PLAYER_TAKEN,
 *   PLAYLOG_ALREADY_SIGNED_IN (as a player other than the one asked for), PLAYLOG_NOT_SUPPORTED
 *   (an endpoint is configured; see playlog/online.h).
 */
PLAYLOG_API playlog_result playlog_sign_in(playlog_client *client, int32_t player,
                                           const char *gamertag, playlog_gamer *gamer);

/**
 * Does the same for the profile that has this display name, such as "Zoë" or "太郎". A new one gets
 * a gamertag that is derived from the name. A display name is 1 to PLAYLOG_DISPLAY_NAME_MAX code
 * points of UTF-8, with no control codes and no spaces at its ends.
 *
 * Errors: PLAYLOG_INVALID_ARGUMENT (the name), and those of playlog_sign_in().
 */
PLAYLOG_API playlog_result playlog_sign_in_by_name(playlog_client *client, int32_t player,
                                                   const char *name, playlog_gamer *gamer);

/** Awards and ratings in flight still complete. An account is no longer signed in by later runs. */
PLAYLOG_API playlog_result playlog_sign_out(playlog_client *client, playlog_gamer gamer);

/**
 * Whether automatic sign-in is still under way: from playlog_open() until the update in which the
 * last of its gamers is signed in or refused. Wait for that before asking a player to sign in. It
 * needs updates, and ends also if no account is remembered or the server is out of reach.
 */
PLAYLOG_API bool playlog_is_auto_signing_in(const playlog_client *client);

/** Who is signed in as this player, or 0. */
PLAYLOG_API playlog_gamer playlog_player_gamer(const playlog_client *client, int32_t player);

/** The roster's profiles in order; NULL past the last. The text lasts as long as the client. */
PLAYLOG_API const char *playlog_profile_name(const playlog_client *client, uint32_t index);

/** That profile's display name, or else its gamertag. The text lasts until the client's next call.
 */
PLAYLOG_API const char *playlog_profile_display_name(const playlog_client *client, uint32_t index);

/**
 * Gives a local profile another display name, at once; NULL or "" takes it away. The gamertag
 * stays, and with it the profile's progress in every game.
 *
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_INVALID_ARGUMENT (the name), PLAYLOG_INVALID_OPERATION
 * (another profile has it), PLAYLOG_NOT_SUPPORTED (an endpoint is configured; see playlog_act()).
 */
PLAYLOG_API playlog_result playlog_rename_profile(playlog_client *client, const char *gamertag,
                                                  const char *name);

/**
 * Signs a local profile out, takes it from the roster, and erases it and its progress from this
 * game's store for good, as `playlog forget` does. Blocks while the log is rewritten. The game can
 * no longer replay this session, nor any in which the profile signed in.
 *
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_STORAGE, PLAYLOG_DAMAGED, PLAYLOG_NOT_SUPPORTED (an endpoint
 *   is configured).
 */
PLAYLOG_API playlog_result playlog_delete_profile(playlog_client *client, const char *gamertag);

typedef enum playlog_privilege_setting {
    PLAYLOG_BLOCKED = 0,
    PLAYLOG_FRIENDS_ONLY = 1,
    PLAYLOG_EVERYONE = 2
} playlog_privilege_setting;

typedef struct playlog_privileges {
    playlog_privilege_setting communication;
    playlog_privilege_setting profile_viewing;
    playlog_privilege_setting user_created_content;
    bool online_sessions;
    bool purchase_content;
    bool trade_content;
    bool premium_content;
} playlog_privileges;

#define PLAYLOG_GAMERTAG_SIZE 48
#define PLAYLOG_PRESENCE_SIZE 48

typedef struct playlog_gamer_info {
    size_t size; /**< Set to sizeof(playlog_gamer_info). */
    char gamertag[PLAYLOG_GAMERTAG_SIZE];
    int32_t player;
    bool is_signed_in;
    bool is_online; /**< Signed in to a service, or said to be by the title's Porting.json. */
    bool is_guest;
    playlog_presence_mode presence_mode;
    int32_t presence_value;
    char presence_text[PLAYLOG_PRESENCE_SIZE]; /**< Such as "Level 3". */
    playlog_privileges privileges;
    playlog_game_defaults defaults;
    uint32_t party_size;                          /**< 0 without a party. */
    char display_name[PLAYLOG_DISPLAY_NAME_SIZE]; /**< The gamertag, if there is none. */
    bool is_account;                              /**< A server keeps this gamer's progress. */
} playlog_gamer_info;

/** Describes a gamer, also one who has signed out. */
PLAYLOG_API playlog_result playlog_get_gamer(playlog_client *client, playlog_gamer gamer,
                                             playlog_gamer_info *info);

/** May be called every frame. A mode that is not in the list is kept, and shows as empty text. */
PLAYLOG_API playlog_result playlog_set_presence(playlog_client *client, playlog_gamer gamer,
                                                playlog_presence_mode mode, int32_t value);

typedef enum playlog_gamer_zone {
    PLAYLOG_ZONE_UNKNOWN = 0,
    PLAYLOG_ZONE_RECREATION = 1,
    PLAYLOG_ZONE_PRO = 2,
    PLAYLOG_ZONE_FAMILY = 3,
    PLAYLOG_ZONE_UNDERGROUND = 4
} playlog_gamer_zone;

typedef struct playlog_profile {
    uint32_t gamer_score;
    uint32_t total_achievements;
    uint32_t titles_played; /**< 1 once a local profile has earned something here, else 0. */
    playlog_gamer_zone zone;
    float reputation;
    const char *motto;
    const char *region; /**< Such as "BR", from the host or the server; empty if unknown. */
    const char *gamertag;
    const char *picture;      /**< For playlog_fetch_picture(); empty if there is none. */
    const char *display_name; /**< The gamertag, if there is none. */
} playlog_profile;

/** Ownership: free `*profile` with playlog_free(). */
PLAYLOG_API playlog_result playlog_get_profile(playlog_client *client, playlog_gamer gamer,
                                               playlog_profile **profile);
PLAYLOG_API playlog_result playlog_begin_get_profile(playlog_client *client, playlog_gamer gamer,
                                                     playlog_callback *done, void *user,
                                                     playlog_operation *operation);

/**
 * For testing: durably takes away the gamer's awards, stats and ratings, so that all can be earned
 * again. The history stays in the log. Blocks.
 *
 * Errors: PLAYLOG_STORAGE, PLAYLOG_DAMAGED, PLAYLOG_NOT_SUPPORTED (an account).
 */
PLAYLOG_API playlog_result playlog_reset_progress(playlog_client *client, playlog_gamer gamer);

/** True until the first update; from then, whatever was simulated before the latest update. */
PLAYLOG_API bool playlog_is_trial_mode(const playlog_client *client);

/** For testing a trial version. It takes effect at the next update. A trial cannot play online. */
PLAYLOG_API playlog_result playlog_simulate_trial_mode(playlog_client *client, bool simulated);

/**
 * For ports that call XNA's GetPartnerToken.
 *
 * Errors: always PLAYLOG_NOT_SUPPORTED, with `*token` NULL.
 */
PLAYLOG_API playlog_result playlog_get_partner_token(playlog_client *client,
                                                     const char *audience_uri, char **token);

#ifdef __cplusplus
}
#endif

#endif
