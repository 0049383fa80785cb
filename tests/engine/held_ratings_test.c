/* The ratings that a local profile's game holds when it crashes. */
#include "engine/client/client.h"
#include "tests/engine/match.h"
#include "tests/replay/tool.h"

static void enter(void)
{
    sandbox_enter();
    game_write(GAME_BOARDS, "[{'key':'points','keep':'sum'},{'key':'today','season':'daily'}]");
}

TestSuite(held_ratings, .init = enter, .fini = sandbox_leave, .timeout = TIMEOUT_SECONDS);

static struct game game;
static struct game other;

static void hold(const char *board, int64_t rating)
{
    assert_ok(playlog_match_rate(game.client, 1, &(playlog_rating){board, .rating = rating}));
}

static void play_half_a_game(void)
{
    game_start(&game);
    assert_ok(playlog_create_match(game.client,
                                   MATCH_OPTIONS(.kind = PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS)));
    assert_ok(playlog_start_game(game.client));
    hold("points", 5);
    hold("today", 3);
    hold("points", 7);
    assert_ok(playlog_flush(game.client));
}

static int play_and_die(int unused)
{
    (void)unused;
    play_half_a_game();
    die_suddenly();
}

static void given_a_crash(void)
{
    cr_assert_eq(wait_for_process(spawn_function(play_and_die, 0)), 128 + SIGKILL);
}

static void expect_points(const char *store, const char *rows)
{
    playlog_options options = game_options(&other);
    options.store_directory = store;
    game_open_with(&other, options);
    assert_text(game_board(&other, "points"), rows);
    assert_ok(playlog_close(other.client));
}

static void expect_them_a_day_later(playlog_options options)
{
    game_open_with(&game, options);
    assert_text(game_board(&game, "points"), "1 Pell 7;");
    assert_text(game_board(&game, "today"), "");
    assert_text(game_rows(&game, (playlog_query){.board = "today", .seasons_ago = 1}), "1 Pell 3;");
    game_sign_in(&game, "Pell"); /* A bundle has only the names of those who take part. */
    assert_ok(playlog_save_bundle(game.client, "bug", 0));
    assert_ok(playlog_close(game.client));
}

Test(held_ratings, the_last_counts_once_after_a_crash_and_on_the_day_that_it_was_given)
{
    given_a_crash();
    game.now = GAME_NOON + DAY;
    playlog_options options = game_options(&game);
    expect_them_a_day_later(options);
    expect_points(GAME_STORE, "1 Pell 7;");
    game_assert_all_replay();
    options.replay_file = "bug";
    expect_them_a_day_later(options);
}

static int open_and_close(int unused)
{
    (void)unused;
    expect_points(GAME_STORE, "1 Pell 7;");
    return 0;
}

Test(held_ratings, games_that_start_together_count_it_once)
{
    given_a_crash();
    pid_t games[4];
    for (size_t i = 0; i < COUNT_OF(games); i++)
        games[i] = spawn_function(open_and_close, 0);
    for (size_t i = 0; i < COUNT_OF(games); i++)
        cr_assert_eq(wait_for_process(games[i]), 0);
    expect_points(GAME_STORE, "1 Pell 7;");
}

Test(held_ratings, a_game_that_starts_leaves_those_of_a_running_one_alone)
{
    play_half_a_game();
    expect_points(GAME_STORE, "");
    hold("points", 9);
    game_close(&game);
    expect_points(GAME_STORE, "1 Pell 9;");
}

Test(held_ratings, copies_that_have_each_counted_it_merge_into_one_that_can_be_revoked)
{
    given_a_crash();
    tool_output("backup", "-o", "copy", "--store", GAME_STORE);
    expect_points(GAME_STORE, "1 Pell 7;");
    other.now += HOUR;
    expect_points("copy", "1 Pell 7;");
    tool_output("merge", "copy", "--store", GAME_STORE);
    expect_points(GAME_STORE, "1 Pell 7;");

    const struct json *audit = tool_json("audit", "--board", "points", "--store", GAME_STORE);
    cr_assert_eq(json_count(json_at(audit, "ratings")), 1);
    tool_output("revoke", "--position", json_text_at(audit, "ratings.0.position"), "--reason",
                "a test", "--store", GAME_STORE);
    expect_points(GAME_STORE, "");
}

Test(held_ratings, they_go_with_an_erased_gamer)
{
    given_a_crash();
    tool_output("forget", "Pell", "--yes", "--store", GAME_STORE);
    expect_points(GAME_STORE, "");
    cr_assert_eq(game_count_events(EVENT_released_rating), 0);
}
