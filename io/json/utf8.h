/* Steps through text that may not be valid UTF-8. */
#ifndef IO_JSON_UTF8_H
#define IO_JSON_UTF8_H

#include "events/util/bytes.h"

/* Returns the character that starts at `at`, or an empty span if the bytes there are not one. */
static inline struct span utf8_character_at(struct span text, size_t at)
{
    const size_t size_max = 4;
    for (size_t size = 1; size <= size_max && size <= text.size - at; size++) {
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
