/*
 * Between numbers and their JSON tokens. The C library does the arithmetic, but is never shown a
 * decimal point nor trusted to print one, because the host's locale may make that a comma.
 */
#ifndef IO_JSON_NUMBER_H
#define IO_JSON_NUMBER_H

#include "events/util/bytes.h"

/* Each `token` is a valid JSON number. */

/* Whether it has no fraction and no exponent. */
bool number_is_plain(struct span token);

/* False unless it is plain and fits. */
bool number_to_int(struct span token, int64_t *out);
bool number_to_uint(struct span token, uint64_t *out);

/* The nearest double, or an infinity. */
double number_to_double(struct span token);

void put_uint_token(struct buffer *out, uint64_t value);
void put_int_token(struct buffer *out, int64_t value);

/* The fewest digits that read back as the finite `value`, always with a point or an exponent. */
void put_double_token(struct buffer *out, double value);

#endif
