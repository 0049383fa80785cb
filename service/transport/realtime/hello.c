#include "service/transport/realtime/hello.h"

#include "io/json/writer.h"
#include "service/transport/text.h"

enum {
    HELLO_KEYS = 4,
};

static bool read_identifier(const struct json *value, char to[PROTOCOL_IDENTIFIER_SIZE_MAX + 1])
{
    struct span text;
    if (!json_get_string(value, &text) || !is_identifier(text)) return false;
    copy_if_it_fits(to, PROTOCOL_IDENTIFIER_SIZE_MAX + 1, text);
    return true;
}

static enum hello_status read_members(const struct json *root, const char *secret_key,
                                      struct websocket_hello *hello)
{
    const struct json *id = json_member(root, "id");
    const struct json *game = json_member(root, "game");
    const struct json *secret = json_member(root, secret_key);
    int64_t version = 0;
    if (!id || !game || !secret || json_count(root) != HELLO_KEYS) return HELLO_MALFORMED;
    if (!json_get_plain_int(json_member(root, "v"), &version) || version != PROTOCOL_VERSION)
        return HELLO_MALFORMED;

    if (!read_identifier(id, hello->id) || !read_identifier(game, hello->game) ||
        !read_identifier(secret, hello->secret))
        return HELLO_INVALID;
    return strspn(hello->secret, "0123456789abcdef") == PROTOCOL_SECRET_DIGITS ? HELLO_VALID
                                                                               : HELLO_INVALID;
}

enum hello_status hello_read(struct span text, const char *secret_key,
                             struct websocket_hello *hello)
{
    if (text.size == 0) return HELLO_INVALID;
    struct json_options options = {.size_max = PROTOCOL_HELLO_SIZE_MAX,
                                   .depth_max = PROTOCOL_JSON_DEPTH_MAX};
    struct json_document document;
    playlog_error error;
    enum hello_status status = HELLO_MALFORMED;
    if (json_parse(text, "hello", options, &document, &error) == PLAYLOG_OK)
        status = read_members(document.root, secret_key, hello);
    json_document_free(&document);
    return status;
}

void put_hint(struct buffer *out, uint32_t topics)
{
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), PROTOCOL_VERSION);
    json_begin_array(json_key(&json, "topics"));
    for (size_t i = 0; i < topic_words.count; i++) {
        if (topics & 1U << i) json_put_text(&json, topic_words.words[i]);
    }
    json_end_array(&json);
    json_end_object(&json);
}
