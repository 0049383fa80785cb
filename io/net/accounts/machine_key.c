#include "io/net/accounts/machine_key.h"

#include "io/net/accounts/credential.h"
#include "io/system.h"

#include <stdio.h>

struct machine_key *machine_keys_find(struct machine_keys *keys, const char *user_id)
{
    for (uint32_t i = 0; i < keys->count && user_id[0]; i++) {
        if (strcmp(keys->items[i].user_id, user_id) == 0) return &keys->items[i];
    }
    return NULL;
}

/* Returns how well a key suits a sign-up or a code. It is 0 if the key must not be used. */
static int suitability(const struct machine_key *key, struct span gamertag, uint32_t player)
{
    bool has_name = gamertag.size > 0 && span_equal_ignoring_case(span_of(key->gamertag), gamertag);
    if (key->user_id[0]) return has_name ? 3 : 0;
    if (key->is_for_sign_up != (gamertag.size > 0)) return 0;
    if (has_name) return 2;
    /* The server may have made an account for it, which this player has not heard of. */
    return key->player == player ? 1 : 0;
}

struct machine_key *machine_keys_choose(struct machine_keys *keys, struct span gamertag,
                                        uint32_t player)
{
    struct machine_key *chosen = NULL;
    int best = 0;
    for (struct machine_key *it = keys->items; it < keys->items + keys->count; it++) {
        if (suitability(it, gamertag, player) <= best) continue;
        best = suitability(it, gamertag, player);
        chosen = it;
    }
    if (!chosen && keys->count < MACHINE_KEYS_MAX) {
        chosen = &keys->items[keys->count++];
        *chosen = (struct machine_key){.player = player, .is_for_sign_up = gamertag.size > 0};
        random_secret(chosen->secret);
    }
    if (chosen && !chosen->user_id[0])
        (void)snprintf(chosen->gamertag, sizeof chosen->gamertag, "%.*s", SPAN_PRINT(gamertag));
    return chosen;
}

void machine_keys_remove(struct machine_keys *keys, struct machine_key *key)
{
    struct machine_key *last = &keys->items[--keys->count];
    memmove(key, key + 1, (size_t)(last - key) * sizeof *key);
    memory_wipe(last, sizeof *last);
}

static bool read_key(const struct json *item, struct machine_key *key)
{
    copy_hex(item, "userId", PROTOCOL_ID_DIGITS, key->user_id);
    copy_hex(item, "accountKey", ACCOUNT_KEY_DIGITS, key->account_key);
    copy_gamertag(item, key->gamertag);
    json_get_count(json_member(item, "player"), &key->player);
    json_get_bool(json_member(item, "signUp"), &key->is_for_sign_up);
    return copy_hex(item, "key", PROTOCOL_SECRET_DIGITS, key->secret);
}

void machine_keys_merge(struct machine_keys *keys, const struct json *array)
{
    if (!json_is(array, JSON_ARRAY)) return;
    for (const struct json *item = json_first(array); item; item = json_next(item)) {
        struct machine_key key = {0};
        if (!read_key(item, &key)) continue;
        uint32_t place = 0;
        while (place < keys->count && strcmp(keys->items[place].secret, key.secret) != 0)
            place++;
        if (place == keys->count && place < MACHINE_KEYS_MAX) keys->count++;
        if (place < keys->count) keys->items[place] = key;
        memory_wipe(&key, sizeof key);
    }
}

void machine_keys_write(const struct machine_keys *keys, struct json_writer *json)
{
    json_begin_array(json);
    for (const struct machine_key *it = keys->items; it < keys->items + keys->count; it++) {
        json_begin_object(json);
        json_put_text(json_key(json, "key"), it->secret);
        json_put_text(json_key(json, "userId"), it->user_id);
        json_put_text(json_key(json, "accountKey"), it->account_key);
        json_put_text(json_key(json, "gamertag"), it->gamertag);
        json_put_uint(json_key(json, "player"), it->player);
        json_put_bool(json_key(json, "signUp"), it->is_for_sign_up);
        json_end_object(json);
    }
    json_end_array(json);
}
