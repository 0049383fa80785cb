#include "io/net/accounts/credential.h"

#include "io/digest.h"
#include "io/system.h"

enum {
    RENEWAL_LEAD_SECONDS = 300
};

void random_id(char id[PROTOCOL_ID_DIGITS + 1])
{
    uint8_t bytes[PROTOCOL_ID_SIZE];
    random_bytes(bytes, sizeof bytes);
    hex_encode(bytes, sizeof bytes, id);
    id[PROTOCOL_ID_DIGITS] = '\0';
}

void random_secret(char secret[PROTOCOL_SECRET_DIGITS + 1])
{
    random_id(secret);
    random_id(secret + PROTOCOL_ID_DIGITS);
}

void credential_set_account_key(struct credential *credential,
                                const struct configuration *configuration)
{
    char bytes[ENDPOINT_MAX + GAME_ID_MAX + PROTOCOL_ID_DIGITS + 64]; /* It never has to grow. */
    struct buffer scope = buffer_over(bytes, sizeof bytes);
    put_span(&scope, (struct span){configuration->endpoint, strlen(configuration->endpoint)});
    put_span(&scope, span_of(configuration->game_id));
    put_bytes(&scope, credential->user_id, PROTOCOL_ID_DIGITS);
    struct digest key = digest_of(buffer_span(&scope));
    memcpy(credential->account_key, digest_hex(&key).text, ACCOUNT_KEY_DIGITS);
    credential->account_key[ACCOUNT_KEY_DIGITS] = '\0';
}

bool copy_hex(const struct json *object, const char *name, size_t count, char *out)
{
    struct span digits;
    if (!json_get_hex(json_member(object, name), count, &digits)) return false;
    memcpy(out, digits.data, count + 1);
    return true;
}

bool copy_gamertag(const struct json *object, char gamertag[PROTOCOL_GAMERTAG_SIZE_MAX + 1])
{
    struct span text = {0};
    if (!json_get_text(json_member(object, "gamertag"), PROTOCOL_GAMERTAG_SIZE_MAX, &text) ||
        text.size == 0)
        return false;
    memcpy(gamertag, text.data, text.size + 1);
    return true;
}

/* Reads a time, which is bounded so that differences cannot overflow. */
static bool get_time(const struct json *result, const char *name, int64_t *time)
{
    return json_get_int_within(json_member(result, name), 0, INT64_MAX / 4, time);
}

void grant_set_clock(struct access_grant *grant, const struct json *result)
{
    int64_t now = 0;
    if (!get_time(result, "serverTime", &now)) return;
    int64_t left = grant->renew_at - now;
    if (left < 0) left = 0;
    if (left > PROTOCOL_ACCESS_SECONDS) left = PROTOCOL_ACCESS_SECONDS;
    grant->renew_at_ns = clock_steady_ns() + left * SECOND_NS;
}

static void plan_renewal(struct access_grant *grant, const struct json *result)
{
    int64_t now = 0;
    int64_t expires = 0;
    int64_t family_expires = 0;
    grant->renew_at = INT64_MAX / 4;
    grant->renew_at_ns = INT64_MAX;
    if (!get_time(result, "serverTime", &now) || !get_time(result, "expires", &expires)) return;
    get_time(result, "refreshExpires", &family_expires);

    /* A token that ends with its family is used to the end. A short one must not cause a loop. */
    int64_t lifetime = expires > now ? expires - now : 1;
    int64_t lead = lifetime / 2 < RENEWAL_LEAD_SECONDS ? lifetime / 2 : RENEWAL_LEAD_SECONDS;
    grant->renew_at = now + lifetime - (family_expires > expires ? lead : 0);
    grant_set_clock(grant, result);
}

static void copy_privileges(struct access_grant *grant, const struct json *privileges)
{
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    memset(grant->privileges, 0, sizeof grant->privileges);
    if (privileges) json_put_value(&json, privileges);
    if (!text.failed && text.size > 0 && text.size < sizeof grant->privileges)
        memcpy(grant->privileges, text.data, text.size);
    buffer_free(&text);
}

playlog_result grant_read(struct access_grant *grant, const struct json *result,
                          playlog_error *error)
{
    struct credential *credential = &grant->credential;
    const struct json *identity = json_member(result, "identity");
    if (!copy_hex(result, "token", PROTOCOL_SECRET_DIGITS, grant->token) ||
        !copy_hex(identity, "userId", PROTOCOL_ID_DIGITS, credential->user_id) ||
        !copy_gamertag(identity, credential->gamertag) ||
        (json_member(result, "refreshToken") &&
         !copy_hex(result, "refreshToken", PROTOCOL_SECRET_DIGITS, credential->refresh_token)))
        return fail(error, PLAYLOG_NETWORK, "the credentials that the server sent are malformed");
    if (!json_member(result, "refreshToken"))
        memory_wipe(credential->refresh_token, sizeof credential->refresh_token);
    memory_wipe(credential->attempt, sizeof credential->attempt);
    json_get_bool(json_member(result, "hasPassword"), &credential->has_password);
    plan_renewal(grant, result);
    get_time(result, credential->refresh_token[0] ? "refreshExpires" : "expires",
             &credential->ends);
    copy_privileges(grant, json_member(result, "privileges"));
    return PLAYLOG_OK;
}

playlog_sign_out_reason credential_end_reason(const struct credential *credential,
                                              const struct json *result)
{
    int told = json_find_word(json_member(result, "reason"), &sign_out_reason_words);
    if (told > 0 && told != PLAYLOG_REASON_UNKNOWN) return (playlog_sign_out_reason)told;
    int64_t now = 0;
    if (!get_time(result, "serverTime", &now))
        now = (clock_now() - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND;
    bool has_expired = (credential->ends != 0 && now >= credential->ends) ||
                       (!result && credential->rotations >= PROTOCOL_ROTATIONS_MAX);
    return has_expired ? PLAYLOG_REASON_EXPIRED : PLAYLOG_REASON_UNKNOWN;
}

bool credential_is_later(const struct credential *credential, const struct credential *other)
{
    if (credential->rotations != other->rotations) return credential->rotations > other->rotations;
    return credential->attempt[0] && !other->attempt[0];
}

struct credential *credentials_find(struct credentials *credentials, const char *family)
{
    for (uint32_t i = 0; i < credentials->count; i++) {
        if (strcmp(credentials->items[i].family, family) == 0) return &credentials->items[i];
    }
    return NULL;
}

static bool clashes(const struct credential *a, const struct credential *b)
{
    return a->player == b->player || strcmp(a->user_id, b->user_id) == 0;
}

bool credentials_clash(const struct credentials *credentials, const struct credential *credential)
{
    for (uint32_t i = 0; i < credentials->count; i++) {
        if (clashes(&credentials->items[i], credential)) return true;
    }
    return false;
}

void credentials_remove(struct credentials *credentials, uint32_t index)
{
    struct credential *items = credentials->items;
    credentials->count--;
    memmove(&items[index], &items[index + 1], (credentials->count - index) * sizeof *items);
    memory_wipe(&items[credentials->count], sizeof *items);
}

void credentials_put(struct credentials *credentials, const struct credential *credential)
{
    for (uint32_t i = credentials->count; i-- > 0;) {
        if (clashes(&credentials->items[i], credential)) credentials_remove(credentials, i);
    }
    if (credentials->count == COUNT_OF(credentials->items)) credentials_remove(credentials, 0);
    credentials->items[credentials->count++] = *credential;
}

static bool read_credential(const struct json *item, struct credential *credential)
{
    get_time(item, "ends", &credential->ends); /* 0.1.0 did not store these three. */
    copy_hex(item, "accountKey", ACCOUNT_KEY_DIGITS, credential->account_key);
    copy_hex(item, "attempt", PROTOCOL_SECRET_DIGITS, credential->attempt);
    json_get_bool(json_member(item, "hasPassword"), &credential->has_password);
    return copy_hex(item, "family", PROTOCOL_ID_DIGITS, credential->family) &&
           copy_hex(item, "refreshToken", PROTOCOL_SECRET_DIGITS, credential->refresh_token) &&
           copy_hex(item, "userId", PROTOCOL_ID_DIGITS, credential->user_id) &&
           copy_gamertag(item, credential->gamertag) &&
           json_get_count(json_member(item, "player"), &credential->player) &&
           credential->player < PLAYLOG_PLAYERS_MAX &&
           json_get_count(json_member(item, "rotations"), &credential->rotations);
}

void credentials_merge_text(struct credentials *credentials, struct span text)
{
    struct json_document document;
    playlog_error ignored;
    if (text.size == 0 || server_json_parse(text, &document, &ignored) != PLAYLOG_OK) return;
    const struct json *list = json_member(document.root, "credentials");
    for (const struct json *item = list ? json_first(list) : NULL; item; item = json_next(item)) {
        struct credential credential = {0};
        if (read_credential(item, &credential)) {
            const struct credential *known = credentials_find(credentials, credential.family);
            if (!known || credential_is_later(&credential, known))
                credentials_put(credentials, &credential);
        }
        memory_wipe(&credential, sizeof credential);
    }
    machine_keys_merge(&credentials->keys, json_member(document.root, "machineKeys"));
    json_document_wipe(&document);
}

void credentials_write(const struct credentials *credentials, struct buffer *out)
{
    if (!buffer_reserve(out, CREDENTIALS_TEXT_MAX)) return;
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_object(&json);
    json_begin_array(json_key(&json, "credentials"));
    for (uint32_t i = 0; i < credentials->count; i++) {
        const struct credential *credential = &credentials->items[i];
        json_begin_object(&json);
        json_put_text(json_key(&json, "userId"), credential->user_id);
        json_put_text(json_key(&json, "gamertag"), credential->gamertag);
        json_put_text(json_key(&json, "accountKey"), credential->account_key);
        json_put_uint(json_key(&json, "player"), credential->player);
        json_put_text(json_key(&json, "family"), credential->family);
        json_put_uint(json_key(&json, "rotations"), credential->rotations);
        json_put_int(json_key(&json, "ends"), credential->ends);
        json_put_text(json_key(&json, "refreshToken"), credential->refresh_token);
        if (credential->attempt[0]) json_put_text(json_key(&json, "attempt"), credential->attempt);
        if (credential->has_password) json_put_bool(json_key(&json, "hasPassword"), true);
        json_end_object(&json);
    }
    json_end_array(&json);
    if (credentials->keys.count > 0)
        machine_keys_write(&credentials->keys, json_key(&json, "machineKeys"));
    json_end_object(&json);
    put_byte(out, 0);
    out->size--;
}
