/* Which form of a phrase a language uses with a whole number, by CLDR's rules. */
#ifndef GUIDE_PLURALS_H
#define GUIDE_PLURALS_H

#include "events/vocabulary.h"

enum plural_form {
    PLURAL_ZERO,
    PLURAL_ONE,
    PLURAL_TWO,
    PLURAL_FEW,
    PLURAL_MANY,
    PLURAL_OTHER,
};

extern const struct vocabulary plural_words;

typedef enum plural_form plural_rule(uint64_t count);

/* Returns a language's rule. One that is not listed has that of English. */
plural_rule *plural_rule_of(struct span tag);

#endif
