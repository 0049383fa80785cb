#include "service/wire/envelope.h"

enum {
    MEMBERS_MAX = 256,
    TOKEN_SIZE_MAX = 128,
};

enum wire_code wire_parse(struct span text, struct json_document *document)
{
    struct json_options limits = {
        .size_max = PROTOCOL_MESSAGE_SIZE_MAX,
        .depth_max = PROTOCOL_JSON_DEPTH_MAX,
        .members_max = MEMBERS_MAX,
        .empty_is_free = true,
    };
    playlog_error error;
    playlog_result result = json_parse(text, "request", limits, document, &error);
    if (result == PLAYLOG_OK) return CODE_OK;
    if (result == PLAYLOG_LIMIT_EXCEEDED || text.size == 0) return CODE_LIMIT_EXCEEDED;
    return result == PLAYLOG_NO_MEMORY ? CODE_INTERNAL_ERROR : CODE_MALFORMED_MESSAGE;
}

enum envelope_key {
    KEY_V,
    KEY_ID,
    KEY_GAME,
    KEY_OP,
    KEY_ARGS,
    KEY_TOKEN,
    KEY_TITLE_VERSION,
    KEY_COUNT,
};

static const struct vocabulary key_words =
    VOCABULARY("v", "id", "game", "op", "args", "token", "titleVersion");

static enum wire_code check_version(const struct json *version)
{
    int64_t number = 0;
    uint64_t large = 0;
    if (!json_get_plain_int(version, &number) && !json_get_plain_uint(version, &large))
        return CODE_MALFORMED_MESSAGE;
    return number == PROTOCOL_VERSION ? CODE_OK : CODE_UNSUPPORTED_VERSION;
}

static bool take_members(const struct json *const members[KEY_COUNT],
                         struct request_envelope *envelope)
{
    struct span token;
    struct title_version parsed;
    const struct json *version = members[KEY_TITLE_VERSION];
    envelope->token = members[KEY_TOKEN];
    envelope->arguments = members[KEY_ARGS];
    if (envelope->token && !json_get_text(envelope->token, TOKEN_SIZE_MAX, &token)) return false;
    if (version && !(json_get_string(version, &envelope->title_version) &&
                     title_version_parse(json_text(version), &parsed)))
        return false;
    return json_is(envelope->arguments, JSON_OBJECT) &&
           json_get_identifier(members[KEY_GAME], &envelope->game) &&
           json_get_identifier(members[KEY_OP], &envelope->operation) &&
           json_get_identifier(members[KEY_ID], &envelope->id);
}

enum wire_code envelope_open(struct span body, struct request_envelope *envelope)
{
    *envelope = (struct request_envelope){0};
    REQUIRE(wire_parse(body, &envelope->document));
    const struct json *root = envelope->document.root;
    if (json_kind(root) != JSON_OBJECT) return CODE_MALFORMED_MESSAGE;

    const struct json *members[KEY_COUNT] = {0};
    for (const struct json *member = json_first(root); member; member = json_next(member)) {
        int key = vocabulary_find(&key_words, json_name(member));
        if (key < 0) return CODE_MALFORMED_MESSAGE;
        members[key] = member;
    }
    REQUIRE(check_version(members[KEY_V]));
    return take_members(members, envelope) ? CODE_OK : CODE_INVALID_ARGUMENT;
}

void envelope_begin(struct buffer *response, struct span id, enum wire_code code)
{
    struct json_writer json = json_writer_of(response, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), PROTOCOL_VERSION);
    json_put_string(json_key(&json, "id"), id);
    json_put_text(json_key(&json, "error"), code_name(code));
    json_key(&json, "result");
}

void put_refusal(struct buffer *response, struct span id, enum wire_code code)
{
    envelope_begin(response, id, code);
    put_text(response, "{}}");
}
