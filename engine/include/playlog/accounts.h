/** @file Making an account, getting back into it, and looking after it. See docs/accounts.md. */
#ifndef PLAYLOG_ACCOUNTS_H
#define PLAYLOG_ACCOUNTS_H

#include <playlog/online.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Each call asks the server, and may also fail as online.h says. A CNA server has none of this, so
 * there each fails with PLAYLOG_NOT_AVAILABLE. No password, code or token is ever recorded.
 *
 * `password` is the account's present one. It may be NULL if the account has none, or for a day
 * after this machine has signed in with a recovery code. A wrong one gives
 * PLAYLOG_AUTHENTICATION_FAILED.
 */

#define PLAYLOG_NEW_GAMERTAG_MAX 32 /**< Of A-Z a-z 0-9 . _ -, with a letter or a digit first. */
#define PLAYLOG_USERNAME_MAX 64     /**< Of A-Z a-z 0-9 . _ - */
#define PLAYLOG_PASSWORD_MIN 8      /**< Bytes. */
#define PLAYLOG_PASSWORD_MAX 256

/**
 * Makes an account with no password, and signs it in. Blocks. Later runs sign it in by themselves,
 * however long the player has been away. It is safe to call again after any failure.
 *
 * An account with no password stays on the machine when it signs out. This call, with its
 * gamertag, then signs it in again, even if sign-up has closed.
 *
 * Errors: PLAYLOG_NAME_UNAVAILABLE, PLAYLOG_INVALID_GAMERTAG, PLAYLOG_NO_PRIVILEGE (sign-up is
 *   closed), PLAYLOG_AUTHENTICATION_FAILED (the account is banned), PLAYLOG_STORAGE (this machine
 *   could not keep the account), and as playlog_sign_in_account().
 */
PLAYLOG_API playlog_result playlog_sign_up(playlog_client *client, int32_t player,
                                           const char *gamertag, playlog_gamer *gamer);
PLAYLOG_API playlog_result playlog_begin_sign_up(playlog_client *client, int32_t player,
                                                 const char *gamertag, playlog_callback *done,
                                                 void *user, playlog_operation *operation);

/**
 * Asks whether a new account could have this gamertag, or with NULL only whether sign-up is open.
 * Blocks. Errors: as playlog_sign_up().
 */
PLAYLOG_API playlog_result playlog_check_sign_up(playlog_client *client, const char *gamertag);
PLAYLOG_API playlog_result playlog_begin_check_sign_up(playlog_client *client, const char *gamertag,
                                                       playlog_callback *done, void *user,
                                                       playlog_operation *operation);

/**
 * Signs in with a link code or a recovery code, which is then spent. Blocks. The sign-in lasts as
 * that of playlog_sign_up() does. Case, spaces and hyphens do not matter.
 *
 * Errors: PLAYLOG_AUTHENTICATION_FAILED (wrong, spent or too old), PLAYLOG_STORAGE, and as
 *   playlog_sign_in_account().
 */
PLAYLOG_API playlog_result playlog_sign_in_with_code(playlog_client *client, int32_t player,
                                                     const char *code, playlog_gamer *gamer);
PLAYLOG_API playlog_result playlog_begin_sign_in_with_code(playlog_client *client, int32_t player,
                                                           const char *code, playlog_callback *done,
                                                           void *user,
                                                           playlog_operation *operation);

/**
 * Signs in the player for whom the studio's back end has signed this token, which is then spent.
 * Blocks. If they have no account yet, they get one with `gamertag`, which may be NULL.
 *
 * Errors: PLAYLOG_NOT_FOUND (they are new, so call again with a gamertag),
 *   PLAYLOG_NAME_UNAVAILABLE, PLAYLOG_INVALID_GAMERTAG, and as playlog_sign_in_account().
 */
PLAYLOG_API playlog_result playlog_sign_in_with_token(playlog_client *client, int32_t player,
                                                      const char *token, const char *gamertag,
                                                      playlog_gamer *gamer);
PLAYLOG_API playlog_result playlog_begin_sign_in_with_token(playlog_client *client, int32_t player,
                                                            const char *token, const char *gamertag,
                                                            playlog_callback *done, void *user,
                                                            playlog_operation *operation);

/**
 * Makes such tokens lead to the gamer's account from now on. Blocks.
 *
 * Errors: PLAYLOG_INVALID_OPERATION (they lead to another account), PLAYLOG_AUTHENTICATION_FAILED.
 */
PLAYLOG_API playlog_result playlog_link_token(playlog_client *client, playlog_gamer gamer,
                                              const char *token, const char *password);
PLAYLOG_API playlog_result playlog_begin_link_token(playlog_client *client, playlog_gamer gamer,
                                                    const char *token, const char *password,
                                                    playlog_callback *done, void *user,
                                                    playlog_operation *operation);

/** What a replay has for a username, and for each code. */
#define PLAYLOG_SECRET_PLACEHOLDER "(not recorded)"

typedef struct playlog_account_sign_in {
    const char *id;
    const char *title; /**< The name of the game. */
    playlog_sign_in_method method;
    playlog_ticks last_used_ticks; /**< It is right to within an hour. */
    bool is_current;               /**< It is the one that asks. */
} playlog_account_sign_in;

typedef struct playlog_account {
    const char *username; /**< Empty if it has none. */
    bool has_password;
    bool asks_for_password;  /**< The calls that take `password` need it. */
    bool has_token;          /**< The studio's tokens lead to it. */
    uint32_t recovery_codes; /**< So many are unspent. */
    uint32_t sign_in_count;
    const playlog_account_sign_in *const *sign_ins; /**< The current one, then the latest used. */
} playlog_account;

/** Reads the ways into an account. Blocks. Ownership: free `*account` with playlog_free(). */
PLAYLOG_API playlog_result playlog_get_account(playlog_client *client, playlog_gamer gamer,
                                               playlog_account **account);
PLAYLOG_API playlog_result playlog_begin_get_account(playlog_client *client, playlog_gamer gamer,
                                                     playlog_callback *done, void *user,
                                                     playlog_operation *operation);

/**
 * Ends the sign-in with this id, or with NULL all but the current one. Blocks. Ending the current
 * one signs the gamer out soon after, and takes the account off this machine.
 *
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_INVALID_OPERATION (it is the account's last way in).
 */
PLAYLOG_API playlog_result playlog_end_sign_in(playlog_client *client, playlog_gamer gamer,
                                               const char *id);
PLAYLOG_API playlog_result playlog_begin_end_sign_in(playlog_client *client, playlog_gamer gamer,
                                                     const char *id, playlog_callback *done,
                                                     void *user, playlog_operation *operation);

/**
 * Changes the gamertag. Blocks. The gamer stays the same, and keeps everything. Each machine's
 * listeners get a PLAYLOG_NOTICE_SOCIAL with the key "gamertag".
 *
 * Errors: PLAYLOG_NAME_UNAVAILABLE, PLAYLOG_INVALID_GAMERTAG, PLAYLOG_LIMIT_EXCEEDED (too often),
 *   PLAYLOG_INVALID_OPERATION (in a match), PLAYLOG_NO_PRIVILEGE.
 */
PLAYLOG_API playlog_result playlog_set_gamertag(playlog_client *client, playlog_gamer gamer,
                                                const char *gamertag);
PLAYLOG_API playlog_result playlog_begin_set_gamertag(playlog_client *client, playlog_gamer gamer,
                                                      const char *gamertag, playlog_callback *done,
                                                      void *user, playlog_operation *operation);

/**
 * Sets the username, the password, or both; NULL leaves one as it is. Blocks. The first time needs
 * both. Replacing a password ends the account's other sign-ins.
 *
 * Errors: PLAYLOG_NAME_UNAVAILABLE, PLAYLOG_INVALID_ARGUMENT, PLAYLOG_AUTHENTICATION_FAILED.
 */
PLAYLOG_API playlog_result playlog_set_login(playlog_client *client, playlog_gamer gamer,
                                             const char *username, const char *new_password,
                                             const char *password);
PLAYLOG_API playlog_result playlog_begin_set_login(playlog_client *client, playlog_gamer gamer,
                                                   const char *username, const char *new_password,
                                                   const char *password, playlog_callback *done,
                                                   void *user, playlog_operation *operation);

#define PLAYLOG_LINK_CODE_SECONDS 600
#define PLAYLOG_RECOVERY_CODES 8

/** Codes to show to the player. The server cannot give them a second time. */
typedef struct playlog_codes {
    uint32_t count;
    const char *const *items;
} playlog_codes;

/**
 * Makes one short code, such as "7KQ-M2X-9TD", with which another machine can sign in once. Blocks.
 * It lasts PLAYLOG_LINK_CODE_SECONDS, or until the next is made.
 *
 * Ownership: free `*codes` with playlog_free().
 */
PLAYLOG_API playlog_result playlog_make_link_code(playlog_client *client, playlog_gamer gamer,
                                                  playlog_codes **codes);
PLAYLOG_API playlog_result playlog_begin_make_link_code(playlog_client *client, playlog_gamer gamer,
                                                        playlog_callback *done, void *user,
                                                        playlog_operation *operation);

/**
 * Makes PLAYLOG_RECOVERY_CODES codes for the player to write down, in place of any earlier ones.
 * Blocks. Each signs in once, and none expires.
 *
 * Ownership: free `*codes` with playlog_free().
 */
PLAYLOG_API playlog_result playlog_make_recovery_codes(playlog_client *client, playlog_gamer gamer,
                                                       const char *password, playlog_codes **codes);
PLAYLOG_API playlog_result playlog_begin_make_recovery_codes(playlog_client *client,
                                                             playlog_gamer gamer,
                                                             const char *password,
                                                             playlog_callback *done, void *user,
                                                             playlog_operation *operation);

/**
 * Gets what the server holds of the player, in all its titles, as one JSON text. Blocks. A replay
 * gives one with no items.
 *
 * Ownership: free `*json` with playlog_free().
 */
PLAYLOG_API playlog_result playlog_export_account(playlog_client *client, playlog_gamer gamer,
                                                  char **json);
PLAYLOG_API playlog_result playlog_begin_export_account(playlog_client *client, playlog_gamer gamer,
                                                        playlog_callback *done, void *user,
                                                        playlog_operation *operation);

/**
 * Erases the account for good, on the server and in this store. Blocks. The gamer signs out with
 * PLAYLOG_REASON_ERASED before it completes. Other machines erase it when they next connect.
 */
PLAYLOG_API playlog_result playlog_delete_account(playlog_client *client, playlog_gamer gamer,
                                                  const char *password);
PLAYLOG_API playlog_result playlog_begin_delete_account(playlog_client *client, playlog_gamer gamer,
                                                        const char *password,
                                                        playlog_callback *done, void *user,
                                                        playlog_operation *operation);

#ifdef __cplusplus
}
#endif

#endif
