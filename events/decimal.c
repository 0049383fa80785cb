#include "events/decimal.h"

/* Each is followed by a byte of 0. */
enum prefix {
    PREFIX_FRACTION = 0x80,
    PREFIX_WEIGHT = 0x81,
};

struct magnitude {
    uint64_t whole;
    uint32_t billionths;
};

static struct magnitude magnitude_of(struct decimal it)
{
    if (it.whole >= 0) return (struct magnitude){(uint64_t)it.whole, (uint32_t)it.billionths};
    if (it.billionths == 0) return (struct magnitude){0 - (uint64_t)it.whole, 0};
    return (struct magnitude){~(uint64_t)it.whole, (uint32_t)(BILLION - it.billionths)};
}

bool decimal_of_magnitude(bool is_negative, uint64_t whole, uint32_t billionths,
                          struct decimal *out)
{
    if (billionths == BILLION && ++whole == 0) return false;
    billionths %= BILLION;
    if (!is_negative || (whole == 0 && billionths == 0)) {
        if (whole > INT64_MAX) return false;
        *out = (struct decimal){(int64_t)whole, billionths};
        return true;
    }
    uint64_t below_minus_one = whole - (billionths == 0);
    if (below_minus_one > INT64_MAX) return false;
    *out = (struct decimal){-1 - (int64_t)below_minus_one, (BILLION - billionths) % BILLION};
    return true;
}

bool decimal_negate(struct decimal *it)
{
    struct magnitude magnitude = magnitude_of(*it);
    return decimal_of_magnitude(it->whole >= 0, magnitude.whole, magnitude.billionths, it);
}

/* A number of billionths needs more than 64 bits, and C has no such type on every machine. */
struct wide {
    uint64_t high;
    uint64_t low;
};

static struct wide times_billion_plus(struct wide it, uint32_t added)
{
    uint64_t low = (it.low & UINT32_MAX) * BILLION + added;
    uint64_t middle = (it.low >> 32) * BILLION + (low >> 32);
    return (struct wide){it.high * BILLION + (middle >> 32), middle << 32 | (low & UINT32_MAX)};
}

static struct wide count_billionths(struct decimal it)
{
    struct magnitude magnitude = magnitude_of(it);
    return times_billion_plus((struct wide){0, magnitude.whole}, magnitude.billionths);
}

static bool wide_is_below(struct wide a, struct wide b)
{
    return a.high < b.high || (a.high == b.high && a.low < b.low);
}

/* Returns the quotient, or UINT64_MAX if that does not fit, and leaves the remainder in `rest`. */
static uint64_t wide_divide(struct wide *rest, struct wide divisor)
{
    uint32_t bits = 0;
    for (; !wide_is_below(*rest, divisor); bits++)
        divisor = (struct wide){divisor.high << 1 | divisor.low >> 63, divisor.low << 1};
    if (bits > 64) return UINT64_MAX;

    uint64_t quotient = 0;
    while (bits-- > 0) {
        divisor = (struct wide){divisor.high >> 1, divisor.high << 63 | divisor.low >> 1};
        if (wide_is_below(*rest, divisor)) continue;
        rest->high -= divisor.high + (rest->low < divisor.low);
        rest->low -= divisor.low;
        quotient |= UINT64_C(1) << bits;
    }
    return quotient;
}

struct decimal decimal_divide(struct decimal dividend, struct decimal divisor)
{
    bool is_negative = dividend.whole < 0;
    struct decimal quotient = decimal_of(is_negative ? INT64_MIN : INT64_MAX);
    struct wide rest = count_billionths(dividend);
    uint64_t whole = wide_divide(&rest, count_billionths(divisor));
    if (whole == UINT64_MAX) return quotient;

    rest = times_billion_plus(rest, 0);
    uint32_t billionths = (uint32_t)wide_divide(&rest, count_billionths(divisor));
    if (is_negative && (rest.high != 0 || rest.low != 0)) billionths++;
    decimal_of_magnitude(is_negative, whole, billionths, &quotient);
    return quotient;
}

bool decimal_of_double(double real, struct decimal *out)
{
    double magnitude = real < 0 ? -real : real;
    if (!(magnitude <= 0x1p63)) return false;
    uint64_t whole = (uint64_t)magnitude;
    uint32_t steps = BILLION;
    for (uint64_t digits = whole; digits >= 1000000 && steps > 1; digits /= 10)
        steps /= 10;
    /* Only the product is rounded, and nothing is added to it that a compiler could fuse. */
    uint32_t half_steps = (uint32_t)((magnitude - (double)whole) * (double)(2 * steps));
    return decimal_of_magnitude(real < 0, whole, (half_steps + 1) / 2 * (BILLION / steps), out);
}

double decimal_to_double(struct decimal it)
{
    /* Below this a double holds the count of billionths exactly, so the result is the nearest. */
    const int64_t exact_limit = (INT64_C(1) << 53) / BILLION;
    if (it.whole > -exact_limit && it.whole < exact_limit)
        return (double)(it.whole * BILLION + it.billionths) / BILLION;
    return (double)it.whole + (double)it.billionths / BILLION;
}

uint32_t decimal_count_places(struct decimal it)
{
    uint32_t places = 0;
    for (int64_t rest = it.billionths; rest != 0; rest = rest * 10 % BILLION)
        places++;
    return places;
}

struct decimal decimal_cut(struct decimal it, uint32_t places)
{
    int64_t unit = 1;
    for (; places < DECIMAL_PLACES; places++)
        unit *= 10;
    return (struct decimal){it.whole, it.billionths - it.billionths % unit};
}

struct decimal_text decimal_text(struct decimal it)
{
    struct magnitude magnitude = magnitude_of(it);
    struct decimal_text written = {{0}};
    char *at = written.text;
    if (it.whole < 0) *at++ = '-';
    uint64_t unit = 1;
    while (magnitude.whole / unit >= 10)
        unit *= 10;
    for (; unit > 0; unit /= 10)
        *at++ = (char)('0' + magnitude.whole / unit % 10);
    if (magnitude.billionths != 0) *at++ = '.';
    for (uint64_t rest = magnitude.billionths; rest != 0; rest = rest * 10 % BILLION)
        *at++ = (char)('0' + rest * 10 / BILLION);
    return written;
}

static void put_prefix(struct buffer *out, enum prefix prefix)
{
    put_byte(out, (uint8_t)prefix);
    put_byte(out, 0);
}

static bool skip_prefix(struct reader *in, enum prefix prefix)
{
    if (!has_decimal_prefix(in) || in->at[0] != prefix) return false;
    get_bytes(in, 2);
    return true;
}

void put_decimal(struct buffer *out, struct decimal it)
{
    if (it.billionths != 0) put_prefix(out, PREFIX_FRACTION);
    put_signed(out, it.whole);
    if (it.billionths != 0) put_varint(out, (uint64_t)it.billionths);
}

struct decimal get_decimal(struct reader *in)
{
    bool has_fraction = skip_prefix(in, PREFIX_FRACTION);
    if (has_decimal_prefix(in)) reader_fail(in);
    struct decimal it = decimal_of(get_signed(in));
    if (!has_fraction) return it;
    it.billionths = (int64_t)get_bounded(in, BILLION - 1);
    if (it.billionths == 0) reader_fail(in); /* A number has only one encoding. */
    return it;
}

void put_weighted(struct buffer *out, struct weighted it)
{
    if (!decimal_is_zero(it.weight)) {
        put_prefix(out, PREFIX_WEIGHT);
        put_decimal(out, it.weight);
    }
    put_decimal(out, it.number);
}

struct weighted get_weighted(struct reader *in)
{
    struct weighted it = {0};
    if (skip_prefix(in, PREFIX_WEIGHT)) {
        it.weight = get_decimal(in);
        if (!decimal_is_below(decimal_of(0), it.weight)) reader_fail(in);
    }
    it.number = get_decimal(in);
    if (in->failed) it = (struct weighted){0};
    return it;
}
