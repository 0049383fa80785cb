#include "engine/online/responses/decode.h"

#include "engine/online/matches/wire.h"
#include "events/remote_names.h"
#include "io/json/column_json.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    ROWS_MAX = 1024,
    OWN_ROWS_MAX = 1 << 17, /* playlogd's own lists hold all that a title has. */
};

void decoded_free(struct decoded *decoded)
{
    memory_wipe(decoded->texts.pairs.data, decoded->texts.pairs.size);
    buffer_free(&decoded->texts.pairs);
    buffer_free(&decoded->rows);
    free(decoded->query);
    *decoded = (struct decoded){0};
}

void decoded_add(struct decoded *decoded, struct event row, struct span gamertag)
{
    struct remote_name name = remote_name_of(gamertag, (struct span){0});
    put_input(&decoded->rows, &(struct input){row, span_of(gamertag.size > 0 ? name.text : "")});
    decoded->count++;
}

static bool decode_text(const struct json *object, const char *name, size_t size_max,
                        struct span *text)
{
    return json_get_text(json_member(object, name), size_max, text);
}

static bool decode_key(const struct json *object, const char *name, struct span *key)
{
    return json_get_string(json_member(object, name), key) && is_valid_key(*key);
}

static bool get_gamertag(const struct json *value, struct span *gamertag)
{
    return json_get_identifier(value, gamertag) && gamertag->size <= PROTOCOL_GAMERTAG_SIZE_MAX;
}

bool decode_gamertag(const struct json *object, const char *name, struct span *gamertag)
{
    return get_gamertag(json_member(object, name), gamertag);
}

bool decode_id(const struct json *object, const char *name, struct span *id)
{
    return json_get_hex(json_member(object, name), PROTOCOL_ID_DIGITS, id);
}

bool decode_wire_id(const struct json *object, const char *name, struct wire_id *id)
{
    struct span text;
    *id = (struct wire_id){{0}};
    if (!decode_id(object, name, &text)) return false;
    memcpy(id->text, text.data, text.size);
    return true;
}

bool decode_count(const struct json *object, const char *name, uint32_t *count)
{
    return json_get_count(json_member(object, name), count);
}

bool decode_flag(const struct json *object, const char *name)
{
    bool flag = false;
    return json_get_bool(json_member(object, name), &flag) && flag;
}

bool decode_time(const struct json *object, const char *name, playlog_ticks *time)
{
    int64_t seconds = 0;
    if (!json_get_plain_int(json_member(object, name), &seconds)) return false;
    *time = ticks_of_unix_time(seconds);
    return true;
}

static bool decode_picture(const struct json *object, struct span *hash)
{
    return decode_text(object, "picture", PROTOCOL_HASH_DIGITS, hash) && is_lower_hex(*hash);
}

int decode_word(const struct json *object, const char *name, const struct vocabulary *words)
{
    struct span word;
    return json_get_string(json_member(object, name), &word) ? vocabulary_find(words, word) : -1;
}

static bool decode_profile(const struct json *identity, struct decoded *decoded)
{
    struct event row = {.type = EVENT_profile_row};
    struct profile_row_event *it = &row.profile_row;
    struct span gamertag;
    if (!decode_gamertag(identity, "gamertag", &gamertag) ||
        !decode_count(identity, "gamerScore", &it->score) ||
        !decode_count(identity, "totalAchievements", &it->achievements) ||
        !decode_count(identity, "titlesPlayed", &it->titles) ||
        !decode_picture(identity, &it->picture) ||
        !decode_text(identity, "motto", PROTOCOL_DESCRIPTION_SIZE_MAX, &it->motto) ||
        !decode_text(identity, "region", PROTOCOL_DESCRIPTION_SIZE_MAX, &it->region))
        return false;
    int zone = decode_word(identity, "gamerZone", &zone_words);
    it->zone = zone < 0 ? PLAYLOG_ZONE_UNKNOWN : (uint32_t)zone;
    double stars = 0;
    if (json_get_double(json_member(identity, "reputation"), &stars) && stars >= 0 && stars <= 5)
        it->quarter_stars = (uint32_t)(4 * stars);
    decoded_add(decoded, row, gamertag);

    row = (struct event){.type = EVENT_display_name_row};
    struct span *name = &row.display_name_row.text;
    json_get_string(json_member(identity, "displayName"), name);
    if (is_display_name(*name) && !span_equal(*name, gamertag)) decoded_add(decoded, row, gamertag);
    return true;
}

/* A server that states no policy has none. A word that is not known allows nothing. */
static uint32_t privilege_setting(const struct json *privileges, const char *name)
{
    static const char *const words[] = {"blocked", "friends", "everyone"};
    int setting = decode_word(privileges, name, &(struct vocabulary){words, COUNT_OF(words)});
    if (!json_member(privileges, name)) return PLAYLOG_EVERYONE;
    return setting < 0 ? PLAYLOG_BLOCKED : (uint32_t)setting;
}

static bool is_allowed(const struct json *object, const char *name)
{
    return !json_member(object, name) || decode_flag(object, name);
}

static bool decode_privileges(const struct json *result, struct decoded *decoded)
{
    const struct json *privileges = json_member(result, "privileges");
    struct event row = {.type = EVENT_privileges_row};
    row.privileges_row = (struct privileges_row_event){
        .communication = privilege_setting(privileges, "communication"),
        .profile_viewing = privilege_setting(privileges, "profileViewing"),
        .user_content = privilege_setting(privileges, "userContent"),
        .online_sessions = is_allowed(json_member(result, "identity"), "allowOnlineSessions"),
        .trade = is_allowed(privileges, "trade"),
        .purchase = is_allowed(privileges, "purchase"),
        .premium = is_allowed(privileges, "premium"),
    };
    decoded_add(decoded, row, (struct span){0});
    return true;
}

/* Appends the rows of a result, or of one item of an array. Returns false if that is malformed. */
typedef bool row_decoder(const struct json *item, struct decoded *decoded);

static bool decode_items(const struct json *parent, const char *name, row_decoder *decode,
                         struct decoded *decoded)
{
    const struct json *list = json_member(parent, name);
    if (!json_is(list, JSON_ARRAY) || json_count(list) > ROWS_MAX) return false;
    for (const struct json *item = json_first(list); item; item = json_next(item)) {
        if (!decode(item, decoded)) return false;
        decoded->items++;
    }
    return true;
}

static bool decode_person(const struct json *item, uint32_t more_flags, struct decoded *decoded)
{
    static const char *const flags[] = {"accepted",     "requestSent",    "requestReceived",
                                        "online",       "away",           "busy",
                                        "hasVoice",     "joinable",       "inviteReceivedFrom",
                                        "inviteSentTo", "inviteAccepted", "inviteRejected"};
    struct event row = {.type = EVENT_friend_row, .friend_row.flags = more_flags};
    struct friend_row_event *it = &row.friend_row;
    struct span gamertag;
    if (!decode_gamertag(item, "gamertag", &gamertag) ||
        !decode_count(item, "presenceMode", &it->presence_mode) ||
        !decode_text(item, "presenceText", PROTOCOL_PRESENCE_SIZE_MAX, &it->presence))
        return false;
    for (uint32_t bit = 0; bit < COUNT_OF(flags); bit++)
        it->flags |= (uint32_t)decode_flag(item, flags[bit]) << bit;
    if (it->presence_mode != 0 || it->presence.size > 0) it->flags |= PLAYLOG_FRIEND_PLAYING;

    decoded_add(decoded, row, gamertag);
    return true;
}

static bool decode_friend(const struct json *item, struct decoded *decoded)
{
    return decode_person(item, 0, decoded);
}

static bool decode_bare_gamertag(const struct json *item, struct decoded *decoded)
{
    struct span gamertag;
    if (!get_gamertag(item, &gamertag)) return false;
    decoded_add(decoded, (struct event){.type = EVENT_friend_row}, gamertag);
    return true;
}

static bool decode_message(const struct json *item, struct decoded *decoded)
{
    struct event row = {.type = EVENT_message_row,
                        .message_row.is_read = decode_flag(item, "read")};
    struct span sender;
    struct span text;
    if (!decode_id(item, "message", &row.message_row.id) ||
        !decode_gamertag(item, "sender", &sender) ||
        !decode_text(item, "text", PLAYLOG_MESSAGE_TEXT_MAX, &text) ||
        !decode_time(item, "created", &row.message_row.sent))
        return false;
    put_span(&decoded->texts.pairs, row.message_row.id);
    put_span(&decoded->texts.pairs, text);
    decoded_add(decoded, row, sender);
    return true;
}

static bool has_word(const struct json *object, const char *name, const char *word)
{
    struct span text;
    return json_get_string(json_member(object, name), &text) && span_equal(text, span_of(word));
}

static bool decode_invitation(const struct json *item, struct decoded *decoded)
{
    struct event row = {.type = EVENT_invitation_row};
    struct invitation_row_event *it = &row.invitation_row;
    struct span sender;
    bool is_valid =
        json_member(item, "party")
            ? decode_id(item, "party", &it->id) && decode_count(item, "members", &it->members)
            : decode_id(item, "invite", &it->id) && decode_id(item, "session", &it->match);
    if (!is_valid || !decode_gamertag(item, "senderGamertag", &sender) ||
        !decode_time(item, "created", &it->sent))
        return false;
    it->is_ranked = has_word(item, "kind", "ranked");
    it->is_accepted = has_word(item, "status", "accepted");
    decoded_add(decoded, row, sender);
    return true;
}

static bool decode_definition(const struct json *item, struct achievement_row_event *it)
{
    it->hidden = !decode_flag(item, "display");
    return decode_count(item, "score", &it->score) && decode_picture(item, &it->picture) &&
           decode_text(item, "name", PROTOCOL_OWN_TEXT_SIZE_MAX, &it->name) &&
           decode_text(item, "description", PROTOCOL_OWN_TEXT_SIZE_MAX, &it->description) &&
           decode_text(item, "howToEarn", PROTOCOL_OWN_TEXT_SIZE_MAX, &it->how_to_earn);
}

static bool decode_rule(const struct json *item, struct decoded *decoded)
{
    struct event row = {.type = EVENT_rule_row};
    if (!json_member(item, "stat")) return true;
    if (!decode_key(item, "stat", &row.rule_row.stat) ||
        !json_get_decimal(json_member(item, "threshold"), &row.rule_row.threshold))
        return false;
    decoded_add(decoded, row, (struct span){0});
    return true;
}

static bool decode_achievement(const struct json *item, struct decoded *decoded)
{
    struct event row = {.type = EVENT_achievement_row};
    struct achievement_row_event *it = &row.achievement_row;
    if (!decode_key(item, "key", &it->key) ||
        !json_get_int_within(json_member(item, "earnedTicks"), 0, PLAYLOG_TICKS_MAX, &it->earned))
        return false;
    if (!decoded->omits_texts && !(decode_definition(item, it) && decode_rule(item, decoded)))
        return false;
    decoded_add(decoded, row, (struct span){0});
    return true;
}

/* Rarity changes far more often than the rest, so a page of achievements has it in one row. */
static bool decode_rarity(const struct json *result, struct decoded *decoded)
{
    struct event row = {.type = EVENT_rarity_row};
    const struct json *list = json_member(result, "achievements");
    if (!json_member(result, "players")) return true;
    if (!decode_count(result, "players", &row.rarity_row.players) || !json_is(list, JSON_ARRAY))
        return false;
    struct buffer holders = {0};
    bool is_valid = true;
    for (const struct json *item = json_first(list); is_valid && item; item = json_next(item)) {
        uint32_t count = 0;
        is_valid = decode_count(item, "holders", &count) && count <= row.rarity_row.players;
        put_varint(&holders, count);
    }
    row.rarity_row.holders = buffer_span(&holders);
    decoded_add(decoded, row, (struct span){0});
    decoded->rows.failed |= holders.failed;
    buffer_free(&holders);
    return is_valid;
}

static bool decode_board(const struct json *item, struct decoded *decoded)
{
    struct event row = {.type = EVENT_board_row};
    struct board_row_event *it = &row.board_row;
    int64_t mode = 0;
    if (!decode_text(item, "key", PROTOCOL_DESCRIPTION_SIZE_MAX, &it->board) ||
        !decode_count(item, "entries", &it->total) ||
        !json_get_int_within(json_member(item, "mode"), INT32_MIN, INT32_MAX, &mode))
        return false;
    it->mode = (int32_t)mode;
    decoded_add(decoded, row, (struct span){0});
    return true;
}

static bool decode_column(const struct json *member, struct buffer *encoded)
{
    struct stream_bytes stream;
    int type = decode_word(member, "type", &wire_column_words);
    if (type < 0 || !is_storable_key(json_name(member))) return false;
    playlog_column column = {.name = json_name(member).data, .type = (playlog_column_type)type};
    return !column_value_from_json(json_member(member, "value"), &column, &stream) &&
           columns_encode(&column, 1, encoded) == PLAYLOG_OK;
}

static bool decode_columns(const struct json *object, struct buffer *encoded)
{
    json_members sorted = {0};
    if (!json_is(object, JSON_OBJECT)) return false;
    bool is_valid = json_sort_members(object, &sorted);
    for (uint32_t i = 0; is_valid && i < sorted.count; i++)
        is_valid = decode_column(sorted.items[i], encoded);
    free(sorted.items);
    return is_valid && columns_are_valid(buffer_span(encoded));
}

/* Only playlogd's own operation gives this. */
static void decode_proof(const struct json *item, struct decoded *decoded)
{
    struct event row = {.type = EVENT_proof_row};
    int verdict = decode_word(item, "proof", &verdict_words);
    if (verdict != VERDICT_PENDING && verdict != VERDICT_PROVEN) return;
    row.proof_row.is_proven = verdict == VERDICT_PROVEN;
    if (!decode_id(item, "ghost", &row.proof_row.ghost)) row.proof_row.ghost = (struct span){0};
    decoded_add(decoded, row, (struct span){0});
}

static bool decode_rank(const struct json *item, struct decoded *decoded)
{
    decode_proof(item, decoded);
    struct event row = {.type = EVENT_rank_row};
    struct span gamertag;
    struct buffer columns = {0};
    bool is_valid = decode_gamertag(item, "gamertag", &gamertag) &&
                    decode_count(item, "rank", &row.rank_row.rank) &&
                    json_get_plain_int(json_member(item, "rating"), &row.rank_row.rating) &&
                    decode_columns(json_member(item, "columns"), &columns);
    row.rank_row.columns = buffer_span(&columns);
    if (is_valid) decoded_add(decoded, row, gamertag);
    buffer_free(&columns);
    return is_valid;
}

/* Returns whether an array that comes in pages goes on. A page that adds nothing is the last. */
static bool has_next_page(const struct json *result, uint32_t earlier, uint32_t count)
{
    uint32_t total = 0;
    return count > earlier && (decode_flag(result, "more") ||
                               (decode_count(result, "total", &total) && count < total));
}

/* Only playlogd's own operation gives these. */
static bool decode_details(const struct json *result, struct decoded *decoded)
{
    struct event row = {.type = EVENT_board_details_row};
    struct board_details_row_event *it = &row.board_details_row;
    const struct json *start = json_member(result, "seasonStartTicks");
    if (!start) return true;
    int format = decode_word(result, "format", &format_words);
    if (!decode_text(result, "title", PROTOCOL_DESCRIPTION_SIZE_MAX, &it->title) ||
        !decode_count(result, "decimals", &it->decimals) ||
        !json_get_int_within(start, 0, PLAYLOG_TICKS_MAX, &it->season_start) ||
        !json_get_int_within(json_member(result, "seasonEndTicks"), 0, INT64_MAX, &it->season_end))
        return false;
    it->format = format < 0 ? FORMAT_NUMBER : (uint32_t)format;
    if (it->season_end > PLAYLOG_TICKS_MAX) it->season_end = PLAYLOG_TICKS_MAX;
    decoded_add(decoded, row, (struct span){0});

    row = (struct event){.type = EVENT_withheld_row};
    if (json_get_plain_int(json_member(result, "withheld"), &row.withheld_row.rating))
        decoded_add(decoded, row, (struct span){0});
    return true;
}

/* A page may come in parts, and has the head of the first. */
static bool decode_page(const struct json *result, struct decoded *decoded)
{
    struct event head = {.type = EVENT_board_row};
    if (!decode_count(result, "start", &head.board_row.start) ||
        !decode_count(result, "total", &head.board_row.total))
        return false;
    if (decoded->count == 0) {
        decoded_add(decoded, head, (struct span){0});
        if (!decode_details(result, decoded)) return false;
    }
    return decode_items(result, "entries", decode_rank, decoded);
}

static bool decode_party(const struct json *result, struct decoded *decoded)
{
    const struct json *party = json_member(result, "party");
    const struct json *members = json_member(party, "members");
    if (!json_is(party, JSON_NULL) &&
        (!json_is(members, JSON_ARRAY) || json_count(members) > ROWS_MAX))
        return false;
    for (const struct json *item = members ? json_first(members) : NULL; item;
         item = json_next(item)) {
        struct span id;
        struct span leader;
        bool leads = decode_id(party, "leaderId", &leader) && decode_id(item, "userId", &id) &&
                     span_equal(id, leader);
        if (!decode_person(item, leads ? PLAYLOG_FRIEND_LEADS_PARTY : 0, decoded)) return false;
    }
    return decode_items(result, "invitations", decode_invitation, decoded);
}

static bool decode_sign_in(const struct json *item, struct decoded *decoded)
{
    struct event row = {.type = EVENT_sign_in_row};
    struct sign_in_row_event *it = &row.sign_in_row;
    if (!decode_id(item, "signIn", &it->id) ||
        !decode_text(item, "title", PROTOCOL_OWN_TEXT_SIZE_MAX, &it->title) ||
        !decode_time(item, "lastUsed", &it->last_used))
        return false;
    int method = decode_word(item, "method", &sign_in_method_words);
    it->method = method < 0 ? PLAYLOG_METHOD_LOGIN : (uint32_t)method;
    it->is_current = decode_flag(item, "current");
    decoded_add(decoded, row, (struct span){0});
    return true;
}

static bool decode_account(const struct json *result, struct decoded *decoded)
{
    struct event row = {.type = EVENT_account_row};
    row.account_row =
        (struct account_row_event){.has_password = decode_flag(result, "hasPassword"),
                                   .asks_for_password = decode_flag(result, "asksForPassword"),
                                   .has_token = decode_flag(result, "hasToken")};
    if (!decode_text(result, "username", PROTOCOL_IDENTIFIER_SIZE_MAX, &(struct span){0}) ||
        !decode_count(result, "recoveryCodes", &row.account_row.recovery_codes))
        return false;
    decoded_add(decoded, row, (struct span){0});
    return decode_items(result, "signIns", decode_sign_in, decoded);
}

static bool decode_listings(const struct json *result, struct decoded *decoded)
{
    const struct json *list = json_member(result, "sessions");
    return json_is(list, JSON_ARRAY) && json_count(list) <= PROTOCOL_PAGE_ROWS_MAX &&
           decode_items(result, "sessions", decode_listing, decoded);
}

static bool decode_match(const struct json *result, struct decoded *decoded)
{
    return decode_snapshot(result, decoded, &(struct match_snapshot){0});
}

static bool decode_nothing(const struct json *result, struct decoded *decoded)
{
    (void)result;
    (void)decoded;
    return true;
}

bool decode_result(enum service_call kind, const struct json *result, struct decoded *decoded)
{
#define CALL_DECODER(name, word, decoder, ...) decode_##decoder,
    static row_decoder *const decoders[CALL_COUNT] = {SERVICE_CALLS(CALL_DECODER)};
    const struct service_call_info *info = &service_calls[kind];
    uint32_t earlier = decoded->items;
    if (!info->items) return decoders[kind](result, decoded);
    if (kind == CALL_GET_ACHIEVEMENTS && !decode_rarity(result, decoded)) return false;
    if (!decode_items(result, info->items, decoders[kind], decoded)) return false;
    bool goes_on =
        (info->is_paged || info->preferred) && has_next_page(result, earlier, decoded->items);
    decoded->next_start = goes_on ? decoded->items : 0;
    return decoded->count <= (info->preferred ? OWN_ROWS_MAX : ROWS_MAX);
}
