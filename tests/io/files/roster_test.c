#include "io/files/roster.h"
#include "io/thread.h"
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

SANDBOXED_SUITE(roster_file);

#define ROSTER "data/cna/profiles.json"
#define ROSTER_OF(profiles) "{\"version\": 1, \"profiles\": [" profiles "]}"

enum {
    ROSTER_SIZE_MAX = 262144
};

static playlog_error error;

static struct roster stored_roster(void)
{
    struct roster roster;
    cr_assert_eq(roster_read(ROSTER, &roster, &error), PLAYLOG_OK, "%s", error.message);
    return roster;
}

static void expect_content(const char *expected)
{
    char *text = read_text(ROSTER);
    cr_expect_str_eq(text, expected);
    free(text);
}

/* Writes profiles named P1, P2 and so on. */
static void write_numbered(const char *path, int count)
{
    char text[2048] = "{\"version\": 1, \"profiles\": [null";
    size_t size = strlen(text);
    for (int i = 1; i <= count; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, ",{\"gamertag\": \"P%d\"}", i);
    (void)snprintf(text + size, sizeof text - size, "]}");
    write_text(path, text);
}

static playlog_result roster_add(const char *path, const char *gamertag, playlog_error *failure)
{
    struct profile profile = profile_named(span_of(gamertag));
    return roster_save(path, &profile, 0, failure);
}

Test(roster_file, a_missing_file_is_an_empty_roster)
{
    cr_expect_eq(stored_roster().count, 0);
    cr_expect_eq(file_status("data").kind, FILE_MISSING);
}

Test(roster_file, invalid_and_repeated_names_are_skipped)
{
    write_text(ROSTER, "\xef\xbb\xbf" ROSTER_OF(
                           "{\"gamertag\": \"Wren Ash\", \"autoSignIn\": true}, 7, {},"
                           "{\"gamertag\": \"WREN ASH\"}, {\"gamertag\": \"9lives\"},"
                           "{\"gamertag\": \"Bo\\u0000\"}, {\"gamertag\": \"Two  gaps\"},"
                           "{\"gamertag\": \"Ivo\", \"autoSignIn\": \"true\"}"));
    struct roster roster = stored_roster();
    cr_assert_eq(roster.count, 2);
    cr_expect_str_eq(roster.profiles[0].gamertag, "Wren Ash");
    cr_expect(roster.profiles[0].auto_sign_in);
    cr_expect_str_eq(roster.profiles[1].gamertag, "Ivo");
    cr_expect_not(roster.profiles[1].auto_sign_in);
}

Test(roster_file, only_the_first_32_profiles_count)
{
    write_numbered(ROSTER, 40);
    struct roster roster = stored_roster();
    cr_assert_eq(roster.count, 32);
    cr_expect_str_eq(roster.profiles[31].gamertag, "P32");
}

Test(roster_file, game_defaults_are_read)
{
    write_text(ROSTER, ROSTER_OF("{\"gamertag\": \"Ivo\", \"gameDefaults\": {"
                                 "\"gameDifficulty\": \"Hard\", \"racingCameraAngle\": \"Front\","
                                 "\"controllerSensitivity\": \"High\", \"autoAim\": true,"
                                 "\"primaryColor\": \"#A0b1C2\", \"secondaryColor\": \"#000000\","
                                 "\"autoCenter\": true, \"moveWithRightThumbStick\": true,"
                                 "\"invertYAxis\": true, \"manualTransmission\": true,"
                                 "\"accelerateWithButtons\": true, \"brakeWithButtons\": true}}"));
    playlog_game_defaults defaults = stored_roster().profiles[0].defaults;
    cr_expect_eq(defaults.difficulty, PLAYLOG_DIFFICULTY_HARD);
    cr_expect_eq(defaults.sensitivity, PLAYLOG_SENSITIVITY_HIGH);
    cr_expect_eq(defaults.camera, PLAYLOG_CAMERA_FRONT);
    cr_expect_eq(defaults.primary_color, 0xffa0b1c2);
    cr_expect_eq(defaults.secondary_color, 0xff000000);
    cr_expect_eq(defaults.switches, 0x7f);
}

Test(roster_file, each_invalid_default_falls_back_alone)
{
    write_text(ROSTER, ROSTER_OF("{\"gamertag\": \"Ivo\", \"gameDefaults\": {"
                                 "\"gameDifficulty\": \"hard\", \"racingCameraAngle\": 2,"
                                 "\"primaryColor\": \"#0x1234\", \"secondaryColor\": \"\","
                                 "\"autoAim\": 1, \"invertYAxis\": true}}"));
    playlog_game_defaults expected = {.switches = PLAYLOG_INVERT_Y_AXIS};
    playlog_game_defaults defaults = stored_roster().profiles[0].defaults;
    cr_expect_arr_eq(&defaults, &expected, sizeof expected);
}

static void expect_objection(const char *content, const char *part)
{
    write_text(ROSTER, content);
    struct roster roster;
    struct remarks objections = {0};
    assert_ok(roster_review(ROSTER, &roster, &objections, &error));
    cr_assert_eq(remarks_count(&objections), part != NULL, "%s", content);
    if (part) error = remarks_get(&objections, 0, PLAYLOG_OK);
    if (part) assert_contains(error.message, part);
    remarks_free(&objections);
}

#define IVO_WITH(members) ROSTER_OF("{\"gamertag\": \"Ivo\", " members "}")

Test(roster_file, what_was_plainly_meant_and_is_not_read_draws_an_objection)
{
    expect_objection(
        IVO_WITH("\"autoSignIn\": \"true\""), ROSTER
        ", line 1: \"autoSignIn\" is not read; it must be true or false, without quotes (\"Ivo\")");
    expect_objection(IVO_WITH("\"autosignin\": true"), "write \"autoSignIn\" in the profile");
    expect_objection(IVO_WITH("\"difficulty\": \"Hard\""), "\"gameDifficulty\" in gameDefaults");
    expect_objection(IVO_WITH("\"name\": \"Ivo Ash\""), "write \"displayName\"");
    expect_objection(IVO_WITH("\"gameDefault\": {}"), "write \"gameDefaults\"");
    expect_objection(IVO_WITH("\"guide\": []"), "must be an object");
    expect_objection(IVO_WITH("\"guide\": {\"autoAim\": true}"), "\"autoAim\" in gameDefaults");
    expect_objection(IVO_WITH("\"guide\": {\"volume\": 3}"), "no such setting in guide");
    expect_objection(IVO_WITH("\"gameDefaults\": {\"gameDifficulty\": \"hard\"}"),
                     "\"Easy\", \"Normal\" or \"Hard\"");
    expect_objection(IVO_WITH("\"gameDefaults\": {\"primaryColor\": \"red\"}"), "# and 6 hex");
    expect_objection(ROSTER_OF("{\"name\": \"Ivo\"}"), "it needs a \"gamertag\"");
    expect_objection(ROSTER_OF("{\"gamertag\": \"Ivo\"}, {\"gamertag\": \"IVO\"}"),
                     "an earlier one");
    expect_objection("{\"version\": 1, \"profiles\": [], \"autoSignIn\": \"Ivo\"}",
                     "belongs in one");
    expect_objection(
        IVO_WITH("\"avatar\": \"00\", \"autoSignIn\": true, \"guide\": {\"silent\": true},"
                 "\"gameDefaults\": {\"primaryColor\": null, \"secondaryColor\": \"#000000\"}"),
        NULL);
}

Test(roster_file, the_first_profile_creates_a_private_directory)
{
    assert_ok(roster_add(ROSTER, "Ivo", &error));
    expect_content("{\n"
                   " \"profiles\": [\n"
                   "  {\n"
                   "   \"autoSignIn\": false,\n"
                   "   \"gamertag\": \"Ivo\"\n"
                   "  }\n"
                   " ],\n"
                   " \"version\": 1\n"
                   "}\n");
#ifndef _WIN32
    struct stat status;
    cr_assert_eq(stat("data/cna", &status), 0);
    cr_expect_eq(status.st_mode & 0777, 0700);
#endif
    cr_expect_eq(file_status(ROSTER ".lock").kind, FILE_REGULAR);
}

Test(roster_file, adding_keeps_all_that_is_not_understood)
{
    write_text(ROSTER, "{\"zoom\": 1.50, \"version\": 1, \"profiles\": [{\"gamertag\": \"!\","
                       " \"extra\": {\"b\": 18446744073709551617, \"a\": \"ž\\u0000\"}}]}");
    assert_ok(roster_add(ROSTER, "Ivo", &error));
    expect_content("{\n"
                   " \"profiles\": [\n"
                   "  {\n"
                   "   \"extra\": {\n"
                   "    \"a\": \"ž\\u0000\",\n"
                   "    \"b\": 18446744073709551617\n"
                   "   },\n"
                   "   \"gamertag\": \"!\"\n"
                   "  },\n"
                   "  {\n"
                   "   \"autoSignIn\": false,\n"
                   "   \"gamertag\": \"Ivo\"\n"
                   "  }\n"
                   " ],\n"
                   " \"version\": 1,\n"
                   " \"zoom\": 1.50\n"
                   "}\n");
}

Test(roster_file, adding_a_known_or_invalid_name_writes_nothing)
{
    const char *text = ROSTER_OF("{\"gamertag\": \"Ivo\"}");
    write_text(ROSTER, text);
    assert_ok(roster_add(ROSTER, "IVO", &error));
    assert_result(roster_add(ROSTER, "Ivo\"", &error), PLAYLOG_INVALID_GAMERTAG);
    expect_content(text);
    assert_result(roster_add("", "Ivo", &error), PLAYLOG_STORAGE);
}

static void expect_damaged(const char *text, const char *cause)
{
    write_text(ROSTER, text);
    struct roster roster = {.count = 1};
    assert_result(roster_read(ROSTER, &roster, &error), PLAYLOG_DAMAGED);
    cr_expect_eq(roster.count, 0);
    assert_result(roster_add(ROSTER, "Ivo", &error), PLAYLOG_DAMAGED);
    assert_contains(error.message, ROSTER);
    assert_contains(error.message, cause);
    expect_content(text);
}

Test(roster_file, an_unreadable_file_is_never_overwritten)
{
    expect_damaged("", "empty");
    expect_damaged(ROSTER_OF("{\"gamertag\": \"Wren\"},"), "trailing comma");
    expect_damaged("{\"version\": \"1\", \"profiles\": []}", "in quotes");
    expect_damaged("[]", "\"version\": 1");
    expect_damaged("{\"version\": 2, \"profiles\": []}", "\"version\": 1");
    expect_damaged("{\"version\": 1, \"profiles\": {}}", "\"profiles\" array");

    static char huge[ROSTER_SIZE_MAX + 2];
    (void)snprintf(huge, sizeof huge, "%*s", ROSTER_SIZE_MAX + 1, ROSTER_OF(""));
    expect_damaged(huge, "the limit is 262144");
}

Test(roster_file, it_is_never_written_past_its_size_limit)
{
    static char text[ROSTER_SIZE_MAX];
    (void)snprintf(text, sizeof text, ROSTER_OF("\"%*s\""), ROSTER_SIZE_MAX - 50, "");
    write_text(ROSTER, text);
    assert_result(roster_add(ROSTER, "Ivo", &error), PLAYLOG_LIMIT_EXCEEDED);
    expect_content(text);
}

Test(roster_file, a_full_roster_refuses_only_new_names)
{
    write_numbered(ROSTER, 32);
    assert_ok(roster_add(ROSTER, "p32", &error));
    assert_result(roster_add(ROSTER, "Ivo", &error), PLAYLOG_LIMIT_EXCEEDED);
    assert_contains(error.message, "no room for \"Ivo\"");
}

Test(roster_file, merging_copies_whole_profiles_once)
{
    write_text(ROSTER, ROSTER_OF("{\"gamertag\": \"Ivo\"}"));
    write_text("other.json", ROSTER_OF("{\"gamertag\": \"IVO\", \"autoSignIn\": true}, {},"
                                       "{\"gamertag\": \"Wren\", \"avatar\": \"c0ffee\"}"));
    uint32_t added = 0;
    assert_ok(roster_merge(ROSTER, "other.json", &added, &error));
    cr_expect_eq(added, 1);
    assert_ok(roster_merge(ROSTER, "other.json", &added, &error));
    cr_expect_eq(added, 0);
    expect_content("{\n"
                   " \"profiles\": [\n"
                   "  {\n"
                   "   \"gamertag\": \"Ivo\"\n"
                   "  },\n"
                   "  {\n"
                   "   \"avatar\": \"c0ffee\",\n"
                   "   \"gamertag\": \"Wren\"\n"
                   "  }\n"
                   " ],\n"
                   " \"version\": 1\n"
                   "}\n");
    cr_expect_eq(file_status("other.json.lock").kind, FILE_MISSING);
}

Test(roster_file, merging_nothing_creates_nothing)
{
    uint32_t added = 1;
    assert_ok(roster_merge(ROSTER, "other.json", &added, &error));
    cr_expect_eq(added, 0);
    write_text("other.json", "{");
    assert_result(roster_merge(ROSTER, "other.json", &added, &error), PLAYLOG_DAMAGED);
    assert_contains(error.message, "other.json");
    cr_expect_eq(file_status("data").kind, FILE_MISSING);
}

Test(roster_file, merging_adds_those_that_fit)
{
    write_text(ROSTER, ROSTER_OF("{\"gamertag\": \"Ivo\"}"));
    write_numbered("other.json", 32);
    uint32_t added = 0;
    assert_result(roster_merge(ROSTER, "other.json", &added, &error), PLAYLOG_LIMIT_EXCEEDED);
    assert_contains(error.message, "no room for \"P32\"");
    cr_expect_eq(added, 31);
    cr_expect_eq(stored_roster().count, 32);
}

static void *add_eight_profiles(void *initial)
{
    for (int i = 0; i < 8; i++) {
        const char name[] = {*(const char *)initial, (char)('0' + i), '\0'};
        playlog_error own_error;
        roster_add(ROSTER, name, &own_error);
    }
    return NULL;
}

Test(roster_file, racing_writers_lose_no_profile)
{
    char initials[] = {'A', 'B', 'C', 'D'};
    struct thread threads[COUNT_OF(initials)];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_ok(thread_start(&threads[i], add_eight_profiles, &initials[i], &error));
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        thread_join(&threads[i]);
    cr_expect_eq(stored_roster().count, 32);
}
