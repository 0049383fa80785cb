#ifndef EVENTS_UTIL_ARITHMETIC_H
#define EVENTS_UTIL_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

/* Adds two numbers. Returns false, and leaves `sum` as it is, if the sum would not fit. */
static inline bool add_exactly(int64_t a, int64_t b, int64_t *sum)
{
    if (b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b) return false;
    *sum = a + b;
    return true;
}

#endif
