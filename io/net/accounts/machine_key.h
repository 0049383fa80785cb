/*
 * A machine key is the secret by which this machine gets into an account that it has made, or has
 * entered with a code. It may be the only way in, so no other sign-in ever takes its place.
 */
#ifndef IO_NET_ACCOUNTS_MACHINE_KEY_H
#define IO_NET_ACCOUNTS_MACHINE_KEY_H

#include "events/protocol.h"
#include "events/remote_names.h"
#include "io/json/writer.h"

enum {
    MACHINE_KEYS_MAX = 32
};

struct machine_key {
    char secret[PROTOCOL_SECRET_DIGITS + 1];
    /* These two are empty while the key is pending: it has been stored, but has had no answer. */
    char user_id[PROTOCOL_ID_DIGITS + 1];
    char account_key[ACCOUNT_KEY_DIGITS + 1];
    char gamertag[PROTOCOL_GAMERTAG_SIZE_MAX + 1];
    uint32_t player;
    bool is_for_sign_up; /* Such a key can make its account again, if the server loses that. */
};

struct machine_keys {
    struct machine_key items[MACHINE_KEYS_MAX];
    uint32_t count;
};

/* Returns the key of the account with this id, or NULL. */
struct machine_key *machine_keys_find(struct machine_keys *keys, const char *user_id);

/*
 * Returns the key for a sign-up with this gamertag, or if that is empty for a code: the account's
 * own, or a pending one, or else a new one. Returns NULL if there is no room.
 */
struct machine_key *machine_keys_choose(struct machine_keys *keys, struct span gamertag,
                                        uint32_t player);

/* Wipes one of the keys. Those after it move up. */
void machine_keys_remove(struct machine_keys *keys, struct machine_key *key);

/* The first adds the valid keys of a JSON array, which may be NULL, and the second writes one. */
void machine_keys_merge(struct machine_keys *keys, const struct json *array);
void machine_keys_write(const struct machine_keys *keys, struct json_writer *json);

#endif
