/* Opening a client, and what every call makes of bad arguments. */
#include "tests/engine/game.h"

#include <math.h>
#include <stdlib.h>

SANDBOXED_SUITE(opening);

static struct game game;
static playlog_error error;

static playlog_result try_to_open(playlog_options options)
{
    playlog_client *client = NULL;
    playlog_result result = playlog_open(&options, &client, &error);
    cr_assert_eq(client == NULL, result != PLAYLOG_OK);
    assert_ok(playlog_close(client));
    return result;
}

#define assert_invalid(call) assert_result(call, PLAYLOG_INVALID_ARGUMENT)

Test(opening, each_app_has_its_own_store_and_all_share_the_roster)
{
    assert_invalid(try_to_open((playlog_options)PLAYLOG_OPTIONS(NULL)));
    assert_contains(error.message, "app_name");
    game_open_with(&game, (playlog_options)PLAYLOG_OPTIONS("skiff"));
    const playlog_info *info = playlog_get_info(game.client);
    assert_contains(info->store_directory, "/.local/share/skiff/playlog");
    assert_contains(info->roster_file, SYSTEM_IS_WINDOWS
                                           ? "/.local/share/CNA/gamer-services/profiles.json"
                                           : "/.local/share/cna/gamer-services/profiles.json");
    cr_expect(info->is_saving && !info->has_catalog);
    assert_ok(playlog_award(game.client, game_sign_in(&game, "Pell"), "dawn"));
    assert_ok(playlog_close(game.client));

    game_open_with(&game, (playlog_options)PLAYLOG_OPTIONS("barge"));
    assert_text(playlog_profile_name(game.client, 0), "Pell");
    assert_text(game_earned(&game, game_sign_in(&game, "Pell")), "");
    assert_ok(playlog_close(game.client));
}

Test(opening, a_bad_title_file_is_named_and_leaves_the_store_unchanged)
{
    game_write(GAME_CATALOG, "[{'key':'dawn','score':'5'}]");
    assert_result(try_to_open(game_options(&game)), PLAYLOG_INVALID_TITLE);
    assert_contains(error.message, "Achievements.json");
    struct listing listing = {0};
    cr_expect_neq(directory_list(GAME_STORE, &listing, &error), PLAYLOG_OK);
    listing_free(&listing);

    game_write(GAME_CATALOG, "\xef\xbb\xbf[\r\n{'key':'dawn','score':5}\r\n]\r\n");
    assert_ok(try_to_open(game_options(&game)));
    uint64_t position = game_log_position();
    game_write(GAME_CATALOG, "[]");
    game_write(GAME_BOARDS, "[{'key':'b'},]");
    assert_result(try_to_open(game_options(&game)), PLAYLOG_INVALID_TITLE);
    assert_contains(error.message, "Leaderboards.json");
    cr_expect_eq(game_log_position(), position);
}

Test(opening, a_title_is_recorded_when_it_changes_and_then_needs_no_files)
{
    game_write(GAME_CATALOG, "[{'key':'dawn','score':5}]");
    assert_ok(try_to_open(game_options(&game)));
    game_write(GAME_CATALOG, "[ {'score':5, 'key':'dawn'} ]");
    assert_ok(try_to_open(game_options(&game)));
    cr_expect_eq(game_count_events(EVENT_catalog), 1);

    playlog_options options = game_options(&game);
    directory_remove_tree("title");
    assert_result(try_to_open(options), PLAYLOG_NOT_FOUND);
    options.flags = PLAYLOG_RECORDED_TITLE;
    game_open_with(&game, options);
    assert_result(playlog_award(game.client, game_sign_in(&game, "Pell"), "dusk"),
                  PLAYLOG_UNKNOWN_ACHIEVEMENT);
    game_close(&game);
}

Test(opening, a_bad_endpoint_is_refused_by_name_unless_an_override_replaces_it)
{
    playlog_options options = game_options(&game);
    game_write("cna-title.json", "{'endpoint':'http://127.0.0.1/cna/v1','gameId':'skiff'}");
    assert_result(try_to_open(options), PLAYLOG_SECURE_TRANSPORT_REQUIRED);
    game_write("cna-title.json",
               "{'endpoint':'https://localhost/cna/v1','gameId':'skiff','caBundle':'none.pem'}");
    /* A build without online play does not get as far as the bundle. */
    playlog_result refusal = try_to_open(options);
    cr_assert(refusal == PLAYLOG_INVALID_CONFIGURATION ||
              refusal == PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE);
    setenv("CNA_GAMER_SERVICES_MANIFEST", "missing.json", 1);
    assert_result(try_to_open(options), PLAYLOG_CONFIGURATION_NOT_FOUND);

    playlog_configuration offline = {0};
    options.configuration = &offline;
    assert_invalid(try_to_open(options));
    offline.size = sizeof offline;
    assert_ok(try_to_open(options));
    setenv("CNA_GAMER_SERVICES_AUTO_SIGN_IN", "Ivo,ivo", 1);
    assert_result(try_to_open(options), PLAYLOG_INVALID_CONFIGURATION);
}

Test(opening, a_game_may_play_on_unsaved_beside_a_damaged_store)
{
    write_text(GAME_STORE "/data.mdb", "no store");
    playlog_options options = game_options(&game);
    assert_result(try_to_open(options), PLAYLOG_DAMAGED);
    options.flags = PLAYLOG_PLAY_ON_UNSAVED;
    game_open_with(&game, options);
    cr_expect(!playlog_get_info(game.client)->is_saving);
    assert_ok(playlog_award(game.client, game_sign_in(&game, "Pell"), "dawn"));
    assert_text(game_heard(&game), "problem DAMAGED;in Pell;award Pell dawn;");
    assert_ok(playlog_close(game.client));
    char *kept = read_text(GAME_STORE "/data.mdb");
    assert_text(kept, "no store");
    free(kept);
}

Test(opening, structs_may_be_older_or_newer_than_the_library)
{
    playlog_options older = game_options(&game);
    older.size = offsetof(playlog_options, game_version);
    older.replay_file = "past the end, and not to be read";
    assert_ok(try_to_open(older));
    older.size = 0;
    assert_invalid(try_to_open(older));

    struct {
        playlog_options known;
        uint64_t added;
    } newer = {game_options(&game), 0};
    newer.known.size = sizeof newer;
    assert_ok(playlog_open(&newer.known, &game.client, NULL));

    playlog_gamer_info info = {.size = offsetof(playlog_gamer_info, player), .player = 77};
    assert_ok(playlog_get_gamer(game.client, game_sign_in(&game, "Pell"), &info));
    assert_text(info.gamertag, "Pell");
    cr_expect_eq(info.player, 77);

    playlog_page *page = NULL;
    playlog_query query = {.size = offsetof(playlog_query, mode), .board = "b", .page_size = 3};
    assert_ok(playlog_read_board(game.client, &query, &page));
    cr_expect_eq(page->query->page_size, 10);
    playlog_free(page);
    game_close(&game);
}

Test(opening, every_call_survives_a_null_client)
{
    playlog_options options = game_options(&game);
    assert_invalid(playlog_open(&options, NULL, NULL));
    assert_invalid(playlog_open(NULL, &game.client, NULL));
    playlog_update(NULL);
    playlog_unsubscribe(NULL, game_listen, NULL);
    playlog_free(NULL);
    cr_expect(!playlog_get_info(NULL) && !playlog_profile_name(NULL, 0));
    cr_expect(!playlog_player_gamer(NULL, 0) && playlog_is_complete(NULL, 1));
    cr_expect(!playlog_find_achievement(NULL, "k") && !playlog_is_replaying(NULL));
    cr_expect(!playlog_find_column(NULL, "c", PLAYLOG_COLUMN_INT32));
    const playlog_result results[] = {
        playlog_last_error(NULL)->result,
        playlog_wait(NULL, 1, NULL),
        playlog_flush(NULL),
        playlog_begin_flush(NULL, NULL, NULL, NULL),
        playlog_subscribe(NULL, game_listen, NULL),
        playlog_sign_in(NULL, 0, "Pell", NULL),
        playlog_sign_out(NULL, 1),
        playlog_get_gamer(NULL, 1, NULL),
        playlog_set_presence(NULL, 1, PLAYLOG_PRESENCE_NONE, 0),
        playlog_begin_get_profile(NULL, 1, NULL, NULL, NULL),
        playlog_reset_progress(NULL, 1),
        playlog_simulate_trial_mode(NULL, true),
        playlog_get_friends(NULL, 1, NULL),
        playlog_award(NULL, 1, "k"),
        playlog_begin_award(NULL, 1, "k", NULL, NULL, NULL),
        playlog_begin_get_achievements(NULL, 1, NULL, NULL, NULL),
        playlog_get_picture(NULL, "k", NULL),
        playlog_report_stat(NULL, 1, "s", PLAYLOG_STAT_SUM, 1),
        playlog_get_stat(NULL, 1, "s", NULL),
        playlog_rate(NULL, 1, NULL),
        playlog_begin_rate(NULL, 1, NULL, NULL, NULL, NULL),
        playlog_begin_read_board(NULL, NULL, NULL, NULL, NULL),
        playlog_page_down(NULL, NULL),
        playlog_mark(NULL, "m"),
        playlog_replayable(NULL, "r", NULL, 0),
        playlog_save_bundle(NULL, "bundle", 0),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        cr_expect_eq(results[i], PLAYLOG_INVALID_ARGUMENT, "call %zu", i);
}

Test(opening, bad_arguments_are_refused)
{
    game_start(&game);
    playlog_client *client = game.client;
    playlog_gamer gamer = game.gamer;
    assert_invalid(playlog_sign_in(client, 0, NULL, NULL));
    assert_invalid(playlog_sign_out(client, 0));
    assert_invalid(playlog_reset_progress(client, 0));
    assert_invalid(playlog_subscribe(client, NULL, NULL));
    assert_invalid(playlog_get_gamer(client, gamer, &(playlog_gamer_info){0}));
    assert_invalid(playlog_get_profile(client, gamer, NULL));
    assert_invalid(playlog_get_achievements(client, gamer, NULL));
    assert_invalid(playlog_award(client, gamer, "\xff"));
    assert_invalid(playlog_award(client, gamer + 1, "k"));
    assert_message(&game, "not a gamer");
    assert_invalid(playlog_report_stat(client, gamer, "", PLAYLOG_STAT_SUM, 1));
    assert_invalid(playlog_report_stat(client, gamer, NULL, PLAYLOG_STAT_SUM, 1));
    assert_result(playlog_report_stat(client, gamer, "s", (playlog_stat_kind)5, 1),
                  PLAYLOG_OUT_OF_RANGE);

    char key[PLAYLOG_KEY_MAX + 2] = {0};
    memset(key, 'k', PLAYLOG_KEY_MAX + 1);
    assert_result(playlog_award(client, gamer, key), PLAYLOG_LIMIT_EXCEEDED);
    assert_ok(playlog_award(client, gamer, key + 1));
    game_close(&game);
}

Test(opening, bad_ratings_and_queries_are_refused)
{
    static const char long_stream[PLAYLOG_STREAM_MAX + 1];
    const playlog_column columns[] = {
        {NULL, PLAYLOG_COLUMN_INT32, .integer = 0},
        {"c", PLAYLOG_COLUMN_INT32, .integer = INT64_C(1) << 31},
        {"c", PLAYLOG_COLUMN_SINGLE, .real = INFINITY},
        {"c", PLAYLOG_COLUMN_DOUBLE, .real = NAN},
        {"c", PLAYLOG_COLUMN_STRING, .data = NULL},
        {"c", PLAYLOG_COLUMN_STRING, .data = "\xc3"},
        {"c", PLAYLOG_COLUMN_DATE_TIME, .integer = PLAYLOG_TICKS_MAX + 1},
        {"c", PLAYLOG_COLUMN_OUTCOME, .integer = 4},
        {"c", PLAYLOG_COLUMN_STREAM, .data = long_stream, .size = sizeof long_stream},
        {"c", (playlog_column_type)9, .integer = 0},
    };
    game_start(&game);
    playlog_client *client = game.client;
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        assert_invalid(
            playlog_rate(client, game.gamer, &(playlog_rating){"b", 0, 1, &columns[i], 1}));
    assert_invalid(playlog_rate(client, game.gamer, &(playlog_rating){"b", 0, 1, NULL, 1}));
    assert_invalid(playlog_rate(client, game.gamer, NULL));
    assert_invalid(game_rate(&game, "Pell", NULL, 1));
    assert_invalid(game_rate(&game, "Pell", "", 1));
    assert_text(game_board(&game, "b"), "");

    const playlog_query queries[] = {
        {.board = "b"},
        {.size = sizeof(playlog_query)},
        {sizeof(playlog_query), "b", .gamertag_count = 1},
        {sizeof(playlog_query), "b", .scope = PLAYLOG_SCOPE_LIST, .gamertag_count = 1},
    };
    playlog_page *page = NULL;
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        assert_invalid(playlog_read_board(client, &queries[i], &page));
    assert_invalid(playlog_read_board(client, NULL, &page));
    assert_invalid(playlog_page_up(client, &page));
    game_close(&game);
}

Test(opening, a_member_that_is_not_read_is_a_problem_and_the_game_plays_on)
{
    static struct game objecting;
    game_write(GAME_CATALOG, "[{'key': 'first', 'score': 5, 'displayName': 'First'}]");
    game_write(GAME_ROSTER,
               "{'version': 1, 'profiles': [{'gamertag': 'Ivo', 'autoSignin': true}]}");
    game_open(&objecting);
    game_await(&objecting, "problem INVALID_TITLE;problem INVALID_CONFIGURATION;");
    assert_contains(objecting.problem.message, "write \"autoSignIn\"");
    assert_ok(playlog_award(objecting.client, game_sign_in(&objecting, "Ivo"), "first"));
    game_close(&objecting);
}
