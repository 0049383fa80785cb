/* What a sign-in yields. A credential is stored between runs, and the rest of a grant never is. */
#ifndef IO_NET_ACCOUNTS_CREDENTIAL_H
#define IO_NET_ACCOUNTS_CREDENTIAL_H

#include "io/net/accounts/machine_key.h"
#include "io/net/connection.h"
#include "io/net/http/envelope.h"

enum {
    PRIVILEGES_SIZE = 512,
    CREDENTIALS_TEXT_MAX = 16384,
};

struct credential {
    char family[PROTOCOL_ID_DIGITS + 1]; /* names all the tokens that stem from one sign-in */
    char refresh_token[PROTOCOL_SECRET_DIGITS + 1]; /* This is empty if the server gives none. */
    /* This secret was sent with the refresh token, and lets it be sent again. It may be empty. */
    char attempt[PROTOCOL_SECRET_DIGITS + 1];
    char user_id[PROTOCOL_ID_DIGITS + 1];
    char gamertag[PROTOCOL_GAMERTAG_SIZE_MAX + 1];
    char account_key[ACCOUNT_KEY_DIGITS + 1]; /* It ends the account's name in a game's store. */
    uint32_t player;
    uint32_t rotations; /* Of two credentials in one family, the one with fewer is spent. */
    /* The sign-in expires at this Unix second. It is 0 if that is not known. */
    _Alignas(8) int64_t ends;
    bool has_password; /* It is known only of an account that has machine keys. */
};

struct credentials {
    struct credential items[PLAYLOG_PLAYERS_MAX];
    uint32_t count;
    struct machine_keys keys;
};

/*
 * Processes share this, so a new layout needs a new name for the memory in credential_store.c. Its
 * times are aligned as for 64 bits, which 32-bit Linux would not do.
 */
struct access_grant {
    struct credential credential;
    char token[PROTOCOL_SECRET_DIGITS + 1];
    _Alignas(8) int64_t renew_at;     /* Unix seconds, by the server's clock */
    int64_t renew_at_ns;              /* the same moment on the system's steady clock */
    char privileges[PRIVILEGES_SIZE]; /* as JSON */
};

/* These write a random id or secret in hex, and a NUL. */
void random_id(char id[PROTOCOL_ID_DIGITS + 1]);
void random_secret(char secret[PROTOCOL_SECRET_DIGITS + 1]);

/* These copy a member and a NUL, if it has `count` lower-case hex digits, or is a gamertag. */
bool copy_hex(const struct json *object, const char *name, size_t count, char *out);
bool copy_gamertag(const struct json *object, char gamertag[PROTOCOL_GAMERTAG_SIZE_MAX + 1]);

/* Sets `account_key` from the user id. */
void credential_set_account_key(struct credential *credential,
                                const struct configuration *configuration);

/* Reads the result of a login or a refresh that has just arrived. Errors: PLAYLOG_NETWORK. */
playlog_result grant_read(struct access_grant *grant, const struct json *result,
                          playlog_error *error);

/* Sets `renew_at_ns` from a result that has `serverTime`. */
void grant_set_clock(struct access_grant *grant, const struct json *result);

/*
 * Returns why a refused credential is of no more use. `result` is that of `playlog.signOutReason`,
 * or NULL. Without it only an expiry can be known, and by this machine's clock.
 */
playlog_sign_out_reason credential_end_reason(const struct credential *credential,
                                              const struct json *result);

/* Returns whether the first of two credentials in one family supersedes the second. */
bool credential_is_later(const struct credential *credential, const struct credential *other);

/* Returns the credential of this token family, or NULL. */
struct credential *credentials_find(struct credentials *credentials, const char *family);

/* Returns whether any of the credentials has the same user or the same player. */
bool credentials_clash(const struct credentials *credentials, const struct credential *credential);

/* Adds a credential in place of those that it clashes with, or of the oldest if there is no room.
 */
void credentials_put(struct credentials *credentials, const struct credential *credential);
void credentials_remove(struct credentials *credentials, uint32_t index);

/* Adds the valid credentials in this JSON, except where a later one of the family is known. */
void credentials_merge_text(struct credentials *credentials, struct span text);

/* Appends the credentials as JSON, and a NUL that the buffer's size does not count. */
void credentials_write(const struct credentials *credentials, struct buffer *out);

#endif
