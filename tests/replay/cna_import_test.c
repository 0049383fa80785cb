/* What an import does to a store. */
#include "tests/history/store.h"
#include "tests/replay/cna_fixture.h"
#include "tests/support/values.h"

#include <stdio.h>
#include <stdlib.h>

SANDBOXED_SUITE(cna_import);

Test(cna_import, with_no_saves_it_succeeds_and_adds_nothing)
{
    playlog_client *client = open_skiff(NULL);
    playlog_cna_report *report = NULL;
    assert_ok(playlog_import_cna(client, NULL, &report));
    cr_expect_eq(report->files_read, 0);
    cr_expect_eq(report->problem_count, 0);
    expect_counts(report->awards, 0, 0, 0);
    playlog_free(report);
    assert_ok(playlog_close(client));
}

Test(cna_import, the_default_source_is_the_apps_root_wherever_the_store_is)
{
    write_json(".local/share/skiff/GamerServices/achievements/Ash.json", ONE_AWARD);
    write_json("other/GamerServices/achievements/Birch.json", ONE_AWARD);
    const char *stores[] = {NULL, "other/store"};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        playlog_client *client = open_skiff(stores[i]);
        assert_ok(playlog_import_cna(client, NULL, NULL));
        cr_expect_str_eq(awards_of(client), "Ash/moored@7 ");
        assert_ok(playlog_close(client));
    }
}

Test(cna_import, unusable_arguments_are_refused)
{
    playlog_options nameless = PLAYLOG_OPTIONS(NULL);
    nameless.store_directory = "store";
    playlog_client *client = NULL;
    assert_ok(playlog_open(&nameless, &client, NULL));
    assert_result(playlog_import_cna(NULL, NULL, NULL), PLAYLOG_INVALID_ARGUMENT);
    assert_result(playlog_import_cna(client, NULL, NULL), PLAYLOG_INVALID_ARGUMENT);
    assert_contains(playlog_last_error(client)->message, "no app name");

    playlog_cna_options options = {.directory = "cna"};
    assert_result(playlog_import_cna(client, &options, NULL), PLAYLOG_INVALID_ARGUMENT);
    options = (playlog_cna_options){.size = sizeof options, .directory = ""};
    assert_result(playlog_import_cna(client, &options, NULL), PLAYLOG_INVALID_ARGUMENT);
    assert_ok(playlog_close(client));
}

Test(cna_import, a_second_run_adds_nothing_and_the_source_stays_as_it_was)
{
    write_json(AWARDS "Ash.json", ONE_AWARD);
    write_json(BOARDS "tide_0.json", ONE_ROW);
    playlog_client *client = open_skiff("store");
    expect_counts(import_from(client, "cna")->awards, 1, 0, 0);
    assert_ok(playlog_close(client));

    client = open_skiff("store");
    const playlog_cna_report *report = import_from(client, "cna");
    expect_counts(report->awards, 0, 1, 0);
    expect_counts(report->ratings, 0, 1, 0);
    assert_ok(playlog_close(client));

    expect_json_file(AWARDS "Ash.json", ONE_AWARD);
    expect_json_file(BOARDS "tide_0.json", ONE_ROW);
    struct listing listing;
    playlog_error error;
    assert_ok(directory_list(AWARDS, &listing, &error));
    cr_expect_eq(listing.names.count, 1);
    listing_free(&listing);
}

Test(cna_import, progress_stays_even_while_it_is_in_flight)
{
    declare_boards("[{'key':'best','keep':'best'},{'key':'sum','keep':'sum'}]");
    write_json(AWARDS "Ash.json", ONE_AWARD);
    write_json(BOARDS "latest_0.json", "{'entries':[{'gamertag':'Ash','rating':90}]}");
    write_json(BOARDS "sum_0.json", "{'entries':[{'gamertag':'Ash','rating':90}]}");
    write_json(BOARDS "best_0.json", "{'entries':[{'gamertag':'Ash','rating':90}]}");
    write_json(BOARDS "best_1.json", ONE_ROW);

    playlog_client *client = open_skiff("store");
    playlog_gamer ash = 0;
    assert_ok(playlog_sign_in(client, 0, "Ash", &ash));
    assert_ok(playlog_begin_award(client, ash, "moored", NULL, NULL, NULL));
    const playlog_rating ratings[] = {
        {.board = "latest", .rating = 5},
        {.board = "sum", .rating = 5},
        {.board = "best", .rating = 5},
        {.board = "best", .mode = 1, .rating = 5},
    };
    for (size_t i = 0; i < COUNT_OF(ratings); i++)
        assert_ok(playlog_begin_rate(client, ash, &ratings[i], NULL, NULL, NULL));

    const playlog_cna_report *report = import_from(client, "cna");
    expect_counts(report->awards, 0, 0, 1);
    expect_counts(report->ratings, 1, 0, 3);
    cr_expect_str_eq(rows_of(client, "latest", 0), "Ash=5 ");
    cr_expect_str_eq(rows_of(client, "sum", 0), "Ash=5 ");
    cr_expect_str_eq(rows_of(client, "best", 0), "Ash=90 ");
    cr_expect_str_eq(rows_of(client, "best", 1), "Ash=5 ");
    assert_ok(playlog_close(client));
}

Test(cna_import, order_is_kept_and_the_first_of_two_entries_counts)
{
    write_json(AWARDS "Ash.json", "{'achievements':[{'key':'z','earnedTicks':9},"
                                  "{'key':'a','earnedTicks':3},{'key':'z','earnedTicks':1}]}");
    write_json(BOARDS "tide_0.json",
               "{'entries':[{'gamertag':'Yew','rating':4},{'gamertag':'Ash','rating':4},"
               "{'gamertag':'Yew','rating':8},{'gamertag':'yew','rating':4}]}");
    playlog_client *client = open_skiff("store");
    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_str_eq(awards_of(client), "Ash/z@9 Ash/a@3 ");
    cr_expect_str_eq(rows_of(client, "tide", 0), "Yew=4 Ash=4 yew=4 ");
    expect_problem(report, 0, PLAYLOG_CNA_RECORD, 3, "\"Yew\" has an earlier entry");
    expect_problem(report, 1, PLAYLOG_CNA_RECORD, 3, "\"z\" has an earlier entry");
    assert_ok(playlog_close(client));
}

Test(cna_import, two_files_of_one_subject_add_it_once)
{
    write_json(AWARDS "Ash Oar.json", ONE_AWARD);
    write_json(AWARDS "Ash_Oar.json", ONE_AWARD);
    write_json(BOARDS "tide_01.json", ONE_ROW);
    write_json(BOARDS "tide_1.json", "{'entries':[{'gamertag':'Ash','rating':2}]}");
    playlog_client *client = open_skiff("store");
    const playlog_cna_report *report = import_from(client, "cna");
    expect_counts(report->awards, 1, 1, 0);
    expect_counts(report->ratings, 1, 0, 1);
    cr_expect_str_eq(rows_of(client, "tide", 1), "Ash=1 ");
    assert_ok(playlog_close(client));
}

Test(cna_import, a_row_outside_the_titles_bounds_is_listed)
{
    declare_boards("[{'key':'tide','minimum':2,'maximum':9}]");
    write_json(BOARDS "tide_0.json", ONE_ROW);
    playlog_client *client = open_skiff("store");
    const playlog_cna_report *report = import_from(client, "cna");
    expect_counts(report->ratings, 0, 0, 0);
    expect_problem(report, 0, PLAYLOG_CNA_RECORD, 1, "outside the board's bounds, 2 to 9");
    assert_ok(playlog_close(client));
}

static playlog_ticks subtract(playlog_ticks local, void *offset)
{
    return local - *(const playlog_ticks *)offset;
}

Test(cna_import, a_zone_turns_times_into_utc)
{
    write_json(AWARDS "Ash.json",
               "{'achievements':[{'key':'a','earnedTicks':25},{'key':'b','earnedTicks':3}]}");
    playlog_ticks offset = 10;
    playlog_cna_options options = {sizeof options, "cna", subtract, &offset};
    playlog_client *client = open_skiff("store");
    playlog_cna_report *report = NULL;
    assert_ok(playlog_import_cna(client, &options, &report));
    cr_expect_str_eq(awards_of(client), "Ash/a@15Z ");
    expect_problem(report, 0, PLAYLOG_CNA_RECORD, 2, "in UTC is -7");
    playlog_free(report);
    assert_ok(playlog_close(client));
}

Test(cna_import, gamertags_are_recovered_from_all_that_is_known)
{
    write_json("earlier/GamerServices/leaderboards/tide_0.json",
               "{'entries':[{'gamertag':'in+store','rating':1}]}");
    write_json(BOARDS "tide_0.json", "{'entries':[{'gamertag':'Zo\u00eb','rating':1},"
                                     "{'gamertag':'Low_Tide','rating':'bad'},"
                                     "{'gamertag':'','rating':1}]}");
    const char *files[] = {AWARDS "9_lives.json",  AWARDS "Ash_Oar.json",
                           AWARDS "Low_Tide.json", AWARDS "Stub_Gamer__3_.json",
                           AWARDS "Zo__.json",     AWARDS "_.json",
                           AWARDS "in_store.json"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_json(files[i], ONE_AWARD);

    playlog_client *client = open_skiff("store");
    import_from(client, "earlier");
    import_from(client, "cna");
    cr_expect_str_eq(awards_of(client), "9_lives/moored@7 Ash Oar/moored@7 Low_Tide/moored@7 "
                                        "Stub Gamer (3)/moored@7 Zo\u00eb/moored@7 _/moored@7 "
                                        "in+store/moored@7 ");
    cr_expect_str_eq(rows_of(client, "tide", 0), "in+store=1 Zo\u00eb=1 _=1 ");
    expect_counts(import_from(client, "cna")->awards, 0, COUNT_OF(files), 0);
    assert_ok(playlog_close(client));
}

Test(cna_import, a_file_that_two_gamertags_could_own_is_reported)
{
    write_json("store/profiles.json", "{'version':1,'profiles':[{'gamertag':'Elm Row'}]}");
    write_json("cna/profiles.json", "{'version':1,'profiles':[{'gamertag':'Ash Oar'}]}");
    write_json(BOARDS "tide_0.json",
               "{'entries':[{'gamertag':'Ash+Oar','rating':1},{'gamertag':'Elm_Row','rating':1}]}");
    write_json(AWARDS "Ash_Oar.json", ONE_AWARD);
    write_json(AWARDS "Elm_Row.json", ONE_AWARD);
    playlog_client *client = open_skiff("store");
    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_str_eq(awards_of(client), "");
    cr_expect_eq(report->files_unreadable, 2);
    expect_problem(report, 0, PLAYLOG_CNA_FILE, 0, "\"Ash Oar\" or to \"Ash+Oar\"");
    expect_problem(report, 1, PLAYLOG_CNA_FILE, 0, "\"Elm_Row\" or to \"Elm Row\"");
    assert_ok(playlog_close(client));
}

Test(cna_import, board_keys_are_recovered_from_the_title_and_the_store)
{
    declare_boards("[{'key':'Long Haul'},{'key':'a b'},{'key':'a+b'}]");
    playlog_client *client = open_skiff("store");
    playlog_gamer yew = 0;
    assert_ok(playlog_sign_in(client, 0, "Yew", &yew));
    assert_ok(playlog_rate(client, yew, &(playlog_rating){.board = "sea/calm", .rating = 2}));

    write_json(BOARDS "Long_Haul_-2147483648.json", ONE_ROW);
    write_json(BOARDS "sea_calm_0.json", ONE_ROW);
    write_json(BOARDS "not_known_3.json", ONE_ROW);
    write_json(BOARDS "a_b_0.json", ONE_ROW);
    expect_problem(import_from(client, "cna"), 0, PLAYLOG_CNA_FILE, 0, "\"a b\" or to \"a+b\"");
    cr_expect_str_eq(rows_of(client, "Long Haul", INT32_MIN), "Ash=1 ");
    cr_expect_str_eq(rows_of(client, "sea/calm", 0), "Yew=2 Ash=1 ");
    cr_expect_str_eq(rows_of(client, "not_known", 3), "Ash=1 ");
    assert_ok(playlog_close(client));
}

Test(cna_import, profiles_join_the_roster)
{
    write_json("store/profiles.json", "{'version':1,'profiles':[{'gamertag':'Yew'}]}");
    write_json("cna/profiles.json",
               "{'version':1,'profiles':[{'gamertag':'YEW'},{'gamertag':'9'},"
               "{'gamertag':'Ash','gameDefaults':{'gameDifficulty':'Hard'}},{'gamertag':'ASH'}]}");
    playlog_client *client = open_skiff("store");
    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_eq(report->profiles_added, 1);
    cr_expect_eq(report->problem_count, 2);
    expect_problem(report, 0, PLAYLOG_CNA_RECORD, 2, "is not a profile name");
    expect_problem(report, 1, PLAYLOG_CNA_RECORD, 4, "has an earlier entry");
    cr_expect_str_eq(playlog_profile_name(client, 1), "Ash");

    playlog_gamer ash = 0;
    playlog_gamer_info info = {.size = sizeof info};
    assert_ok(playlog_sign_in(client, 0, "Ash", &ash));
    assert_ok(playlog_get_gamer(client, ash, &info));
    cr_expect_eq(info.defaults.difficulty, PLAYLOG_DIFFICULTY_HARD);
    cr_expect_eq(import_from(client, "cna")->profiles_added, 0);
    assert_ok(playlog_close(client));
}

/* `count` records, each named with its number between `before` and `after`. */
static void write_many(const char *path, const char *opening, const char *before, const char *after,
                       int count)
{
    write_json(path,
               text("%s%s]}", opening, repeated(text("%s#%s", before, after), ",", (size_t)count)));
    values_forget();
}

Test(cna_import, profiles_that_find_no_room_are_listed)
{
    write_json("store/profiles.json", "{'version':1,'profiles':[{'gamertag':'Yew'}]}");
    write_many("cna/profiles.json", "{'version':1,'profiles':[", "{'gamertag':'P", "'}", 33);
    playlog_client *client = open_skiff("store");
    const playlog_cna_report *report = import_from(client, "cna");
    cr_expect_eq(report->profiles_added, 31);
    expect_problem(report, 0, PLAYLOG_CNA_RECORD, 32, "no room for \"P31\"");
    expect_problem(report, 1, PLAYLOG_CNA_RECORD, 33, "no room for \"P32\"");
    assert_ok(playlog_close(client));
}

Test(cna_import, wide_rows_never_overflow_the_queue)
{
    const char *rest_of_row = text(
        "','rating':1,'columns':[{'key':'log','type':'string','value':'%s'}]}", filler(900000));
    write_many(BOARDS "tide_0.json", "{'entries':[", "{'gamertag':'G", rest_of_row, 12);

    playlog_client *client = open_skiff("store");
    expect_counts(import_from(client, "cna")->ratings, 12, 0, 0);
    assert_ok(playlog_close(client));
}

Test(cna_import, a_session_of_many_batches_replays_as_identical)
{
    write_json("cna/profiles.json", "{'version':1,'profiles':[{'gamertag':'Ash'}]}");
    write_many(BOARDS "tide_0.json", "{'entries':[", "{'gamertag':'G", "','rating':1}", 20000);
    write_many(AWARDS "Ash.json", "{'achievements':[", "{'key':'k", "','earnedTicks':1}", 5000);
    playlog_client *client = open_skiff("store");
    const playlog_cna_report *report = import_from(client, "cna");
    expect_counts(report->ratings, 20000, 0, 0);
    expect_counts(report->awards, 5000, 0, 0);
    assert_ok(playlog_close(client));

    playlog_error error;
    struct log *log = NULL;
    assert_ok(log_open("store", LOG_EXISTING, &log, &error));
    assert_replays(log, NULL);
    log_close(log);
}

Test(cna_import, what_was_revoked_does_not_come_back)
{
    write_json(AWARDS "Ash.json", ONE_AWARD);
    write_json(BOARDS "tide_0.json", "{'entries':[{'gamertag':'Ash','rating':0}]}");
    playlog_client *client = open_skiff("store");
    import_from(client, "cna");
    gamer_id ash = session_gamer(&client->session, span_of("Ash"));
    struct input award = {.event.type = EVENT_award_revocation, .gamertag = span_of("Ash")};
    award.event.award_revocation.gamer = ash;
    award.event.award_revocation.key = span_of("moored");
    struct input rating = {.event.type = EVENT_rating_revocation, .gamertag = span_of("Ash")};
    rating.event.rating_revocation.gamer = ash;
    rating.event.rating_revocation.board = span_of("tide");
    assert_ok(client_submit(client, &award).result);
    assert_ok(client_submit(client, &rating).result);

    const playlog_cna_report *report = import_from(client, "cna");
    expect_counts(report->awards, 0, 0, 1);
    expect_counts(report->ratings, 0, 0, 1);
    cr_expect_str_eq(rows_of(client, "tide", 0), "");
    assert_ok(playlog_close(client));
}
