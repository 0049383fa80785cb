#include "io/net/http/envelope.h"

#include "io/system.h"

enum {
    DEPTH_MAX = 16,
    MEMBERS_MAX = 1024, /* a block list */
};

playlog_result server_json_parse(struct span text, struct json_document *document,
                                 playlog_error *error)
{
    struct json_options limits = {
        .depth_max = DEPTH_MAX,
        .members_max = MEMBERS_MAX,
        .empty_is_free = true,
    };
    playlog_result result = json_parse(text, "answer", limits, document, error);
    if (result == PLAYLOG_OK || result == PLAYLOG_NO_MEMORY) return result;
    /* The parser's message may quote the text, and with it a secret. */
    return fail(error, PLAYLOG_NETWORK, "the server's answer is %s",
                result == PLAYLOG_LIMIT_EXCEEDED ? "past the protocol's limits" : "malformed JSON");
}

static playlog_result read_envelope(struct response_envelope *envelope, playlog_error *error)
{
    const struct json *root = envelope->document.root;
    int64_t version = 0;
    struct span code = {0};
    envelope->result = json_member(root, "result");
    if (!json_is(envelope->result, JSON_OBJECT) || json_count(root) != 4 ||
        !json_get_plain_int(json_member(root, "v"), &version) || version != 1 ||
        !json_get_string(json_member(root, "id"), &envelope->id) ||
        !json_get_string(json_member(root, "error"), &code))
        return fail(error, PLAYLOG_NETWORK, "the server's answer is not an envelope of version 1");

    for (uint32_t i = 0; i < wire_code_words.count; i++) {
        envelope->code = (enum wire_code)i;
        if (span_equal(code, span_of(wire_code_words.words[i]))) return PLAYLOG_OK;
    }
    return fail(error, PLAYLOG_NETWORK, "the server answered with an unknown code");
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

bool json_copy_hex(const struct json *object, const char *name, size_t count, char *out)
{
    struct span digits;
    if (!json_get_hex(json_member(object, name), count, &digits)) return false;
    memcpy(out, digits.data, count);
    out[count] = '\0';
    return true;
}
