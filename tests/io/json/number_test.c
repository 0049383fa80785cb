#include "tests/io/json/support.h"
#include "tests/replay/tool.h"

#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

SANDBOXED_SUITE(json_numbers);

/* Reads one number token as a double. It asserts nothing, since assertions are slow in a loop. */
static bool get_double(struct span token, double *real)
{
    struct json_document document;
    playlog_error error;
    json_parse(token, "sample", (struct json_options){0}, &document, &error);
    bool is_read = json_get_double(document.root, real);
    json_document_free(&document);
    return is_read;
}

static uint64_t bits_of(double real)
{
    uint64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static void expect_reads_as(const char *token, double expected)
{
    struct json_document document = parsed(token);
    double real = NAN;
    cr_expect(json_get_double(document.root, &real), "%s", token);
    cr_expect_eq(bits_of(real), bits_of(expected), "%s gave %a", token, real);
    json_document_free(&document);
}

static void expect_written_as(double real, const char *token)
{
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_put_double(&json, real);
    expect_written(&out, token);
}

Test(json_numbers, integers_follow_the_integer_rule)
{
    static const struct {
        const char *token;
        int64_t value;
        bool plain;
    } cases[] = {
        {"-0", 0, true},
        {"9007199254740993", INT64_C(9007199254740993), true},
        {"9223372036854775807", INT64_MAX, true},
        {"-9223372036854775808", INT64_MIN, true},
        {"12.0", 12, false},
        {"1e+18", INT64_C(1000000000000000000), false},
        {"9007199254740993.0", INT64_C(9007199254740992), false},
        {"-9.2233720368547758e+18", INT64_MIN, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct json_document document = parsed(cases[i].token);
        int64_t value = -1;
        cr_expect(json_get_int(document.root, &value), "%s", cases[i].token);
        cr_expect_eq(value, cases[i].value, "%s", cases[i].token);
        cr_expect_eq(json_get_plain_int(document.root, &value), cases[i].plain);
        json_document_free(&document);
    }
}

Test(json_numbers, what_is_not_an_int64_is_rejected)
{
    static const char *const tokens[] = {"9223372036854775808",
                                         "-9223372036854775809",
                                         "18446744073709551617",
                                         "1.5",
                                         "1e999",
                                         "9.2233720368547758e+18",
                                         "\"7\"",
                                         "true",
                                         "null"};
    for (size_t i = 0; i < COUNT_OF(tokens); i++) {
        struct json_document document = parsed(tokens[i]);
        int64_t value = 5;
        cr_expect_not(json_get_int(document.root, &value), "%s", tokens[i]);
        cr_expect_not(json_get_plain_int(document.root, &value), "%s", tokens[i]);
        cr_expect_eq(value, 5);
        json_document_free(&document);
    }
}

Test(json_numbers, unsigned_integers_use_all_64_bits)
{
    struct json_document document = parsed("[18446744073709551615, 18446744073709551616, -1, 1.0]");
    uint64_t value = 0;
    cr_expect(json_get_plain_uint(json_first(document.root), &value) && value == UINT64_MAX);
    for (const struct json *item = json_next(json_first(document.root)); item;
         item = json_next(item))
        cr_expect_not(json_get_plain_uint(item, &value));
    json_document_free(&document);
}

Test(json_numbers, random_integers_survive_a_round_trip)
{
    uint64_t seed = 1;
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_begin_array(&json);
    for (int i = 0; i < 100000; i++)
        json_put_int(&json, (int64_t)next_random(&seed) / (INT64_C(1) << i % 63));
    json_end_array(&json);

    seed = 1;
    int i = 0;
    struct json_document document = parsed_with(buffer_span(&out), (struct json_options){0});
    for (const struct json *item = json_first(document.root); item; item = json_next(item), i++) {
        int64_t expected = (int64_t)next_random(&seed) / (INT64_C(1) << i % 63);
        int64_t value = 0;
        if (!json_get_plain_int(item, &value) || value != expected)
            cr_assert_fail("%" PRId64 " came back as %" PRId64, expected, value);
    }
    cr_expect_eq(i, 100000);
    json_document_free(&document);
    buffer_free(&out);
}

Test(json_numbers, doubles_are_written_in_their_shortest_form)
{
    static const struct {
        double real;
        const char *token;
    } cases[] = {
        {0.0, "0.0"},
        {-0.0, "-0.0"},
        {1.0, "1.0"},
        {-1200.0, "-1200.0"},
        {83.12, "83.12"},
        {0.1 + 0.2, "0.30000000000000004"},
        {0.0001, "0.0001"},
        {0.000015, "1.5e-05"},
        {1e14, "100000000000000.0"},
        {1e15, "1e+15"},
        {1e23, "1e+23"},
        {0x1p-44, "5.684341886080802e-14"},
        {DBL_MAX, "1.7976931348623157e+308"},
        {DBL_MIN, "2.2250738585072014e-308"},
        {DBL_TRUE_MIN, "5e-324"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_written_as(cases[i].real, cases[i].token);
        expect_reads_as(cases[i].token, cases[i].real);
    }
    expect_written_as(NAN, "null");
    expect_written_as(-INFINITY, "null");
}

Test(json_numbers, random_doubles_survive_a_round_trip)
{
    uint64_t seed = 2;
    struct buffer out = {0};
    for (int i = 0; i < 50000; i++) {
        uint64_t bits = next_random(&seed);
        double real = 0;
        memcpy(&real, &bits, sizeof real);
        if (!isfinite(real)) continue;
        if (i % 2) real = (double)(bits >> 40) / 1000;

        buffer_rewind(&out, 0);
        struct json_writer json = json_writer_of(&out, JSON_COMPACT);
        json_put_double(&json, real);
        double back = NAN;
        get_double(buffer_span(&out), &back);
        if (bits_of(back) != bits_of(real)) cr_assert_fail("%a came back as %a", real, back);
    }
    buffer_free(&out);
}

Test(json_numbers, random_tokens_read_as_strtod_reads_them)
{
    uint64_t seed = 3;
    for (int i = 0; i < 50000; i++) {
        uint64_t whole = next_random(&seed) >> i % 64;
        uint64_t fraction = next_random(&seed) >> i % 61;
        int exponent = (int)random_below(&seed, 630) - 350;
        char text[64];
        (void)snprintf(text, sizeof text, "%" PRIu64 ".%020" PRIu64 "E%d", whole, fraction,
                       exponent);

        double real = NAN;
        get_double(span_of(text), &real);
        if (real != strtod(text, NULL)) cr_assert_fail("%s gave %a", text, real);
    }
}

Test(json_numbers, the_last_digit_of_a_long_token_can_decide)
{
    char text[1100];
    (void)snprintf(text, sizeof text, "9007199254740993.%01000d", 0);
    expect_reads_as(text, 9007199254740992.0);
    (void)snprintf(text, sizeof text, "9007199254740993.%01000d", 1);
    expect_reads_as(text, 9007199254740994.0);
    (void)snprintf(text, sizeof text, "0.%01000de1000", 7);
    expect_reads_as(text, 7.0);
    (void)snprintf(text, sizeof text, "7%01000de-1000", 0);
    expect_reads_as(text, 7.0);
}

Test(json_numbers, exponents_may_be_of_any_size)
{
    expect_reads_as("0e99999999999999999999999", 0.0);
    expect_reads_as("1e-99999999999999999999999", 0.0);
    struct json_document huge = parsed("1e99999999999999999999999");
    double real = 0;
    cr_expect_not(json_get_double(huge.root, &real));
    json_document_free(&huge);
}

static bool enter_decimal_comma_locale(void)
{
#ifdef _WIN32
    return setlocale(LC_NUMERIC, "German");
#else
    /* One is compiled into the sandbox, so that none need be installed. */
    write_text("comma.def", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                            "END LC_NUMERIC\n");
    run_program("/usr/bin/env", "",
                WORDS("localedef", "--quiet", "--force", "-i", "./comma.def", "./comma"));
    return setenv("LOCPATH", sandbox_path(), 1) == 0 && setlocale(LC_NUMERIC, "comma");
#endif
}

Test(json_numbers, a_decimal_comma_locale_changes_nothing)
{
    if (!enter_decimal_comma_locale()) cr_skip_test("localedef cannot make a locale here");
    cr_assert_str_eq(localeconv()->decimal_point, ",");

    expect_reads_as("1234.5", 1234.5);
    expect_reads_as("2.5e-7", 2.5e-7);
    expect_written_as(1234.5, "1234.5");
    expect_written_as(2.5e-7, "2.5e-07");
    cr_expect_str_eq(localeconv()->decimal_point, ",");
}
