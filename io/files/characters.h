/* Checks and splits ASCII text. Unlike <ctype.h>, none of it follows the host's locale. */
#ifndef IO_FILES_CHARACTERS_H
#define IO_FILES_CHARACTERS_H

#include "events/util/bytes.h"

#define ASCII_DIGITS "0123456789"
#define ASCII_HEX_DIGITS ASCII_DIGITS "ABCDEFabcdef"
#define ASCII_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

/* Messages use these words for what is_identifier and is_profile_name accept. */
#define IDENTIFIER_RULE "1 to 64 of A-Z a-z 0-9 . _ -"
#define PROFILE_NAME_RULE \
    "a profile name: 1 to 15 ASCII letters, digits and single inner spaces, with a letter first"

static inline bool ascii_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_one_of(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set != '\0';
}

/* Tells whether `text` is `word`. It is quicker than span_equal for searching a list of words. */
static inline bool is_word(struct span text, const char *word)
{
    size_t i = 0;
    while (i < text.size && word[i] && word[i] == text.data[i])
        i++;
    return i == text.size && !word[i];
}

/* Tells whether `text` has from `min` to `max` characters, all from `set`. */
static inline bool is_made_of(struct span text, const char *set, size_t min, size_t max)
{
    if (text.size < min || text.size > max) return false;
    for (size_t i = 0; i < text.size; i++) {
        if (!is_one_of(text.data[i], set)) return false;
    }
    return true;
}

/* Walks the pieces of `rest` between separators. An empty text is one empty piece. */
struct splitter {
    struct span rest;
    const char *separators;
    bool done;
};

static inline struct splitter splitter_of(struct span text, const char *separators)
{
    return (struct splitter){.rest = text, .separators = separators};
}

/* Sets `piece` to the next piece, or returns false after the last. */
static inline bool split_next(struct splitter *splitter, struct span *piece)
{
    if (splitter->done) return false;
    struct span rest = splitter->rest;
    size_t size = 0;
    while (size < rest.size && !is_one_of(rest.data[size], splitter->separators))
        size++;
    *piece = (struct span){rest.data, size};
    splitter->done = size == rest.size;
    if (!splitter->done) splitter->rest = (struct span){rest.data + size + 1, rest.size - size - 1};
    return true;
}

#endif
