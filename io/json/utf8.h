/* Stepping through text that may not be UTF-8. */
#ifndef IO_JSON_UTF8_H
#define IO_JSON_UTF8_H

#include "events/util/bytes.h"

enum {
    UTF8_SIZE_MAX = 4
};

/* The character that starts at `at`; empty if the bytes there are not one. */
static inline struct span utf8_character_at(struct span text, size_t at)
{
    for (size_t size = 1; size <= UTF8_SIZE_MAX && size <= text.size - at; size++) {
        struct span character = {text.data + at, size};
        if (span_is_utf8(character)) return character;
    }
    return (struct span){0};
}

static inline bool utf8_is_continuation(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

#endif
