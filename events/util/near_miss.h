/* This tells whether a name is probably another one, mistyped. */
#ifndef EVENTS_UTIL_NEAR_MISS_H
#define EVENTS_UTIL_NEAR_MISS_H

#include "events/util/bytes.h"

/* Returns whether they differ, but only by case, separators and a typo (two if `a` is long). */
bool is_near_miss(struct span a, struct span b);

#endif
