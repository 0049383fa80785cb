#include "io/json/writer.h"

#include "io/json/number.h"
#include "io/json/utf8.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

static void break_line(struct json_writer *json)
{
    if (json->indent == JSON_COMPACT) return;
    put_byte(json->out, '\n');
    for (uint32_t i = 0; i < json->depth * json->indent; i++)
        put_byte(json->out, ' ');
}

/* Writes what must come before a key or a value, and returns where that goes. */
static inline struct buffer *begin_item(struct json_writer *json)
{
    if (json->depth > 0 && !json->after_key) {
        if (json->has_items) put_byte(json->out, ',');
        break_line(json);
    }
    json->has_items = true;
    json->after_key = false;
    return json->out;
}

static void begin_container(struct json_writer *json, uint8_t opener)
{
    put_byte(begin_item(json), opener);
    json->depth++;
    json->has_items = false;
}

static void end_container(struct json_writer *json, uint8_t closer)
{
    json->depth--;
    if (json->has_items) break_line(json);
    put_byte(json->out, closer);
    json->has_items = true;
}

void json_put_raw(struct json_writer *json, struct span value)
{
    put_bytes(begin_item(json), value.data, value.size);
}

void json_begin_object(struct json_writer *json)
{
    begin_container(json, '{');
}

void json_end_object(struct json_writer *json)
{
    end_container(json, '}');
}

void json_begin_array(struct json_writer *json)
{
    begin_container(json, '[');
}

void json_end_array(struct json_writer *json)
{
    end_container(json, ']');
}

struct json_writer *json_key_span(struct json_writer *json, struct span name)
{
    json_put_string(json, name);
    put_byte(json->out, ':');
    if (json->indent != JSON_COMPACT) put_byte(json->out, ' ');
    json->after_key = true;
    return json;
}

struct json_writer *json_key(struct json_writer *json, const char *name)
{
    return json_key_span(json, span_of(name));
}

void json_put_null(struct json_writer *json)
{
    put_text(begin_item(json), "null");
}

void json_put_bool(struct json_writer *json, bool value)
{
    put_text(begin_item(json), value ? "true" : "false");
}

void json_put_int(struct json_writer *json, int64_t value)
{
    put_int_token(begin_item(json), value);
}

void json_put_decimal(struct json_writer *json, struct decimal value)
{
    put_text(begin_item(json), decimal_text(value).text);
}

void json_put_uint(struct json_writer *json, uint64_t value)
{
    put_uint_token(begin_item(json), value);
}

void json_put_double(struct json_writer *json, double value)
{
    if (isfinite(value)) {
        put_double_token(begin_item(json), value);
    } else {
        json_put_null(json);
    }
}

/* This is how one character is written inside a string. */
struct spelling {
    char text[sizeof "\\u0000"];
    size_t source_size; /* the bytes that it had before */
};

static bool spells_itself(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

static bool is_control(struct span character)
{
    uint8_t first = (uint8_t)character.data[0];
    if (character.size == 1) return first < ' ' || first == 0x7f;
    return first == 0xc2 && (uint8_t)character.data[1] < 0xa0;
}

static struct spelling spell(struct span text, size_t at)
{
    static const char escape_letters[UINT8_MAX + 1] = {
        ['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
        ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't',
    };
    struct span character = utf8_character_at(text, at);
    if (character.size == 0) return (struct spelling){u8"\ufffd", 1};
    char letter = escape_letters[(uint8_t)character.data[0]];
    if (letter) return (struct spelling){{'\\', letter}, 1};

    struct spelling spelling = {.source_size = character.size};
    if (is_control(character)) {
        /* In UTF-8, the last byte of any control character is its code point. */
        uint8_t point = (uint8_t)character.data[character.size - 1];
        (void)snprintf(spelling.text, sizeof spelling.text, "\\u%04x", (unsigned)point);
    } else {
        memcpy(spelling.text, character.data, character.size);
    }
    return spelling;
}

void json_put_string(struct json_writer *json, struct span text)
{
    struct buffer *out = begin_item(json);
    put_byte(out, '"');
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        while (at < text.size && spells_itself(text.data[at]))
            at++;
        put_bytes(out, text.data + start, at - start);
        if (at == text.size) break;

        struct spelling spelling = spell(text, at);
        put_text(out, spelling.text);
        at += spelling.source_size;
    }
    put_byte(out, '"');
}

void json_put_text(struct json_writer *json, const char *text)
{
    json_put_string(json, span_of(text));
}

void json_put_hex(struct json_writer *json, struct span bytes)
{
    struct buffer *out = begin_item(json);
    put_byte(out, '"');
    size_t digits = bytes.size * 2;
    if (digits > 0 && buffer_reserve(out, digits + 1)) {
        sodium_bin2hex(out->data + out->size, digits + 1, (const uint8_t *)bytes.data, bytes.size);
        out->size += digits;
    }
    put_byte(out, '"');
}

void json_put_base64(struct json_writer *json, struct span bytes)
{
    struct buffer *out = begin_item(json);
    put_byte(out, '"');
    size_t size = sodium_base64_encoded_len(bytes.size, sodium_base64_VARIANT_ORIGINAL);
    if (buffer_reserve(out, size)) {
        sodium_bin2base64(out->data + out->size, size, (const uint8_t *)bytes.data, bytes.size,
                          sodium_base64_VARIANT_ORIGINAL);
        out->size += size - 1; /* The size counts a NUL. */
    }
    put_byte(out, '"');
}

/* Writes a parsed value. `put_child` writes each item or member that it has. */
static void put_value_with(struct json_writer *json, const struct json *value,
                           void (*put_child)(struct json_writer *json, const struct json *value))
{
    enum json_kind kind = json_kind(value);
    if (kind == JSON_NULL) {
        json_put_null(json);
    } else if (kind == JSON_STRING) {
        json_put_string(json, json_text(value));
    } else if (kind == JSON_BOOL || kind == JSON_NUMBER) {
        json_put_raw(json, json_text(value));
    } else {
        begin_container(json, kind == JSON_OBJECT ? '{' : '[');
        for (const struct json *item = json_first(value); item; item = json_next(item))
            put_child(kind == JSON_OBJECT ? json_key_span(json, json_name(item)) : json, item);
        end_container(json, kind == JSON_OBJECT ? '}' : ']');
    }
}

void json_put_value(struct json_writer *json, const struct json *value)
{
    put_value_with(json, value, json_put_value);
}

/* Writes an object by merging the sorted members of `value` and `patch`. Either may be absent. */
static void put_merged(struct json_writer *json, const struct json *value, const struct json *patch)
{
    json_members old = {0};
    json_members patches = {0};
    if (!json_sort_members(value, &old) || !json_sort_members(patch, &patches))
        json->out->failed = true;
    json_begin_object(json);
    for (uint32_t i = 0, j = 0; i < old.count || j < patches.count;) {
        int order = i == old.count ? 1 : -1;
        if (i < old.count && j < patches.count)
            order = span_compare(json_name(old.items[i]), json_name(patches.items[j]));
        const struct json *member = order <= 0 ? old.items[i++] : NULL;
        const struct json *change = order >= 0 ? patches.items[j++] : NULL;
        if (!change)
            json_put_sorted(json_key_span(json, json_name(member)), member);
        else if (json_kind(change) != JSON_NULL)
            json_put_patched(json_key_span(json, json_name(change)), member, change);
    }
    json_end_object(json);
    free(old.items);
    free(patches.items);
}

void json_put_sorted(struct json_writer *json, const struct json *value)
{
    if (json_kind(value) == JSON_OBJECT)
        put_merged(json, value, NULL);
    else
        put_value_with(json, value, json_put_sorted);
}

void json_put_patched(struct json_writer *json, const struct json *value, const struct json *patch)
{
    if (json_kind(patch) == JSON_OBJECT)
        put_merged(json, value, patch);
    else
        json_put_sorted(json, patch);
}

struct json_quoted json_quote(struct span text)
{
    struct json_quoted quoted = {"\""};
    size_t size = 1;
    size_t at = 0;
    while (at < text.size) {
        struct spelling spelling = spell(text, at);
        size_t spelled = strlen(spelling.text);
        if (size + spelled + sizeof "...\"" > sizeof quoted.text) break;
        memcpy(quoted.text + size, spelling.text, spelled);
        size += spelled;
        at += spelling.source_size;
    }
    (void)snprintf(quoted.text + size, sizeof quoted.text - size, at < text.size ? "...\"" : "\"");
    return quoted;
}
