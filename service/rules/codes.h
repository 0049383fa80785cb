/* The outcomes that the wire protocol knows, and the hints that follow some. */
#ifndef SERVICE_RULES_CODES_H
#define SERVICE_RULES_CODES_H

#include "events/protocol.h"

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

struct hint {
    uint32_t account;
    uint32_t topics;
};

#endif
