/* What a language writes between a number's whole part and its fraction, by CLDR. */
#ifndef GUIDE_DECIMAL_SEPARATOR_H
#define GUIDE_DECIMAL_SEPARATOR_H

#include "events/util/bytes.h"

/* Returns a comma or a point. A language that is not listed has a point. */
char decimal_separator_of(struct span tag);

#endif
