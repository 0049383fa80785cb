/* Ratings that a game had given, and Ranked games that were on, when a machine crashed. */
#include "engine/client/client.h"
#include "engine/session/match/match.h"
#include "io/system.h"
#include "tests/online/matches/company.h"
#include "tests/online/matches/meddling.h"

static void enter(void)
{
    online_enter();
    game_write(
        GAME_BOARDS,
        "[{'key':'duel','arbitrated':true},{'key':'cup','arbitrated':true,'season':'daily'}]");
    admin("provision", GAME, "title");
}

SERVICE_SUITE_FROM(match_crashes, enter);

static void hold_points(struct game *game, int64_t points)
{
    playlog_rating rating = {.board = "points", .rating = points};
    assert_ok(playlog_match_rate(game->client, match_member(game, "Pell"), &rating));
}

/* The award reaches the server first, though it is later in the session. */
static void play_half_a_game(void)
{
    player_start(&company.pell, "Pell");
    assert_ok(playlog_create_match(host->client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER)));
    start_game();
    hold_points(host, 5);
    hold_points(host, 7);
    assert_ok(playlog_award(host->client, host->gamer, "first"));
    assert_ok(playlog_flush(host->client));
}

static int play_and_die(int port)
{
    server.port = (uint16_t)port;
    play_half_a_game();
    die_suddenly();
}

static void expect_points(struct player *player, const char *rows)
{
    player_start(player, "Pell");
    player_empty_outbox(player);
    assert_text(game_board(&player->game, "points"), rows);
    player_close(player);
}

Test(match_crashes, a_flushed_rating_counts_once_from_the_store_and_its_copy)
{
    cr_assert_eq(wait_for_process(spawn_function(play_and_die, server.port)), 128 + SIGKILL);
    tool_output("backup", "-o", "ivo/store", "--store", "pell/store");

    company.pell.game.now = GAME_NOON + HOUR;
    player_open(&company.pell);
    const struct outbox *outbox = &host->client->session.stored.outbox;
    const struct outbox_entry *entry = outbox_next(outbox, 0, NULL);
    cr_assert(entry && entry->kind == OUTBOX_RATING && entry->is_dated);
    cr_assert_eq(entry->time,
                 GAME_NOON + outbox_sync(outbox, entry->gamer)->checks.items[0].check.offset);
    player_close(&company.pell);
    expect_points(&company.pell, "1 Pell 7;");
    expect_points(&company.ivo, "1 Pell 7;");
    expect_points(&company.pell, "1 Pell 7;");
    const struct json *audit = tool_json("audit", "--board", "points", "--store", "pell/store");
    cr_expect_eq(json_count(json_at(audit, "ratings")), 1);
    expect_json(audit, "ratings.0.rating", "7");
    expect_json(audit, "ratings.0.delivery", "'accepted'");
}

Test(match_crashes, a_backup_from_the_middle_of_a_game_that_went_on_adds_nothing)
{
    play_half_a_game();
    tool_output("backup", "-o", "ivo/store", "--store", "pell/store");
    hold_points(host, 9);
    assert_ok(playlog_end_game(host->client));
    await_heard(host, "ended;");
    assert_ok(playlog_flush(host->client));
    player_empty_outbox(&company.pell);
    player_close(&company.pell);
    expect_points(&company.ivo, "1 Pell 9;");
}

Test(match_crashes, a_rating_that_a_report_has_replaced_does_not_count)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED));
    start_game();
    hold_points(host, 5);
    playlog_rating points = {.board = "points", .rating = 6};
    assert_ok(playlog_match_report(host->client, match_member(host, "Pell"), &points));
    assert_ok(playlog_flush(host->client));
    crash(host);
    expect_points(&company.pell, "");
    close_company();
}

/* So it is after a release whose write has failed. */
Test(match_crashes, a_later_release_sends_an_earlier_rating_first)
{
    play_half_a_game();
    playlog_rating lap = {.board = "lap", .rating = 61};
    assert_ok(playlog_match_rate(host->client, match_member(host, "Pell"), &lap));
    assert_ok(match_release_held(&host->client->session, 1));
    assert_ok(playlog_flush(host->client));
    player_empty_outbox(&company.pell);
    assert_text(game_board(host, "points"), "1 Pell 7;");
    assert_text(game_board(host, "lap"), "1 Pell 61;");
    player_close(&company.pell);
    expect_points(&company.pell, "1 Pell 7;");
}

static void report_both(struct game *game)
{
    playlog_rating duel = {.board = "duel", .rating = 15};
    assert_ok(playlog_match_report(game->client, match_member(game, "Pell"), &duel));
    duel.rating = 8;
    assert_ok(playlog_match_report(game->client, match_member(game, "Ivo"), &duel));
}

static void expect_result_after_a_minute(struct game *survivor)
{
    await_heard(survivor, "reported;");
    assert_text(game_board(survivor, "duel"), "");
    pass_seconds(62);
    assert_text(game_board(survivor, "duel"), "1 Pell 15;2 Ivo 8;");
    close_company();
}

Test(match_crashes, a_ranked_game_is_settled_without_a_guest_that_crashed)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED));
    start_game();
    report_both(host);
    crash(guest);
    assert_ok(playlog_end_game(host->client));
    expect_result_after_a_minute(host);
}

Test(match_crashes, a_ranked_game_is_settled_without_a_host_that_crashed)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED));
    start_game();
    report_both(guest);
    crash(host);
    pass_seconds(100);
    expect_result_after_a_minute(guest);
}

Test(match_crashes, a_result_that_is_settled_after_midnight_counts_for_the_day_of_its_game)
{
    int64_t seconds_today = clock_now() % DAY / PLAYLOG_TICKS_PER_SECOND;
    pass_seconds(2 * 86400 - seconds_today - 600);
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED));
    start_game();
    playlog_rating cup = {.board = "cup", .rating = 15};
    assert_ok(playlog_match_report(host->client, match_member(host, "Pell"), &cup));
    crash(guest);
    assert_ok(playlog_end_game(host->client));
    await_heard(host, "reported;");
    pass_seconds(900);
    assert_text(game_board(host, "cup"), "");
    pass_seconds(-900);
    assert_text(game_board(host, "cup"), "1 Pell 15;");
    close_company();
}
