#include "events/decimal.h"
#include "io/json/number.h"
#include "tests/support/sandbox.h"

#include <math.h>

#define HIGHEST "9223372036854775807.999999999"
#define LOWEST "-9223372036854775808"

#define expect_number(number, expected)                       \
    do {                                                      \
        struct decimal_text written = decimal_text((number)); \
        cr_expect_str_eq(written.text, (expected));           \
    } while (0)

static struct decimal parsed(const char *token)
{
    struct decimal number = {0};
    cr_assert(number_to_decimal(span_of(token), DECIMAL_ROUNDED, &number), "%s", token);
    return number;
}

Test(decimal, a_token_is_read_by_its_digits)
{
    static const char *const cases[][2] = {
        {"0.4", "0.4"},
        {"-0.25", "-0.25"},
        {"-0.0", "0"},
        {"10.500", "10.5"},
        {"1e3", "1000"},
        {"12.5E-3", "0.0125"},
        {"0.0000000005", "0.000000001"},
        {"0.9999999999", "1"},
        {"0e999999999999", "0"},
        {"1e-999999999999", "0"},
        {"9007199254740993.5", "9007199254740993.5"},
        {HIGHEST, HIGHEST},
        {LOWEST, LOWEST},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_number(parsed(cases[i][0]), cases[i][1]);

    static const char *const too_large[] = {"9223372036854775808", LOWEST ".1", HIGHEST "5",
                                            "1e999999999999", "18446744073709551615.9999999999"};
    struct decimal number = {0};
    for (size_t i = 0; i < COUNT_OF(too_large); i++)
        cr_expect_not(number_to_decimal(span_of(too_large[i]), DECIMAL_ROUNDED, &number));
    cr_expect_not(number_to_decimal(span_of("0.1000000001"), DECIMAL_EXACT, &number));
    cr_expect(number_to_decimal(span_of("0.1000000000"), DECIMAL_EXACT, &number));
}

Test(decimal, a_double_becomes_what_the_programmer_wrote)
{
    static const struct {
        double real;
        const char *text;
    } cases[] = {{0.1, "0.1"},
                 {-42.195, "-42.195"},
                 {123456789.1, "123456789.1"},
                 {999999.999999999, "999999.999999999"},
                 {-0x1p63, LOWEST}};
    struct decimal number = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert(decimal_of_double(cases[i].real, &number));
        expect_number(number, cases[i].text);
        cr_expect_eq(decimal_to_double(number), cases[i].real, "%s", cases[i].text);
    }
    cr_assert(decimal_of_double(2.0 / 3, &number));
    expect_number(number, "0.666666667");
    cr_expect_not(decimal_of_double(0x1p63, &number));
    cr_expect_not(decimal_of_double((double)NAN, &number));
    cr_expect_not(decimal_of_double(-(double)INFINITY, &number));
}

Test(decimal, a_sum_carries_and_stops_only_past_the_limits)
{
    struct decimal sum = {0};
    cr_assert(decimal_add(parsed("0.7"), parsed("-2.1"), &sum));
    expect_number(sum, "-1.4");
    cr_assert(decimal_add(parsed("-9223372036854775807.5"), parsed("-0.5"), &sum));
    expect_number(sum, LOWEST);
    cr_expect_not(decimal_add(sum, parsed("-0.000000001"), &sum));
    cr_expect_not(decimal_add(parsed(HIGHEST), parsed("0.000000001"), &sum));
    expect_number(sum, LOWEST);
}

Test(decimal, a_quotient_is_rounded_down)
{
    static const char *const cases[][3] = {
        {"2", "3", "0.666666666"},
        {"-2", "3", "-0.666666667"},
        {"0", "7", "0"},
        {"1", "0.000000001", "1000000000"},
        {HIGHEST, "1", HIGHEST},
        {LOWEST, "2", "-4611686018427387904"},
        {HIGHEST, HIGHEST, "1"},
        {HIGHEST, "0.5", "9223372036854775807"},
        {LOWEST, "0.000000001", LOWEST},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_number(decimal_divide(parsed(cases[i][0]), parsed(cases[i][1])), cases[i][2]);
}

Test(decimal, a_whole_number_is_encoded_as_in_format_1)
{
    static const int64_t numbers[] = {0, -1, 64, -65, 8192, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct buffer old = {0};
        struct buffer now = {0};
        put_signed(&old, numbers[i]);
        put_signed(&old, numbers[i]);
        put_decimal(&now, decimal_of(numbers[i]));
        put_weighted(&now, (struct weighted){.number = decimal_of(numbers[i])});
        cr_expect(span_equal(buffer_span(&old), buffer_span(&now)));
        struct reader in = reader_of(buffer_span(&old));
        cr_expect(decimal_equal(get_decimal(&in), decimal_of(numbers[i])));
        cr_expect(decimal_equal(get_weighted(&in).number, decimal_of(numbers[i])));
        cr_expect(!in.failed && in.left == 0);
        buffer_free(&old);
        buffer_free(&now);
    }
}

Test(decimal, a_fraction_or_a_weight_that_cannot_be_is_damage)
{
    static const struct span cases[] = {
        {"\x80\x00\x02\x00", 4},                 /* a fraction of 0 */
        {"\x80\x00\x02\x80\x94\xeb\xdc\x03", 8}, /* a billion billionths */
        {"\x81\x00\x01\x02", 4},                 /* a weight of -1 */
        {"\x82\x00", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct reader in = reader_of(cases[i]);
        get_weighted(&in);
        cr_expect(in.failed, "case %zu", i);
    }
}
