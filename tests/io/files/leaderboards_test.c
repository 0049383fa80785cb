#include "tests/io/files/title_support.h"

SANDBOXED_SUITE(leaderboards_file);

static void expect_board(const char *text, struct board_definition_event definition)
{
    struct title_files files = title_with(BOARDS, text);
    struct event expected = {.type = EVENT_board_definition, .board_definition = definition};
    struct event part = part_at(&files.boards, 0);
    cr_expect(event_equal(&part, &expected));
    cr_expect_not(files.has_catalog);
    title_files_free(&files);
}

Test(leaderboards_file, a_key_alone_gives_the_default_rules)
{
    struct board_definition_event expected = {
        .key = span_of("Nejlepší kolo"),
        .format = FORMAT_NUMBER,
        .direction = BOARD_DESCENDING,
        .keep = KEEP_LATEST,
        .season = SEASON_NONE,
        .minimum = INT64_MIN,
        .maximum = INT64_MAX,
    };
    expect_board("[{\"key\": \"Nejlepší kolo\"}]", expected);
}

Test(leaderboards_file, every_member_reaches_the_definition)
{
    struct board_definition_event expected = {
        .key = span_of("lap"),
        .title = span_of("Best lap"),
        .format = FORMAT_TIME,
        .decimals = 9,
        .direction = BOARD_ASCENDING,
        .keep = KEEP_BEST,
        .season = SEASON_WEEKLY,
        .minimum = INT64_MAX - 1,
        .maximum = INT64_MAX - 1,
    };
    expect_board("[{\"key\": \"lap\", \"title\": \"Best lap\", \"format\": \"time\","
                 " \"decimals\": 9, \"direction\": \"ascending\", \"keep\": \"best\","
                 " \"season\": \"weekly\", \"minimum\": 9223372036854775806,"
                 " \"maximum\": 9223372036854775806}]",
                 expected);
}

Test(leaderboards_file, a_time_counts_milliseconds_unless_told_otherwise)
{
    struct title_files files =
        title_with(BOARDS, "[{\"key\": \"a\", \"format\": \"time\"},"
                           " {\"key\": \"b\", \"decimals\": 0, \"format\": \"time\"}]");
    cr_expect_eq(part_at(&files.boards, 0).board_definition.decimals, 3);
    cr_expect_eq(part_at(&files.boards, 1).board_definition.decimals, 0);
    title_files_free(&files);
}

Test(leaderboards_file, a_mistyped_rule_is_refused)
{
    static const char *const cases[][2] = {
        {"\"order\": \"ascending\"", "\"order\" is not a known member; use \"key\", \"title\""},
        {"\"Keep\": \"best\"", "\"Keep\" differs from \"keep\" only in case"},
        {"\"keep\": \"Best\"", "must be \"latest\", \"best\" or \"sum\", not \"Best\""},
        {"\"direction\": true", "must be \"descending\" or \"ascending\", not true"},
        {"\"season\": \"yearly\"", "\"weekly\" or \"monthly\""},
        {"\"format\": null", "not null"},
        {"\"decimals\": 10", "from 0 to 9"},
        {"\"maximum\": \"9\"", "in quotes"},
        {"\"minimum\": -9223372036854775809", "64 bits"},
        {"\"minimum\": 2, \"maximum\": 1", "\"minimum\" (2) is above \"maximum\" (1)"},
        {"\"proof\": 10", "an object such as {\"top\": 10}"},
        {"\"proof\": {\"top\": 3}", "it needs \"keep\": \"best\""},
        {"\"keep\": \"sum\", \"proof\": {\"top\": 3}", "it needs \"keep\": \"best\""},
        {"\"keep\": \"best\", \"arbitrated\": true, \"proof\": {\"top\": 3}",
         "an arbitrated board"},
        {"\"keep\": \"best\", \"proof\": {}", "needs a \"top\" from 1 to 1000"},
        {"\"keep\": \"best\", \"proof\": {\"top\": 1001}", "to 1000"},
        {"\"keep\": \"best\", \"proof\": {\"top\": 3, \"show\": 1}", "not a known member"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        (void)snprintf(text, sizeof text, "[{\"key\": \"lap\",\n%s}]", cases[i][0]);
        expect_invalid(BOARDS, text, cases[i][1]);
        expect_title_error(PLAYLOG_INVALID_TITLE, BOARDS ", line 2, entry 1");
    }
}

Test(leaderboards_file, keys_are_required_unique_and_storable)
{
    expect_invalid(BOARDS, "[{}]", "\"key\" is missing");
    expect_invalid(BOARDS, "[{\"key\": \"\"}]", "1 to 1024 bytes");
    expect_invalid(BOARDS, "[{\"key\": \"a\\u0000\"}]", "no NUL");
    expect_invalid(BOARDS, "[{\"key\": \"a\"}, {\"key\": \"a\"}]", "entry 1 has the same key");
}

Test(leaderboards_file, keys_and_titles_are_limited_in_bytes)
{
    char text[2200];
    (void)snprintf(text, sizeof text, "[{\"key\": \"%01024d\", \"title\": \"%01024d\"}]", 0, 0);
    expect_accepted(BOARDS, text);
    (void)snprintf(text, sizeof text, "[{\"key\": \"%01025d\"}]", 0);
    expect_invalid(BOARDS, text, "1 to 1024 bytes");
    (void)snprintf(text, sizeof text, "[{\"key\": \"a\", \"title\": \"%01025d\"}]", 0);
    expect_invalid(BOARDS, text, "the limit is 1024");
}

Test(leaderboards_file, it_holds_up_to_4096_entries)
{
    expect_entry_limit(BOARDS, "", 4096);
}
