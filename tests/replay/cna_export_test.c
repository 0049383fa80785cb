/* What an export writes, and that an import reads it back. */
#include "engine/client/client.h"
#include "engine/cna/export.h"
#include "events/util/calendar.h"
#include "io/files/roster.h"
#include "tests/replay/cna_fixture.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <utime.h>

#define OUT_AWARDS "out/GamerServices/achievements/"
#define OUT_BOARDS "out/GamerServices/leaderboards/"

SANDBOXED_SUITE(cna_export);

static playlog_error error;

static playlog_ticks a_tick_ahead(playlog_ticks utc, void *user)
{
    (void)user;
    return utc + 1;
}

static playlog_result export_to(playlog_client *client, const char *directory)
{
    struct cna_export_options options = {
        .directory = directory,
        .roster_file = playlog_get_info(client)->roster_file,
        .today = day_of(client->session.now),
        .to_local = a_tick_ahead,
    };
    struct cna_export_totals totals;
    return cna_export(&client->session.stored, &options, &totals, &error);
}

Test(cna_export, files_in_cnas_style_come_back_byte_for_byte)
{
    const char *awards = "{'achievements':[{'earnedTicks':640000000000000001,'key':'z'},"
                         "{'earnedTicks':0,'key':'a'}]}";
    const char *rows =
        "{'entries':[{'columns':[],'gamertag':'Zo\u00eb','rating':-9223372036854775808},"
        "{'columns':[{'key':'a','type':'int32','value':-3},"
        "{'key':'b','type':'int64','value':9007199254740993},"
        "{'key':'c','type':'single','value':0.30000001192092896},"
        "{'key':'d','type':'double','value':2.0},{'key':'e','type':'string','value':'\u00f8\\n'},"
        "{'key':'f','type':'dateTime','value':5},{'key':'g','type':'timeSpan','value':-5},"
        "{'key':'h','type':'outcome','value':2},{'key':'i','type':'stream','value':'00fe'}],"
        "'gamertag':'Ash','rating':9223372036854775807},"
        "{'columns':[],'gamertag':'Yew','rating':9007199254740993}]}";
    write_json(AWARDS "Zo__.json", awards);
    write_json(BOARDS "high_tide_-4.json", rows);
    playlog_client *client = open_skiff("store");
    cr_assert_eq(import_from(client, "cna")->problem_count, 0);
    assert_ok(export_to(client, "out"));
    expect_json_file(OUT_AWARDS "Zo__.json", awards);
    expect_json_file(OUT_BOARDS "high_tide_-4.json", rows);
    assert_ok(playlog_close(client));
}

Test(cna_export, only_the_current_season_is_written_and_recent_rows_are_unstamped)
{
    declare_boards("[{'key':'BestScoreRecent','season':'monthly'}]");
    write_json(BOARDS "BestScoreRecent_0.json", ONE_ROW);
    write_json(BOARDS "BestScoreRecent_1.json", ONE_ROW);
    cr_assert_eq(utime(BOARDS "BestScoreRecent_1.json", &(struct utimbuf){0}), 0);
    playlog_client *client = open_skiff("store");
    expect_counts(import_from(client, "cna")->ratings, 2, 0, 0);
    assert_ok(export_to(client, "out"));
    expect_json_file(OUT_BOARDS "BestScoreRecent_0.json",
                     "{'entries':[{'columns':[],'gamertag':'Ash','rating':1}]}");
    cr_expect_eq(file_status(OUT_BOARDS "BestScoreRecent_1.json").kind, FILE_MISSING);
    assert_ok(playlog_close(client));
}

Test(cna_export, profiles_are_added_to_those_that_are_there)
{
    write_json("store/profiles.json", "{'version':1,'profiles':[{'gamertag':'Ash'}]}");
    write_json("out/profiles.json", "{'version':1,'profiles':[{'gamertag':'Yew'}]}");
    playlog_client *client = open_skiff("store");
    assert_ok(export_to(client, "out"));
    struct roster roster;
    assert_ok(roster_read("out/profiles.json", &roster, &error));
    cr_expect_eq(roster.count, 2);
    cr_expect_str_eq(roster.profiles[1].gamertag, "Ash");
    assert_ok(playlog_close(client));
}

Test(cna_export, an_existing_file_stops_it_before_anything_is_written)
{
    write_json("cna/profiles.json", "{'version':1,'profiles':[{'gamertag':'Ash'}]}");
    write_json(AWARDS "Ash.json", ONE_AWARD);
    write_json(BOARDS "tide_0.json", ONE_ROW);
    write_text(OUT_BOARDS "tide_0.json", "theirs");
    playlog_client *client = open_skiff("store");
    import_from(client, "cna");
    assert_result(export_to(client, "out"), PLAYLOG_INVALID_OPERATION);
    assert_contains(error.message, "tide_0.json exists");
    expect_json_file(OUT_BOARDS "tide_0.json", "theirs");
    cr_expect_eq(file_status(OUT_AWARDS).kind, FILE_MISSING);
    cr_expect_eq(file_status("out/profiles.json").kind, FILE_MISSING);
    assert_ok(playlog_close(client));
}

static playlog_result export_boards_named(const char *first, const char *second)
{
    playlog_client *client = open_skiff("store");
    playlog_gamer ash = 0;
    assert_ok(playlog_sign_in(client, 0, "Ash", &ash));
    assert_ok(playlog_rate(client, ash, &(playlog_rating){.board = first}));
    assert_ok(playlog_rate(client, ash, &(playlog_rating){.board = second}));
    playlog_result result = export_to(client, "out");
    assert_ok(playlog_close(client));
    return result;
}

Test(cna_export, two_names_for_one_file_are_refused)
{
    assert_result(export_boards_named("a b", "a/b"), PLAYLOG_INVALID_OPERATION);
    assert_contains(error.message, "both \"a b\" and \"a/b\"");
    cr_expect_eq(file_status("out").kind, FILE_MISSING);
}

Test(cna_export, names_that_differ_in_case_are_refused_where_they_share_a_file)
{
    assert_result(export_boards_named("Lap", "lap"),
                  SYSTEM_IS_WINDOWS ? PLAYLOG_INVALID_OPERATION : PLAYLOG_OK);
    cr_expect_eq(file_status(OUT_BOARDS "Lap_0.json").kind,
                 SYSTEM_IS_WINDOWS ? FILE_MISSING : FILE_REGULAR);
}

Test(cna_export, a_name_too_long_for_a_file_is_refused)
{
    char key[300] = {0};
    memset(key, 'k', sizeof key - 1);
    assert_result(export_boards_named("tide", key), PLAYLOG_LIMIT_EXCEEDED);
    cr_expect_eq(file_status("out").kind, FILE_MISSING);
}

static const char *const gamertags[] = {"Ash", "Ash Oar", "Yew 2", "Elm", "Oak", "Fir", "Box"};
static const char *const board_keys[] = {"tide", "Long Haul", "low_water", "BestTimeRecent"};

static void play_at_random(playlog_client *client, uint64_t *seed)
{
    static const int64_t ratings[] = {INT64_MIN, 0, 0, 1, 1, 9007199254740993, INT64_MAX};
    playlog_gamer gamer = 0;
    const char *gamertag = gamertags[random_below(seed, COUNT_OF(gamertags))];
    assert_ok(playlog_sign_in(client, 0, gamertag, &gamer));
    const char key[] = {(char)('a' + random_below(seed, 6)), '\0'};
    assert_ok(playlog_begin_award(client, gamer, key, NULL, NULL, NULL));

    playlog_column columns[] = {
        {.name = "whole", .type = PLAYLOG_COLUMN_INT64},
        {.name = "real", .type = PLAYLOG_COLUMN_DOUBLE},
        {.name = "bytes", .type = PLAYLOG_COLUMN_STREAM, .data = (const char *)seed, .size = 8},
    };
    columns[0].integer = (int64_t)next_random(seed);
    columns[1].real = (double)next_random(seed) / 1e17;
    playlog_rating rating = {.columns = columns};
    rating.board = board_keys[random_below(seed, COUNT_OF(board_keys))];
    rating.rating = ratings[random_below(seed, COUNT_OF(ratings))];
    rating.column_count = random_below(seed, COUNT_OF(columns) + 1);
    assert_ok(playlog_begin_rate(client, gamer, &rating, NULL, NULL, NULL));
    assert_ok(playlog_sign_out(client, gamer));
}

static void expect_same_board(playlog_client *ours, playlog_client *theirs, const char *key)
{
    char *rows = strdup(rows_of(ours, key, 0));
    cr_expect_str_eq(rows_of(theirs, key, 0), rows);
    for (size_t i = 0; i < COUNT_OF(gamertags); i++) {
        char row_start[PLAYLOG_PROFILE_NAME_MAX + 2];
        (void)snprintf(row_start, sizeof row_start, "%s=", gamertags[i]);
        if (!strstr(rows, row_start)) continue;
        char *columns = strdup(columns_of(ours, key, gamertags[i]));
        cr_expect_str_eq(columns_of(theirs, key, gamertags[i]), columns);
        free(columns);
    }
    free(rows);
}

/* The copy's times are a tick ahead, as the export's zone is. */
static void expect_same_awards(const struct session *ours, const struct session *theirs,
                               struct span gamertag)
{
    const struct awards *original = &ours->stored.awards;
    const struct awards *copy = &theirs->stored.awards;
    uint32_t left = awards_latest(original, session_gamer(ours, gamertag));
    uint32_t right = awards_latest(copy, session_gamer(theirs, gamertag));
    while (left != NO_ITEM && right != NO_ITEM) {
        cr_expect(span_equal(keyed_index_key(&original->keyed_index, left),
                             keyed_index_key(&copy->keyed_index, right)));
        cr_expect_eq(original->all.items[left].earned + 1, copy->all.items[right].earned);
        left = original->all.items[left].earlier;
        right = copy->all.items[right].earlier;
    }
    cr_expect_eq(left, right);
}

Test(cna_export, random_play_survives_the_round_trip)
{
    declare_boards("[{'key':'Long Haul','direction':'ascending','keep':'best'}]");
    for (uint64_t first_seed = 1; first_seed <= 12; first_seed++) {
        playlog_client *ours = open_skiff("round/ours");
        uint64_t seed = first_seed;
        for (int step = 0; step < 60; step++)
            play_at_random(ours, &seed);
        assert_ok(playlog_flush(ours));
        assert_ok(export_to(ours, "round/cna"));

        playlog_client *theirs = open_skiff("round/theirs");
        cr_assert_eq(import_from(theirs, "round/cna")->problem_count, 0, "seed %" PRIu64,
                     first_seed);
        for (size_t i = 0; i < COUNT_OF(board_keys); i++)
            expect_same_board(ours, theirs, board_keys[i]);
        for (size_t i = 0; i < COUNT_OF(gamertags); i++)
            expect_same_awards(&ours->session, &theirs->session, span_of(gamertags[i]));
        assert_ok(playlog_close(ours));
        assert_ok(playlog_close(theirs));
        directory_remove_tree("round");
    }
}
