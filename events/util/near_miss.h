/* Telling that a name is probably another one, mistyped. */
#ifndef EVENTS_UTIL_NEAR_MISS_H
#define EVENTS_UTIL_NEAR_MISS_H

#include "events/util/bytes.h"

/* They differ, but only in case, separators and a slip of the keyboard; two if `a` is long. */
bool is_near_miss(struct span a, struct span b);

#endif
