/*
 * Converts between numbers and their JSON tokens. The C library does the arithmetic, but it never
 * reads or writes a decimal point here, because the host's locale may make that a comma.
 * Each `token` below is a valid JSON number.
 */
#ifndef IO_JSON_NUMBER_H
#define IO_JSON_NUMBER_H

#include "events/decimal.h"

/* Tells whether a token is plain, which means that it has no fraction and no exponent. */
bool number_is_plain(struct span token);

/* These read an exact integer. They return false unless the token is plain and fits. */
bool number_to_int(struct span token, int64_t *out);
bool number_to_uint(struct span token, uint64_t *out);

/* What becomes of a token that has more than nine decimals. */
enum decimal_reading {
    DECIMAL_EXACT, /* It is refused. */
    DECIMAL_ROUNDED,
};

/* Reads any token by its digits, and never through a double. Returns false if it does not fit. */
bool number_to_decimal(struct span token, enum decimal_reading reading, struct decimal *out);

/* Returns the nearest double, or an infinity. */
double number_to_double(struct span token);

/* These append an integer in decimal digits. */
void put_uint_token(struct buffer *out, uint64_t value);
void put_int_token(struct buffer *out, int64_t value);

/* Appends the fewest digits that read back as the finite `value`, with a point or an exponent. */
void put_double_token(struct buffer *out, double value);

#endif
