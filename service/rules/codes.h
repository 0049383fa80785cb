/* The outcomes that the wire protocol knows, and the hints that follow some. */
#ifndef SERVICE_RULES_CODES_H
#define SERVICE_RULES_CODES_H

#include "events/vocabulary.h"

/* Returns from the calling function unless `step` gives CODE_OK. */
#define REQUIRE(step)                             \
    do {                                          \
        enum wire_code required = (step);         \
        if (required != CODE_OK) return required; \
    } while (0)

/* The name that goes on the wire, such as "NOT_FOUND". */
static inline const char *code_name(enum wire_code code)
{
    return wire_code_words.words[code];
}

/* As bits, in the alphabetical order in which a hint lists them. */
enum topic {
    TOPIC_FRIENDS = 1 << 0,
    TOPIC_INVITATIONS = 1 << 1,
    TOPIC_MESSAGES = 1 << 2,
    TOPIC_PARTY = 1 << 3,
};

struct hint {
    uint32_t account;
    uint32_t topics;
};

#endif
