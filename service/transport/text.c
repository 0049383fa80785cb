#include "service/transport/text.h"

#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    FORMATTED_SIZE_MAX = 512,
    KEPT_CAPACITY_MAX = 4096, /* An idle connection must stay small. */
};

void put_format(struct buffer *out, const char *format, ...)
{
    char text[FORMATTED_SIZE_MAX];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (size < 0 || size >= FORMATTED_SIZE_MAX)
        out->failed = true;
    else
        put_bytes(out, text, (size_t)size);
}

void copy_if_it_fits(char *to, size_t room, struct span text)
{
    size_t size = text.size < room ? text.size : 0;
    if (size > 0) memcpy(to, text.data, size);
    to[size] = '\0';
}

bool parse_digits(struct span text, uint32_t base, uint32_t max, uint32_t *number)
{
    static const char digits[] = "0123456789abcdef";
    uint64_t value = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char *digit = memchr(digits, ascii_lower(text.data[i]), base);
        if (!digit) return false;
        value = value * base + (uint64_t)(digit - digits);
        if (value > max) return false;
    }
    *number = (uint32_t)value;
    return text.size > 0;
}

void buffer_consume(struct buffer *buffer, size_t size)
{
    if (size == 0) return;
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size);
    sodium_memzero(buffer->data + buffer->size, size);
    if (buffer->size == 0 && buffer->capacity > KEPT_CAPACITY_MAX) buffer_free(buffer);
}
