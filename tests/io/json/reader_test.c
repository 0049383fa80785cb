#include "io/thread.h"
#include "tests/io/json/support.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

SANDBOXED_SUITE(json_reader);

static void expect_refused(struct span text, struct json_options options, playlog_result expected,
                           const char *message)
{
    struct json_document document;
    playlog_error error;
    assert_result(json_parse(text, "sample", options, &document, &error), expected);
    assert_contains(error.message, message);
    cr_expect_null(document.root);
}

static void expect_malformed(const char *text, const char *message)
{
    expect_refused(span_of(text), (struct json_options){0}, PLAYLOG_MALFORMED_MESSAGE, message);
}

Test(json_reader, values_keep_their_kind_order_and_line)
{
    struct json_document document = parsed("{\"z\": [1, \"two\",\n true,\r\n null],\r \"a\": {}}");
    const struct json *list = json_first(document.root);
    cr_assert_str_eq(json_name(list).data, "z");
    cr_assert_eq(json_count(list), 4);

    static const enum json_kind kinds[] = {JSON_NUMBER, JSON_STRING, JSON_BOOL, JSON_NULL};
    static const uint32_t lines[] = {1, 1, 2, 3};
    const struct json *item = json_first(list);
    for (size_t i = 0; i < COUNT_OF(kinds); i++, item = json_next(item)) {
        cr_expect_eq(json_kind(item), kinds[i]);
        cr_expect_eq(json_source_line(item), lines[i]);
    }
    cr_expect_null(item);
    cr_expect_eq(json_source_line(json_next(list)), 4);
    cr_expect_null(json_first(json_next(list)));
    json_document_free(&document);
}

Test(json_reader, members_are_found_by_their_exact_name)
{
    struct json_document document = parsed("{\"Lap\": false, \"lap\\u0000x\": 1, \"lap\": true}");
    bool flag = false;
    cr_expect(json_get_bool(json_member(document.root, "lap"), &flag) && flag);
    cr_expect(json_get_bool(json_member(document.root, "Lap"), &flag) && !flag);
    cr_expect_null(json_member(document.root, "LAP"));
    cr_expect_null(json_member(json_member(document.root, "absent"), "lap"));
    json_document_free(&document);
}

Test(json_reader, strings_are_decoded_whole)
{
    struct json_document document =
        parsed("\"a\\u0000b\\\"\\\\\\/\\b\\f\\n\\r\\t\\u00e9\\u20AC\\ud83c\\udfc1ž\"");
    struct span text;
    cr_assert(json_get_string(document.root, &text));
    cr_expect(span_equal(text, BYTES("a\0b\"\\/\b\f\n\r\té€🏁ž")));
    cr_expect_eq(text.data[text.size], '\0');
    json_document_free(&document);
}

Test(json_reader, a_byte_order_mark_is_passed_over)
{
    struct json_document document = parsed("\xef\xbb\xbf"
                                           "7");
    cr_expect(span_equal(json_text(document.root), span_of("7")));
    json_document_free(&document);
    expect_malformed("\xef\xbb\xbf?", "line 1, column 1:");
    expect_malformed("\xef\xbb\xbf\xef\xbb\xbf[]", "byte-order mark");
}

Test(json_reader, a_refusal_names_the_place_and_the_cause)
{
    static const char *const cases[][2] = {
        {"[1,\r\n 2,\r\n]", "sample, line 2, column 3: JSON allows no trailing comma"},
        {"{\"é\": 1,}", "line 1, column 8: JSON allows no trailing comma"},
        {"{} {}", "column 4: expected nothing more after the JSON value, but found \"{\""},
        {"[1] // why", "column 5: JSON has no comments"},
        {"[/* why */]", "column 2: JSON has no comments"},
        {"{'a': 1}", "column 2: JSON has no single quotes"},
        {"```json\n[]\n```", "Markdown fence"},
        {"[“a”]", "typographic quote"},
        {"[1,\xc2\xa0 2]", "no-break space"},
        {"{lap: 1}", "expected a member's name in double quotes, but found \"lap\""},
        {"{\"a\" 1}", "expected a colon"},
        {"[1\n2]", "line 2, column 1: expected a comma or ]"},
        {"[1}", "expected a comma or ]"},
        {"[,1]", "expected a value, but found \",\""},
        {"[True]", "expected a value, but found \"True\""},
        {"[1,", "expected a value, but the text ends here"},
        {"\"open", "ends inside a string"},
        {"[\"open\n]", "the line ends inside a string"},
        {"\"a\tb\"", "column 3: a control character"},
        {"\"art\\win.png\"", "column 5: this is not an escape"},
        {"\"\\u12g4\"", "four hex digits"},
        {"\"\\ud83c\"", "surrogate"},
        {"\"\\udfc1\\ud83c\"", "surrogate"},
        {"[\x1b]", "but found \"\\u001b\""},
        {"", "empty"},
        {" \r\n", "empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_malformed(cases[i][0], cases[i][1]);
}

Test(json_reader, only_json_numbers_are_numbers)
{
    static const char *const tokens[] = {"01",  "-01",  "1.",    ".5",  "+1",   "-",   "1e",
                                         "1e+", "0x10", "1.2.3", "nan", "-nan", "inf", "Infinity"};
    for (size_t i = 0; i < COUNT_OF(tokens); i++)
        expect_malformed(tokens[i], "is not a JSON number");
}

Test(json_reader, a_key_given_twice_is_refused_however_it_is_spelled)
{
    expect_malformed("[{\"a\": 1,\n \"b\": 2,\n \"\\u0061\": 3}]",
                     "line 3, column 2: the key \"a\" is given twice, first on line 1");
}

Test(json_reader, a_key_given_twice_before_a_limit_is_the_fault_that_is_reported)
{
    struct json_options limits = {.depth_max = 2, .members_max = 2};
    expect_refused(BYTES("{\"a\":1,\"a\":[[2]]}"), limits, PLAYLOG_MALFORMED_MESSAGE, "twice");
    expect_refused(BYTES("[{\"a\":1,\"a\":2,\"b\":3}]"), limits, PLAYLOG_MALFORMED_MESSAGE,
                   "twice");
    expect_refused(BYTES("{\"a\":[[1]],\"a\":2}"), limits, PLAYLOG_LIMIT_EXCEEDED, "levels");
}

Test(json_reader, a_deferred_object_is_parsed_when_it_is_loaded_and_can_be_loaded_again)
{
    struct json_document document =
        parsed_with(BYTES("\xef\xbb\xbf[{\"a\": \"x\", \"b\": [{\"c\": 1.50}]}, 7,\n{}]"),
                    (struct json_options){.deferred_depth = 1});
    const struct json *first = json_first(document.root);
    cr_assert_eq(json_count(document.root), 3);
    cr_expect_null(json_first(first));
    for (int round = 0; round < 2; round++) {
        const struct json *object = json_load(&document, first);
        cr_expect_str_eq(json_text(json_member(object, "a")).data, "x");
        const struct json *number = json_member(json_first(json_member(object, "b")), "c");
        cr_expect(span_equal(json_text(number), span_of("1.50")));
    }
    cr_expect_eq(json_load(&document, json_next(first)), json_next(first));
    cr_expect_eq(json_source_line(json_load(&document, json_next(json_next(first)))), 2);
    json_document_free(&document);
}

Test(json_reader, a_fault_in_an_object_that_would_be_deferred_refuses_the_whole_text)
{
    struct json_options options = {.deferred_depth = 1, .depth_max = 2};
    expect_refused(BYTES("[{\"a\":\"x\"},{\"a\":1,\"\\u0061\":2}]"), options,
                   PLAYLOG_MALFORMED_MESSAGE, "column 19: the key \"a\" is given twice");
    expect_refused(BYTES("[{},{\"a\":?}]"), options, PLAYLOG_MALFORMED_MESSAGE, "a value");
    expect_refused(BYTES("[{},{\"a\":[1]}]"), options, PLAYLOG_LIMIT_EXCEEDED, "levels");
}

static size_t freed_secrets;

/* Each block starts with its size. */
static void *allocate_sized(size_t size)
{
    max_align_t *block = calloc(1, sizeof *block + size);
    memcpy(block, &size, sizeof size);
    return block + 1;
}

static void free_and_search(void *memory)
{
    max_align_t *block = (max_align_t *)memory - 1;
    struct span bytes = {memory, 0};
    memcpy(&bytes.size, block, sizeof bytes.size);
    freed_secrets += span_find(bytes, span_of("hunter2")) != SIZE_MAX;
    free(block);
}

Test(json_reader, cjson_frees_no_secret_of_a_wiped_or_refused_document)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_sized, free_and_search});
    struct json_document document = parsed("{\"a\": [\"\\u0000hunter2\"], \"hunter2\": 1}");
    json_document_wipe(&document);
    expect_malformed("[\"hunter2\", ?]", "expected a value");
    expect_malformed("{\"a\": \"hunter2\", \"a\": 1}", "twice");
    expect_refused(BYTES("[\"hunter2\", 1]"), (struct json_options){.members_max = 1},
                   PLAYLOG_LIMIT_EXCEEDED, "members");
    cr_expect_eq(freed_secrets, 0);

    document = parsed("\"hunter2\"");
    json_document_free(&document);
    cr_expect_eq(freed_secrets, 1, "the search would not have found a secret");
    cJSON_InitHooks(NULL);
}

Test(json_reader, other_encodings_are_refused)
{
    static const char *const strings[] = {"\"caf\xe9\"", "\"\xc0\x80\"", "\"\xed\xa0\x80\"",
                                          "\"\xf4\x90\x80\x80\"", "\"\xe2\x82"};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        expect_malformed(strings[i], "not valid UTF-8");

    const struct span wide[] = {BYTES("\xff\xfe[\0]\0"), BYTES("\xfe\xff\0[\0]"), BYTES("[\0]\0"),
                                BYTES("\0[\0]")};
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        expect_refused(wide[i], (struct json_options){0}, PLAYLOG_MALFORMED_MESSAGE,
                       "UTF-16; save the file as UTF-8");
}

Test(json_reader, old_files_may_hold_nan_and_bad_text)
{
    struct json_options lenient = {.non_finite_as_null = true, .allow_invalid_utf8 = true};
    struct json_document document = parsed_with(BYTES("[nan,-nan,inf,-inf,\"\xe9\",5]"), lenient);
    const struct json *item = json_first(document.root);
    for (int i = 0; i < 4; i++, item = json_next(item))
        cr_expect_eq(json_kind(item), JSON_NULL);
    cr_expect(span_equal(json_text(item), BYTES("\xe9")));
    cr_expect(span_equal(json_text(json_next(item)), BYTES("5")));
    json_document_free(&document);
    expect_refused(BYTES("[\xe9]"), lenient, PLAYLOG_MALFORMED_MESSAGE, "UTF-8");
}

Test(json_reader, limits_are_inclusive)
{
    struct json_options limits = {.size_max = 9, .depth_max = 2, .members_max = 2};
    struct json_document document = parsed_with(BYTES("[[1,2],3]"), limits);
    json_document_free(&document);
    expect_refused(BYTES("[[1,2],3] "), limits, PLAYLOG_LIMIT_EXCEEDED, "the limit is 9");
    expect_refused(BYTES("[[[]]]"), limits, PLAYLOG_LIMIT_EXCEEDED, "more than 2 levels");
    expect_refused(BYTES("[1,2,3]"), limits, PLAYLOG_LIMIT_EXCEEDED, "more than 2 members");
}

Test(json_reader, endless_nesting_is_refused_at_once)
{
    static char brackets[1 << 20];
    memset(brackets, '[', sizeof brackets);
    expect_refused((struct span){brackets, sizeof brackets},
                   (struct json_options){.depth_max = UINT32_MAX}, PLAYLOG_LIMIT_EXCEEDED,
                   "column 65: there are more than 64 levels");
}

Test(json_reader, one_line_of_a_file_reports_its_own_number)
{
    expect_refused(BYTES("{]"), (struct json_options){.first_line = 70}, PLAYLOG_MALFORMED_MESSAGE,
                   "line 70, column 2");
}

Test(json_reader, a_huge_object_does_not_take_quadratic_time)
{
    enum {
        MEMBERS = 300000
    };
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_object(&json);
    for (int i = 0; i < MEMBERS; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "m%d", i);
        json_put_int(json_key(&json, name), i);
    }
    json_end_object(&json);

    struct json_document document = parsed_with(buffer_span(&text), (struct json_options){0});
    cr_expect_eq(json_count(document.root), MEMBERS);
    json_document_free(&document);
    buffer_free(&text);
}

Test(json_reader, a_file_is_named_in_its_errors)
{
    struct json_document document;
    playlog_error error;
    struct json_options options = {.size_max = 4};
    assert_result(json_read_file("a.json", options, &document, &error), PLAYLOG_NOT_FOUND);
    write_text("a.json", "[1,]");
    assert_result(json_read_file("a.json", options, &document, &error), PLAYLOG_MALFORMED_MESSAGE);
    assert_contains(error.message, "a.json, line 1, column 3");
    write_text("a.json", "[1,2]");
    assert_result(json_read_file("a.json", options, &document, &error), PLAYLOG_LIMIT_EXCEEDED);
}

static void expect_stable_copy(const struct json *value)
{
    struct buffer first = {0};
    struct json_writer json = json_writer_of(&first, JSON_COMPACT);
    json_put_value(&json, value);
    struct json_document again = parsed_with(buffer_span(&first), (struct json_options){0});

    struct buffer second = {0};
    json = json_writer_of(&second, JSON_COMPACT);
    json_put_value(&json, again.root);
    cr_expect(span_equal(buffer_span(&first), buffer_span(&second)));
    json_document_free(&again);
    buffer_free(&first);
    buffer_free(&second);
}

/* Were cJSON to refuse what the scan accepts, that would show as PLAYLOG_NO_MEMORY. */
Test(json_reader, damaged_text_is_read_or_refused_as_malformed)
{
    static const char sample[] =
        "{\"a\":[1,-2.5e3,true,null,{}],\"é\\u0000\":\"\\ud83c\\udfc1\\n\"}";
    static const char typed[] = "{}[]\",:\\u0d8e-. \n\0\xff";
    uint64_t seed = 11;
    unsigned accepted = 0;
    for (int round = 0; round < 50000; round++) {
        char text[sizeof sample - 1];
        memcpy(text, sample, sizeof text);
        for (uint32_t edits = 1 + random_below(&seed, 2); edits > 0; edits--) {
            uint32_t place = random_below(&seed, sizeof text);
            text[place] = typed[random_below(&seed, sizeof typed - 1)];
        }
        size_t size = round % 8 ? sizeof text : random_below(&seed, sizeof text);

        struct json_document document;
        playlog_error error;
        playlog_result result = json_parse((struct span){text, size}, "sample",
                                           (struct json_options){0}, &document, &error);
        if (result == PLAYLOG_OK) {
            expect_stable_copy(document.root);
            accepted++;
        } else if (result != PLAYLOG_MALFORMED_MESSAGE || !span_is_utf8(span_of(error.message))) {
            cr_assert_fail("round %d: %s", round, error.message);
        }
        json_document_free(&document);
    }
    cr_expect_gt(accepted, 500);
}

static void *count_misreadings(void *counter)
{
    for (int i = 0; i < 5000; i++) {
        struct json_document document;
        playlog_error error;
        double real = 0;
        json_parse(BYTES("{\"x\": 0.25}"), "sample", (struct json_options){0}, &document, &error);
        json_get_double(json_member(document.root, "x"), &real);
        *(int *)counter += real != 0.25;
        json_document_free(&document);
    }
    return NULL;
}

Test(json_reader, threads_may_parse_at_once)
{
    struct thread threads[4];
    int misreadings[COUNT_OF(threads)] = {0};
    playlog_error error;
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_ok(thread_start(&threads[i], count_misreadings, &misreadings[i], &error));
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        thread_join(&threads[i]);
        cr_expect_eq(misreadings[i], 0);
    }
}
