/*
 * The numbers of stats. They have nine decimals and are held in integers, so a sum is exact, and is
 * the same in any order and on any machine.
 */
#ifndef EVENTS_DECIMAL_H
#define EVENTS_DECIMAL_H

#include "events/util/arithmetic.h"
#include "events/util/bytes.h"

enum {
    DECIMAL_PLACES = 9,
    BILLION = 1000000000,
    DECIMAL_SIZE_MAX = 2 + 2 * VARINT_SIZE_MAX, /* in bytes, when it is encoded */
    WEIGHTED_SIZE_MAX = 2 + 2 * DECIMAL_SIZE_MAX,
};

/* -0.25 is {-1, 750000000}. Both members have one size, so that events compare as bytes. */
struct decimal {
    int64_t whole;      /* It is rounded down. */
    int64_t billionths; /* from 0 to BILLION - 1 */
};

/* A stat holds this. An average is `number` divided by `weight`, and other kinds have no weight. */
struct weighted {
    struct decimal number;
    struct decimal weight; /* It is never negative. */
};

static inline struct decimal decimal_of(int64_t whole)
{
    return (struct decimal){whole, 0};
}

static inline bool decimal_is_zero(struct decimal it)
{
    return it.whole == 0 && it.billionths == 0;
}

static inline bool decimal_equal(struct decimal a, struct decimal b)
{
    return a.whole == b.whole && a.billionths == b.billionths;
}

static inline bool decimal_is_below(struct decimal a, struct decimal b)
{
    return a.whole < b.whole || (a.whole == b.whole && a.billionths < b.billionths);
}

/* Adds two numbers. Returns false, and leaves `sum` as it is, if the sum would not fit. */
static inline bool decimal_add(struct decimal a, struct decimal b, struct decimal *sum)
{
    struct decimal result = {0, a.billionths + b.billionths};
    if (result.billionths >= BILLION) {
        /* The lower number has room for the carry, unless the sum is too large anyway. */
        int64_t *lower = a.whole < b.whole ? &a.whole : &b.whole;
        if (!add_exactly(*lower, 1, lower)) return false;
        result.billionths -= BILLION;
    }
    if (!add_exactly(a.whole, b.whole, &result.whole)) return false;
    *sum = result;
    return true;
}

/* Changes the sign. Returns false for the lowest number, whose opposite does not fit. */
bool decimal_negate(struct decimal *it);

/* Divides by a positive number, and rounds down. A quotient that does not fit stops at the limit.
 */
struct decimal decimal_divide(struct decimal dividend, struct decimal divisor);

/* Gives a magnitude its sign. `billionths` may be BILLION. Returns false if it does not fit. */
bool decimal_of_magnitude(bool is_negative, uint64_t whole, uint32_t billionths,
                          struct decimal *out);

/*
 * Rounds to nine decimals, or to fewer where 15 digits are all that a double has kept of what the
 * programmer wrote. Returns false if the number does not fit, or is not finite.
 */
bool decimal_of_double(double real, struct decimal *out);
double decimal_to_double(struct decimal it);

/* Counts the decimals, without the zeros at their end. */
uint32_t decimal_count_places(struct decimal it);

/* Keeps so many decimals, and rounds down. */
struct decimal decimal_cut(struct decimal it, uint32_t places);

struct decimal_text {
    char text[32];
};

/* Returns such as "3" or "-0.25", which is valid JSON too. */
struct decimal_text decimal_text(struct decimal it);

/*
 * These write and read the encodings of docs/format.md. A whole number without a weight is a plain
 * `signed`, as it was in format 1.
 */
void put_decimal(struct buffer *out, struct decimal it);
void put_weighted(struct buffer *out, struct weighted it);
struct decimal get_decimal(struct reader *in);
struct weighted get_weighted(struct reader *in);

/* Returns whether the next number has a fraction or a weight. No varint has a second byte of 0. */
static inline bool has_decimal_prefix(const struct reader *in)
{
    return in->left >= 2 && in->at[0] >= 0x80 && in->at[1] == 0;
}

#endif
