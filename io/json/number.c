#include "io/json/number.h"

#include "io/files/characters.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    UINT64_DIGITS_MAX = 20,
    SHORT_TOKEN_SIZE = 48
};

static bool is_negative(struct span token)
{
    return token.data[0] == '-';
}

static struct span without_sign(struct span token)
{
    size_t sign = token.data[0] == '-' || token.data[0] == '+';
    return (struct span){token.data + sign, token.size - sign};
}

bool number_is_plain(struct span token)
{
    return is_made_of(without_sign(token), ASCII_DIGITS, 1, SIZE_MAX);
}

bool number_to_uint(struct span token, uint64_t *out)
{
    uint64_t value = 0;
    for (size_t i = 0; i < token.size; i++) {
        if (!ascii_is_digit(token.data[i])) return false;
        uint64_t digit = (uint64_t)(token.data[i] - '0');
        if (value >= UINT64_MAX / 10 && value > (UINT64_MAX - digit) / 10) return false;
        value = value * 10 + digit;
    }
    *out = value;
    return true;
}

bool number_to_int(struct span token, int64_t *out)
{
    uint64_t magnitude = 0;
    if (!number_to_uint(without_sign(token), &magnitude)) return false;
    bool negative = is_negative(token) && magnitude > 0;
    if (magnitude - negative > INT64_MAX) return false;
    *out = negative ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return true;
}

/* Reads what follows the `e`. A huge exponent is clamped, to more than any digits can offset. */
static int64_t exponent_of(struct span token)
{
    uint64_t magnitude = 0;
    if (!number_to_uint(without_sign(token), &magnitude) || magnitude > INT32_MAX)
        magnitude = INT32_MAX;
    return is_negative(token) ? -(int64_t)magnitude : (int64_t)magnitude;
}

/* Returns false if the number would not fit. */
static bool append_digit(uint64_t *number, uint32_t digit)
{
    if (*number > (UINT64_MAX - digit) / 10) return false;
    *number = *number * 10 + digit;
    return true;
}

/* Returns the power of ten that a token's first digit counts, and cuts its exponent off. */
static int64_t take_first_place(struct span *digits)
{
    size_t size = 0;
    while (size < digits->size && ascii_is_digit(digits->data[size]))
        size++;
    int64_t place = (int64_t)size - 1;
    while (size < digits->size && ascii_lower(digits->data[size]) != 'e')
        size++;
    if (size < digits->size)
        place += exponent_of((struct span){digits->data + size + 1, digits->size - size - 1});
    digits->size = size;
    return place;
}

bool number_to_decimal(struct span token, enum decimal_reading reading, struct decimal *out)
{
    static const uint32_t units[DECIMAL_PLACES] = {100000000, 10000000, 1000000, 100000, 10000,
                                                   1000,      100,      10,      1};
    struct span digits = without_sign(token);
    int64_t place = take_first_place(&digits);
    uint64_t whole = 0;
    uint32_t billionths = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (digits.data[i] == '.') continue;
        uint32_t digit = (uint32_t)(digits.data[i] - '0');
        if (place >= 0 && !append_digit(&whole, digit)) return false;
        if (place < 0 && place >= -DECIMAL_PLACES) billionths += digit * units[-place - 1];
        if (place < -DECIMAL_PLACES && digit != 0 && reading == DECIMAL_EXACT) return false;
        if (place == -DECIMAL_PLACES - 1 && digit >= 5) billionths++;
        place--;
    }
    for (; place >= 0 && whole != 0; place--) {
        if (!append_digit(&whole, 0)) return false;
    }
    return decimal_of_magnitude(is_negative(token), whole, billionths, out);
}

/* It gives strtod the number without a decimal point: 12.5e3 becomes 125e2. */
double number_to_double(struct span token)
{
    /* No midpoint of two doubles has more digits, so later ones matter only as "not all zero". */
    enum {
        DECISIVE_DIGITS = 768
    };
    char text[DECISIVE_DIGITS + SHORT_TOKEN_SIZE];
    size_t size = 0;
    int64_t exponent = 0;
    bool in_fraction = false;
    bool truncated = false;

    struct span digits = without_sign(token);
    for (size_t i = 0; i < digits.size; i++) {
        char c = digits.data[i];
        if (ascii_lower(c) == 'e') {
            exponent += exponent_of((struct span){digits.data + i + 1, digits.size - i - 1});
            break;
        }
        if (c == '.') {
            in_fraction = true;
            continue;
        }
        if (in_fraction) exponent--;
        if (size == DECISIVE_DIGITS) {
            exponent++;
            truncated = truncated || c != '0';
        } else if (size > 0 || c != '0') {
            text[size++] = c;
        }
    }
    (void)snprintf(text + size, sizeof text - size, "%de%" PRId64, truncated ? 1 : 0, exponent - 1);
    double magnitude = strtod(text, NULL);
    return is_negative(token) ? -magnitude : magnitude;
}

void put_uint_token(struct buffer *out, uint64_t value)
{
    char digits[UINT64_DIGITS_MAX];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    put_bytes(out, digits + start, sizeof digits - start);
}

void put_int_token(struct buffer *out, int64_t value)
{
    if (value < 0) put_byte(out, '-');
    put_uint_token(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

/* This stands for digits * 10^exponent. */
struct scaled {
    uint64_t digits;
    int exponent;
};

static struct scaled rounded_to(double magnitude, int precision)
{
    char text[SHORT_TOKEN_SIZE];
    (void)snprintf(text, sizeof text, "%.*e", precision - 1, magnitude);
    struct scaled scaled = {0};
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (ascii_is_digit(*at)) scaled.digits = scaled.digits * 10 + (uint64_t)(*at - '0');
    }
    scaled.exponent = (int)exponent_of(span_of(at + 1)) - (precision - 1);
    return scaled;
}

static bool reads_back_as(struct scaled scaled, double magnitude)
{
    char text[SHORT_TOKEN_SIZE];
    (void)snprintf(text, sizeof text, "%" PRIu64 "e%d", scaled.digits, scaled.exponent);
    return strtod(text, NULL) == magnitude;
}

/* Returns the fewest digits that read back as `magnitude`, possibly with zeros after them. */
static struct scaled shortest_decimal(double magnitude)
{
    /* A normal double keeps DBL_DIG digits, so any shorter form shows there, padded with zeros. */
    int precision = magnitude >= DBL_MIN ? DBL_DIG : 1;
    for (; precision < DBL_DECIMAL_DIG; precision++) {
        struct scaled scaled = rounded_to(magnitude, precision);
        if (reads_back_as(scaled, magnitude)) return scaled;
        /* A power of two has more room above it than below, where the nearest one may miss. */
        scaled.digits++;
        if (reads_back_as(scaled, magnitude)) return scaled;
    }
    return rounded_to(magnitude, DBL_DECIMAL_DIG);
}

static void put_zeros(struct buffer *out, int count)
{
    for (int i = 0; i < count; i++)
        put_byte(out, '0');
}

/* `point` says how many of the digits come before the decimal point. */
static void put_positional(struct buffer *out, const char *digits, int count, int point)
{
    int whole = point < 0 ? 0 : point;
    if (whole > count) whole = count;
    put_bytes(out, digits, (size_t)whole);
    put_zeros(out, whole == 0 ? 1 : point - whole);
    put_byte(out, '.');
    put_zeros(out, whole == count ? 1 : -point);
    put_bytes(out, digits + whole, (size_t)(count - whole));
}

void put_double_token(struct buffer *out, double value)
{
    /* From 0.0001 up to 15 whole digits, no exponent is written. */
    enum {
        POINT_MIN = -3,
        POINT_MAX = DBL_DIG
    };
    if (signbit(value)) put_byte(out, '-');
    struct scaled scaled = shortest_decimal(signbit(value) ? -value : value);
    for (; scaled.digits > 0 && scaled.digits % 10 == 0; scaled.digits /= 10)
        scaled.exponent++;

    char digits[UINT64_DIGITS_MAX + 1];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, scaled.digits);
    int point = count + scaled.exponent;
    if (point >= POINT_MIN && point <= POINT_MAX) {
        put_positional(out, digits, count, point);
        return;
    }
    char scientific[SHORT_TOKEN_SIZE];
    (void)snprintf(scientific, sizeof scientific, "%c%s%se%+03d", digits[0], digits[1] ? "." : "",
                   digits + 1, point - 1);
    put_text(out, scientific);
}
