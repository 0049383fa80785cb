#include "engine/text/html.h"

#include "engine/text/text.h"
#include "io/json/utf8.h"

#include <assert.h>
#include <stdio.h>

static bool is_visible(struct span character)
{
    if (character.size == 0) return false;
    size_t at = 0;
    uint32_t point = code_point_next(character, &at);
    bool is_control = point < ' ' || (point >= 0x7f && point < 0xa0);
    return !is_control && !changes_direction(point);
}

void put_html_text(struct buffer *out, struct span text)
{
    for (size_t at = 0; at < text.size;) {
        struct span character = utf8_character_at(text, at);
        if (!is_visible(character)) {
            put_escape(out, text.data[at++]);
            continue;
        }
        if (strchr("&<>\"'", character.data[0]))
            put_markup(out, "&#%d;", character.data[0]);
        else
            put_bytes(out, character.data, character.size);
        at += character.size;
    }
}

PRINTF_LIKE(2, 3)
static void put_number(struct buffer *out, const char *format, ...)
{
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put_text(out, text);
}

/* Moves past a conversion if the format goes on with it. */
static bool take(const char **format, const char *conversion)
{
    size_t size = strlen(conversion);
    if (strncmp(*format, conversion, size) != 0) return false;
    *format += size;
    return true;
}

static void put_argument(struct buffer *out, const char **format, va_list *arguments)
{
    if (take(format, "%s")) {
        put_html_text(out, span_of(va_arg(*arguments, const char *)));
    } else if (take(format, "%.*s")) {
        size_t size = (size_t)va_arg(*arguments, int);
        put_html_text(out, (struct span){va_arg(*arguments, const char *), size});
    } else if (take(format, "%d")) {
        put_number(out, "%d", va_arg(*arguments, int));
    } else if (take(format, "%u")) {
        put_number(out, "%u", va_arg(*arguments, unsigned));
    } else if (take(format, "%ld")) {
        put_number(out, "%ld", va_arg(*arguments, long));
    } else if (take(format, "%lu")) {
        put_number(out, "%lu", va_arg(*arguments, unsigned long));
    } else if (take(format, "%lld")) {
        put_number(out, "%lld", va_arg(*arguments, long long));
    } else if (take(format, "%llu")) {
        put_number(out, "%llu", va_arg(*arguments, unsigned long long));
    } else if (take(format, "%.1f")) {
        /* printf would write the locale's decimal separator. */
        long long tenths = (long long)(va_arg(*arguments, double) * 10 + 0.5);
        put_number(out, "%lld.%lld", tenths / 10, tenths % 10);
    } else {
        assert((*format)[1] == '%');
        *format += 2;
        put_byte(out, '%');
    }
}

void put_markup(struct buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    while (*format) {
        size_t size = strcspn(format, "%");
        put_bytes(out, format, size);
        format += size;
        if (*format) put_argument(out, &format, &arguments);
    }
    va_end(arguments);
}
