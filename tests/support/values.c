#include "tests/support/values.h"

#include <stdarg.h>
#include <stdlib.h>

/* Criterion reports each assertion to its runner, which is too slow for what runs this often. */
#define require(condition) \
    if (!(condition)) cr_assert_fail("not so: %s", #condition)

static ARRAY(char *) texts;
static ARRAY(struct json_document) documents;

static char *keep(struct buffer *bytes)
{
    put_byte(bytes, 0);
    if (bytes->failed || !array_reserve(&texts, 1)) abort();
    array_push(&texts, bytes->data);
    return bytes->data;
}

void values_forget(void)
{
    while (texts.count > 0)
        free(texts.items[--texts.count]);
    while (documents.count > 0)
        json_document_free(&documents.items[--documents.count]);
}

const char *text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    struct buffer out = {0};
    if (!buffer_reserve(&out, size + 1)) abort();
    va_start(arguments, format);
    out.size = (size_t)vsnprintf(out.data, size + 1, format, arguments);
    va_end(arguments);
    return keep(&out);
}

const char *repeated(const char *part, const char *separator, size_t count)
{
    struct buffer out = {0};
    for (size_t i = 0; i < count; i++) {
        if (i > 0) put_text(&out, separator);
        for (const char *at = part; *at; at++) {
            if (*at == '#')
                put_text(&out, text("%zu", i));
            else
                put_bytes(&out, at, 1);
        }
    }
    return keep(&out);
}

const char *filler(size_t size)
{
    return repeated("a", "", size);
}

const char *double_quoted(const char *quoted)
{
    struct buffer out = {0};
    for (const char *at = quoted; *at; at++)
        put_bytes(&out, *at == '\'' ? "\"" : at, 1);
    return keep(&out);
}

const struct json *json_of(struct span document)
{
    playlog_error error;
    struct json_document parsed;
    if (json_parse(document, "JSON", (struct json_options){0}, &parsed, &error) != PLAYLOG_OK)
        cr_assert_fail("%s: %.*s", error.message, SPAN_PRINT(document));
    if (!array_reserve(&documents, 1)) abort();
    array_push(&documents, parsed);
    return parsed.root;
}

const struct json *parsed(const char *quoted)
{
    return json_of(span_of(double_quoted(quoted)));
}

const char *string_at(const struct json *root, const char *path)
{
    const struct json *value = json_at(root, path);
    require(json_kind(value) == JSON_STRING);
    return text("%.*s", SPAN_PRINT(json_text(value)));
}

int64_t int_at(const struct json *root, const char *path)
{
    int64_t number = 0;
    require(json_get_plain_int(json_at(root, path), &number));
    return number;
}

uint32_t count_at(const struct json *root, const char *path)
{
    const struct json *container = json_at(root, path);
    require(json_kind(container) == JSON_ARRAY || json_kind(container) == JSON_OBJECT);
    return json_count(container);
}

const char *sorted_at(const struct json *root, const char *path)
{
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_put_sorted(&json, json_at(root, path));
    return keep(&out);
}

const char *sorted(const char *quoted)
{
    return sorted_at(parsed(quoted), "");
}

const char *each_at(const struct json *root, const char *path, const char *field)
{
    const struct json *array = json_at(root, path);
    require(json_kind(array) == JSON_ARRAY);
    struct buffer out = {0};
    for (const struct json *item = json_first(array); item; item = json_next(item)) {
        struct span value = json_text(json_at(item, field));
        if (item != json_first(array)) put_byte(&out, ' ');
        put_bytes(&out, value.data, value.size);
    }
    return keep(&out);
}

const char *members_at(const struct json *root, const char *path, const char *like)
{
    const struct json *object = json_at(root, path);
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_begin_object(&json);
    for (const struct json *wanted = json_first(parsed(like)); wanted; wanted = json_next(wanted)) {
        const struct json *member = json_member(object, json_name(wanted).data);
        if (member) json_put_value(json_key_span(&json, json_name(wanted)), member);
    }
    json_end_object(&json);
    return sorted_at(json_of(span_of(keep(&out))), "");
}

bool is_hex(const char *digits, size_t size)
{
    return strlen(digits) == size && strspn(digits, "0123456789abcdef") == size;
}

void values_leave(void)
{
    values_forget();
    sandbox_leave();
}
