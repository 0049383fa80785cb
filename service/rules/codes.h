/* The outcomes that the wire protocol knows. */
#ifndef SERVICE_RULES_CODES_H
#define SERVICE_RULES_CODES_H

#include "events/vocabulary.h"

/* The name that goes on the wire, such as "NOT_FOUND". */
static inline const char *code_name(enum wire_code code)
{
    return wire_code_words.words[code];
}

#endif
