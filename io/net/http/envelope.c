#include "io/net/http/envelope.h"

struct json_writer request_envelope_begin(struct buffer *out, const char *id, const char *game_id)
{
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), PROTOCOL_VERSION);
    json_put_text(json_key(&json, "id"), id);
    json_put_text(json_key(&json, "game"), game_id);
    return json;
}

playlog_result server_json_parse(struct span text, struct json_document *document,
                                 playlog_error *error)
{
    struct json_options limits = {
        .depth_max = PROTOCOL_JSON_DEPTH_MAX,
        .members_max = PROTOCOL_BLOCKS_MAX, /* A block list is the longest array. */
        .empty_is_free = true,
    };
    playlog_result result = json_parse(text, "answer", limits, document, error);
    if (result == PLAYLOG_OK || result == PLAYLOG_NO_MEMORY) return result;
    /* The parser's message may quote the text, and with it a secret. */
    return fail(error, PLAYLOG_NETWORK, "the server's answer is %s",
                result == PLAYLOG_LIMIT_EXCEEDED ? "past the protocol's limits" : "malformed JSON");
}

bool is_protocol_version(const struct json *value)
{
    int64_t version = 0;
    return json_get_plain_int(value, &version) && version == PROTOCOL_VERSION;
}

int json_find_word(const struct json *value, const struct vocabulary *words)
{
    return json_is(value, JSON_STRING) ? vocabulary_find(words, json_text(value)) : -1;
}

static playlog_result read_envelope(struct response_envelope *envelope, playlog_error *error)
{
    const struct json *root = envelope->document.root;
    const struct json *word = json_member(root, "error");
    envelope->result = json_member(root, "result");
    if (!json_is(envelope->result, JSON_OBJECT) || json_count(root) != 4 ||
        !is_protocol_version(json_member(root, "v")) ||
        !json_get_string(json_member(root, "id"), &envelope->id) || !json_is(word, JSON_STRING))
        return fail(error, PLAYLOG_NETWORK, "the server's answer is not an envelope of version 1");
    int code = json_find_word(word, &wire_code_words);
    if (code < 0) return fail(error, PLAYLOG_NETWORK, "the server answered with an unknown code");
    envelope->code = (enum wire_code)code;
    return PLAYLOG_OK;
}

playlog_result response_envelope_parse(struct span text, struct response_envelope *envelope,
                                       playlog_error *error)
{
    *envelope = (struct response_envelope){0};
    TRY(server_json_parse(text, &envelope->document, error));
    playlog_result result = read_envelope(envelope, error);
    if (result == PLAYLOG_OK) return result;
    json_document_wipe(&envelope->document);
    *envelope = (struct response_envelope){0};
    return result;
}
