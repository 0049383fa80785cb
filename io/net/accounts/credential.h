/* What a sign-in yields: the part that is kept between runs, and the part that never is. */
#ifndef IO_NET_ACCOUNTS_CREDENTIAL_H
#define IO_NET_ACCOUNTS_CREDENTIAL_H

#include "io/net/connection.h"
#include "io/net/http/envelope.h"

enum {
    FAMILY_DIGITS = 32,
    PRIVILEGES_SIZE = 512,
    CREDENTIALS_TEXT_MAX = 4096,
};

struct credential {
    char family[FAMILY_DIGITS + 1]; /* our own name for the tokens that stem from one sign-in */
    char refresh_token[SECRET_DIGITS + 1]; /* Empty if the server gives none. */
    char user_id[USER_ID_DIGITS + 1];
    char gamertag[ACCOUNT_TAG_MAX + 1];
    uint32_t player;
    uint32_t rotations; /* Of two in one family, the one with fewer is spent. */
};

struct credentials {
    struct credential items[PLAYLOG_PLAYERS_MAX];
    uint32_t count;
};

/* Processes share this, so a new layout needs a new name for their memory, in vault.c. */
struct grant {
    struct credential credential;
    char token[SECRET_DIGITS + 1];
    int64_t renew_at;    /* Unix seconds, by the server's clock */
    int64_t renew_at_ns; /* the same moment on the steady clock, which all processes share */
    char privileges[PRIVILEGES_SIZE]; /* as JSON */
};

/* From the result of a sign-in or a refresh, which has just come. Errors: PLAYLOG_NETWORK. */
playlog_result grant_read(struct grant *grant, const struct json *result, playlog_error *error);

/* Sets `renew_at_ns` from a result that has `serverTime`. */
void grant_set_clock(struct grant *grant, const struct json *result);

struct credential *credentials_find(struct credentials *credentials, const char *family);

/* Whether one has the same user or the same player. */
bool credentials_clash(const struct credentials *credentials, const struct credential *credential);

/* It replaces those that it clashes with, or else the oldest if there is no room. */
void credentials_put(struct credentials *credentials, const struct credential *credential);
void credentials_remove(struct credentials *credentials, uint32_t index);

/* Adds those that are sound, but none in place of a later one of its family. */
void credentials_merge_text(struct credentials *credentials, struct span text);

/* With a NUL after it, which is not counted. */
void credentials_write(const struct credentials *credentials, struct buffer *out);

#endif
