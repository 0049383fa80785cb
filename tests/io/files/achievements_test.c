#include "tests/io/files/title_support.h"

SANDBOXED_SUITE(achievements_file);

/* Makes a catalog whose second entry has these members, on its third line. */
static const char *catalog_with(const char *members)
{
    static char text[8192];
    (void)snprintf(text, sizeof text, "[{\"key\": \"dawn\", \"score\": 0},\n{\n%s}]", members);
    return text;
}

static void expect_member_refused(const char *member, const char *cause)
{
    char members[1200];
    (void)snprintf(members, sizeof members, "\"key\": \"dusk\", \"score\": 5, %s", member);
    expect_invalid(CATALOG, catalog_with(members), cause);
    expect_title_error(PLAYLOG_INVALID_TITLE, CATALOG ", line 3, entry 2");
}

Test(achievements_file, every_member_reaches_the_definition)
{
    struct title_files files = title_with(
        CATALOG, "[{\"key\": \"Long_haul-2.0\", \"score\": 1000, \"name\": \"Long Haul\","
                 " \"description\": \"Far.\", \"howToEarn\": \"Drive.\", \"display\": false,"
                 " \"picture\": \"art/haul.PNG\", \"stat\": \"metres\","
                 " \"threshold\": 9007199254740993, \"notes\": [null]}]");
    cr_assert(files.has_catalog && files.catalog.count == 1);
    struct achievement_definition_event it = part_at(&files.catalog, 0).achievement_definition;
    expect_span(it.key, "Long_haul-2.0");
    expect_span(it.name, "Long Haul");
    expect_span(it.description, "Far.");
    expect_span(it.how_to_earn, "Drive.");
    expect_span(it.picture, "art/haul.PNG");
    expect_span(it.stat, "metres");
    cr_expect(it.hidden);
    cr_expect_eq(it.score, 1000);
    cr_expect_eq(it.threshold.whole, INT64_C(9007199254740993));
    title_files_free(&files);
}

Test(achievements_file, a_key_and_a_score_are_enough)
{
    struct title_files files = title_with(CATALOG, "[{\"key\": \"dawn\", \"score\": 2.0e1}]");
    struct event expected = {
        .type = EVENT_achievement_definition,
        .achievement_definition = {.key = span_of("dawn"), .score = 20},
    };
    struct event part = part_at(&files.catalog, 0);
    cr_expect(event_equal(&part, &expected));
    title_files_free(&files);
}

Test(achievements_file, translations_follow_their_definition_in_byte_order)
{
    struct title_files files = title_with(
        CATALOG,
        "[{\"key\": \"dawn\", \"score\": 1, \"translations\": {"
        "\"pt-BR\": {\"description\": \"Cedo.\", \"howToEarn\": \"Acorde.\"},"
        "\"cs\": {\"name\": \"Úsvit\", \"notes\": 1}}}, {\"key\": \"Dawn\", \"score\": 1}]");
    cr_assert_eq(files.catalog.count, 4);
    struct achievement_translation_event czech = part_at(&files.catalog, 1).achievement_translation;
    expect_span(czech.language, "cs");
    expect_span(czech.name, "Úsvit");
    struct achievement_translation_event other = part_at(&files.catalog, 2).achievement_translation;
    expect_span(other.language, "pt-BR");
    expect_span(other.description, "Cedo.");
    expect_span(other.how_to_earn, "Acorde.");
    cr_expect_eq(part_at(&files.catalog, 3).type, EVENT_achievement_definition);
    title_files_free(&files);
}

Test(achievements_file, keys_and_scores_are_checked)
{
    static const char *const cases[][2] = {
        {"\"score\": 1", "line 2, entry 2: the required member \"key\" is missing"},
        {"\"key\": \"dusk\"", "entry 2 (\"dusk\"): the required member \"score\" is missing"},
        {"\"KEY\": \"dusk\"", "line 3, entry 2: \"KEY\" differs from \"key\" only in case"},
        {"\"key\": \"dawn\", \"score\": 1", "line 3, entry 2 (\"dawn\"): entry 1 has the same key"},
        {"\"key\": \"\", \"score\": 1", "\"key\" must be 1 to 1024 bytes"},
        {"\"key\": \"dusk\\u0000\", \"score\": 1", "\"key\" must be 1 to 1024 bytes"},
        {"\"key\": 7, \"score\": 1", "\"key\" must be a string, not 7"},
        {"\"key\": \"dusk\", \"score\": \"10\"", "\"score\" is in quotes (\"10\")"},
        {"\"key\": \"dusk\", \"score\": 1001", "from 0 to 1000, not 1001"},
        {"\"key\": \"dusk\", \"score\": -1", "from 0 to 1000, not -1"},
        {"\"key\": \"dusk\", \"score\": 2.5", "a whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_invalid(CATALOG, catalog_with(cases[i][0]), cases[i][1]);
}

Test(achievements_file, optional_members_are_checked)
{
    expect_member_refused("\"name\": null", "\"name\" must be a string, not null");
    expect_member_refused("\"display\": 1", "\"display\" must be true or false, not 1");
    expect_member_refused("\"display\": \"false\"", "\"display\" is in quotes");
    expect_member_refused("\"howtoearn\": \"\"", "write \"howToEarn\"");
    expect_member_refused("\"Score\": 5", "only in case");
    expect_member_refused("\"how_to_earn\": \"\"", "a slip for \"howToEarn\"");
    expect_member_refused("\"stats\": \"laps\", \"treshold\": 5", "a slip for \"threshold\"");
    expect_member_refused("\"picture\": \"../a.png\"", "\"picture\" must be a relative path");
}

Test(achievements_file, a_rule_needs_a_stat_and_an_exact_threshold)
{
    expect_member_refused("\"stat\": \"laps\"", "\"stat\" needs a \"threshold\"");
    expect_member_refused("\"threshold\": 3", "\"threshold\" needs a \"stat\"");
    expect_member_refused("\"stat\": \"\", \"threshold\": 3", "\"stat\" must be 1 to 1024 bytes");
    expect_member_refused("\"stat\": \"a\", \"threshold\": 9223372036854775808", "64 bits");
    expect_member_refused("\"stat\": \"a\", \"threshold\": 0.0000000001", "9 decimals at most");
    expect_member_refused("\"stat\": \"a\", \"threshold\": \"0.5\"", "without quotes");
}

Test(achievements_file, translations_are_checked)
{
    expect_member_refused("\"translations\": []", "must be an object");
    expect_member_refused("\"translations\": {\"cs\": \"Soumrak\"}", "expected an object");
    expect_member_refused("\"translations\": {\"pt_BR\": {}}", "not a language tag");
    expect_member_refused("\"translations\": {\"\": {}}", "not a language tag");
    expect_member_refused("\"translations\": {\"abcdefgh-abcdefgh-abcdefgh-abcdefgh1\": {}}",
                          "not a language tag");
    expect_member_refused("\"translations\": {\"cs\": {}, \"de\": {}, \"CS\": {}}",
                          "same language");
    expect_member_refused("\"translations\": {\"cs\": {\"Name\": \"\"}}", "only in case");
    expect_member_refused("\"translations\": {\"cs\": {\"name\": 1}}", "must be a string");
}

Test(achievements_file, texts_are_limited_in_bytes)
{
    static const struct {
        const char *name;
        int size_max;
    } limits[] = {{"name", 4096}, {"description", 4096}, {"howToEarn", 4096}, {"picture", 256}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        for (int excess = 0; excess <= 1; excess++) {
            char members[4200];
            int padding = limits[i].size_max + excess - (int)strlen("ž.png");
            (void)snprintf(members, sizeof members,
                           "\"key\": \"dusk\", \"score\": 1, \"%s\": \"%0*dž.png\"", limits[i].name,
                           padding, 0);
            if (excess) {
                expect_invalid(CATALOG, catalog_with(members), " bytes ");
            } else {
                expect_accepted(CATALOG, catalog_with(members));
            }
        }
    }
}

Test(achievements_file, it_holds_up_to_1024_entries)
{
    expect_entry_limit(CATALOG, ",\"score\":1000", 1024);
}

static struct title_files title_with_member(const char *member)
{
    char members[256];
    (void)snprintf(members, sizeof members, "\"key\": \"dusk\", \"score\": 5, %s", member);
    return title_with(CATALOG, catalog_with(members));
}

Test(achievements_file, hidden_keeps_the_secret_however_it_is_written)
{
    static const struct {
        const char *member;
        bool is_hidden;
        uint32_t objections;
    } cases[] = {
        {"\"hidden\": true", true, 0},
        {"\"hidden\": 1", true, 0},
        {"\"hidden\": \"1\"", true, 0},
        {"\"hidden\": false", false, 0},
        {"\"hidden\": \"0\"", false, 0},
        {"\"hidden\": true, \"display\": false", true, 0},
        {"\"hidden\": \"yes\"", true, 1},
        {"\"hidden\": true, \"display\": true", true, 1},
        {"\"hidden\": false, \"display\": false", true, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct title_files files = title_with_member(cases[i].member);
        bool is_hidden = part_at(&files.catalog, 1).achievement_definition.hidden;
        cr_expect_eq(is_hidden, cases[i].is_hidden, "%s", cases[i].member);
        cr_expect_eq(remarks_count(&files.objections), cases[i].objections, "%s", cases[i].member);
        title_files_free(&files);
    }
}

Test(achievements_file, what_was_plainly_meant_and_is_not_read_draws_an_objection)
{
    static const char *const cases[][2] = {
        {"\"name\": \"DUSK\", \"displayName\": \"Dusk\"",
         "\"displayName\" is not read; use \"name\""},
        {"\"icon_gray\": \"a.jpg\"", "use \"picture\""},
        {"\"is-secret\": true", "use \"hidden\""},
        {"\"name\": \"Dusk\\u0000\"", "\"name\" has a NUL"},
        {"\"hiden\": true", "use \"hidden\""},
        {"\"nmae\": \"Dusk\"", "use \"name\""},
        {"\"translations\": {\"cs\": {\"desc\": \"\"}}", "use \"description\""},
        {"\"translations\": {\"cs\": {\"picture\": \"a.png\"}}", "belongs to the achievement"},
        {"\"translations\": {\"schinese\": {}}", "write \"zh-Hans\" (\"dusk\")"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct title_files files = title_with_member(cases[i][0]);
        cr_assert_eq(remarks_count(&files.objections), 1, "%s", cases[i][0]);
        playlog_error objection = remarks_get(&files.objections, 0, PLAYLOG_INVALID_TITLE);
        assert_contains(objection.message, cases[i][1]);
        title_files_free(&files);
    }
    struct title_files files = title_with_member("\"state\": 1, \"\": 2, \"_icon\": 3, \"//\": 4");
    cr_expect(remarks_count(&files.objections) == 0 && remarks_count(&files.ignored) == 2);
    title_files_free(&files);
}

Test(achievements_file, a_list_of_steams_is_pointed_to_the_import)
{
    expect_invalid(CATALOG, "[{\"name\": \"A\", \"displayName\": \"B\"}]", "import steam");
    expect_invalid(CATALOG, "{\"game\": {\"availableGameStats\": {}}}", "import steam");
}
