/* A local profile's progress comes to an account with its dates, and counts once. */
#include "engine/client/client.h"
#include "tests/online/support/proxied.h"
#include "tests/online/sync/machines.h"
#include "tests/recovery/search.h"

SYNC_SUITE(sync_bringing);

static void start_offline(struct player *player, const char *gamertag)
{
    open_game(player, false, PLAYLOG_NO_AUTO_SIGN_IN);
    player->game.gamer = game_sign_in(&player->game, gamertag);
}

/* Wren earns an award, 6 laps and a sum of 120, and ten days pass. Returns the award's time. */
static playlog_ticks play_offline(struct player *player)
{
    start_offline(player, "Wren");
    award(player, "first");
    rate(player, "sum", 100);
    drive(player, 6);
    rate(player, "sum", 20);
    rate(player, "daily", 70);
    playlog_ticks earned = earned_at(player, "first");
    player_close(player);
    pass_time(10 * DAY);
    return earned;
}

static bool bring(struct player *player, const char *gamertag)
{
    struct game *game = &player->game;
    playlog_operation operation = 0;
    playlog_completion completion;
    assert_ok(
        playlog_begin_bring_progress(game->client, game->gamer, gamertag, NULL, NULL, &operation));
    assert_ok(playlog_wait(game->client, operation, &completion));
    while (state_needs_history(&game->client->session.stored))
        playlog_update(game->client);
    return completion.changed;
}

static void expect_counted_once(struct player *player)
{
    sync_now(player);
    expect_text(served_ratings("sum", "0"), "120");
    cr_expect_eq(game_stat(&player->game, "laps"), 6);
    expect_text(game_earned(&player->game, player->game.gamer), "first;");
}

/* Lists the profiles that could be brought, as "Wren 1 5 1 2;". */
static const char *bringable(struct player *player)
{
    playlog_local_progress *progress = NULL;
    const char *list = "";
    assert_ok(playlog_get_local_progress(player->game.client, player->game.gamer, &progress));
    for (uint32_t i = 0; i < progress->count; i++) {
        const playlog_local_profile *it = progress->profiles[i];
        list = text("%s%s %u %u %u %u;", list, it->gamertag, it->achievements, it->gamer_score,
                    it->stats, it->board_rows);
    }
    playlog_free(progress);
    return list;
}

static void start_as_ivo(struct player *player)
{
    open_game(player, true, PLAYLOG_NO_AUTO_SIGN_IN);
    assert_ok(playlog_sign_in_account(player->game.client, 0, "Ivo", PLAYER_PASSWORD,
                                      &player->game.gamer));
    player_settle(player);
}

Test(sync_bringing, nothing_goes_until_it_is_brought_and_then_it_has_its_dates_and_its_source)
{
    playlog_ticks earned = play_offline(&home);
    start(&home);
    sync_now(&home);
    expect_text(served_ratings("sum", "0"), "");
    cr_expect_eq(earned_at(&home, "first"), 0);
    expect_text(bringable(&home), "Wren 1 5 1 2;");

    game_heard(&home.game);
    cr_expect(bring(&home, "wren"));
    expect_counted_once(&home);
    cr_expect_eq(earned_at(&home, "first"), earned);
    expect_text(served_ratings("daily", "0"), "");
    cr_expect_null(strstr(game_heard(&home.game), "problem"));
    expect_text(bringable(&home), "");
    cr_expect_not(bring(&home, "Wren"));
    player_close(&home);

    assert_contains(server_tool("audit", "--json"), "\"source\":\"brought\"");
    assert_contains(server_tool("audit", "--board", "sum"), "from a local profile");
    assert_contains(server_tool("why", "Pell", "first"), "brought it from a local profile");
    assert_contains(tool_output("audit", "--store", player_store(&home)),
                    "from the local profile Wren");
    cr_expect_null(file_holding(DATABASE, "Wren"));
    start_offline(&home, "Wren");
    cr_expect_eq(earned_at(&home, "first"), earned);
    player_close(&home);
}

Test(sync_bringing, it_adds_to_what_the_account_has_and_an_older_latest_does_not_replace)
{
    start_offline(&home, "Wren");
    rate(&home, "latest", 1);
    rate(&home, "best", 900);
    drive(&home, 6);
    player_close(&home);
    pass_time(DAY);
    start(&home);
    rate(&home, "latest", 2);
    rate(&home, "best", 10);
    drive(&home, 5);
    sync_now(&home);
    bring(&home, "Wren");
    sync_now(&home);
    expect_text(served_ratings("latest", "0"), "2");
    expect_text(served_ratings("best", "0"), "900");
    cr_expect_eq(game_stat(&home.game, "laps"), 11);
    expect_text(game_earned(&home.game, home.game.gamer), "laps;");
    player_close(&home);
}

Test(sync_bringing, stats_alone_reach_the_game_as_soon_as_the_server_has_them)
{
    start_offline(&home, "Wren");
    drive(&home, 6);
    player_close(&home);
    start(&home);
    bring(&home, "Wren");
    player_settle(&home);
    cr_expect_eq(game_stat(&home.game, "laps"), 6);
    player_close(&home);
}

Test(sync_bringing, a_history_of_several_batches_and_a_rating_that_a_match_held_all_count)
{
    struct game *game = &home.game;
    start_offline(&home, "Wren");
    for (int i = 0; i < 2500; i++)
        assert_ok(playlog_begin_rate(game->client, game->gamer,
                                     &(playlog_rating){"sum", .rating = 1}, NULL, NULL, NULL));
    playlog_match_options options = {sizeof options, .kind = PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS};
    playlog_match *match = NULL;
    assert_ok(playlog_create_match(game->client, &options));
    assert_ok(playlog_start_game(game->client));
    playlog_update(game->client);
    assert_ok(playlog_get_match(game->client, &match));
    assert_ok(playlog_match_rate(game->client, match->members[0]->member,
                                 &(playlog_rating){"sum", .rating = 10000}));
    playlog_free(match);
    rate(&home, "sum", 1);
    assert_ok(playlog_end_game(game->client));
    playlog_update(game->client);
    player_close(&home);

    start(&home);
    bring(&home, "Wren");
    sync_now(&home);
    expect_text(served_ratings("sum", "0"), "12501");
    player_close(&home);
}

Test(sync_bringing, a_copy_that_brings_it_again_adds_only_what_it_has_earned_since)
{
    play_offline(&home);
    copy_save(&home, &away);
    start(&home);
    bring(&home, "Wren");
    expect_counted_once(&home);
    player_close(&home);

    start_offline(&away, "Wren");
    rate(&away, "sum", 3);
    player_close(&away);
    start(&away);
    cr_expect(bring(&away, "Wren"));
    sync_now(&away);
    expect_text(served_ratings("sum", "0"), "123");
    cr_expect_eq(game_stat(&away.game, "laps"), 6);
    expect_text(game_earned(&away.game, away.game.gamer), "first;");
    player_close(&away);

    tool_output("merge", player_store(&away), "--store", player_store(&home));
    start(&home);
    sync_now(&home);
    expect_text(served_ratings("sum", "0"), "123");
    cr_expect_eq(game_stat(&home.game, "laps"), 6);
    expect_text(bringable(&home), "");
    player_close(&home);
    tool_output("verify", "--store", player_store(&home));
}

Test(sync_bringing, what_a_profile_earns_afterwards_waits_until_it_is_brought_too)
{
    play_offline(&home);
    start(&home);
    bring(&home, "Wren");
    expect_counted_once(&home);
    player_close(&home);
    start_offline(&home, "Wren");
    rate(&home, "sum", 3);
    player_close(&home);

    start(&home);
    expect_counted_once(&home);
    expect_text(bringable(&home), "Wren 1 5 1 2;");
    cr_expect(bring(&home, "Wren"));
    sync_now(&home);
    expect_text(served_ratings("sum", "0"), "123");
    player_close(&home);
}

Test(sync_bringing, two_profiles_and_the_account_that_played_in_one_session_all_count)
{
    struct game *game = &home.game;
    open_game(&home, true, PLAYLOG_NO_AUTO_SIGN_IN | PLAYLOG_LOCAL_PROFILES);
    /* These two names have the same hash, from which their marks are made. */
    const char *const names[] = {"Wren", "Wren6o"};
    cr_assert_eq(bringings_choose_mark(&(struct bringings){0}, 1, span_of(names[0]), 1),
                 bringings_choose_mark(&(struct bringings){0}, 1, span_of(names[1]), 1));
    playlog_gamer profiles[] = {game_sign_in(game, names[0]), game_sign_in(game, names[1])};
    for (int64_t turn = 0, rating = 1; turn < 4; turn++, rating *= 10) {
        game->gamer = profiles[turn % 2];
        rate(&home, "sum", rating);
    }
    assert_ok(playlog_report_stat(game->client, profiles[0], "laps", PLAYLOG_STAT_SUM, 4));
    assert_ok(playlog_sign_in_account(game->client, 2, "Pell", PLAYER_PASSWORD, &game->gamer));
    cr_expect_eq(rate(&home, "sum", 10000).rating, 10000);
    bring(&home, names[1]);
    bring(&home, names[0]);
    sync_now(&home);
    expect_text(served_ratings("sum", "0"), "11111");
    cr_expect_eq(game_stat(game, "laps"), 4);
    player_close(&home);
}

Test(sync_bringing, a_profile_goes_to_one_account_although_two_processes_race_for_it)
{
    play_offline(&home);
    struct player other = {.machine = home.machine};
    start(&home);
    start_as_ivo(&other);
    bring(&home, "Wren");
    /* The other process has not heard of that yet, so it is the log that refuses. */
    cr_expect_eq(playlog_bring_progress(other.game.client, other.game.gamer, "Wren"),
                 PLAYLOG_INVALID_OPERATION);
    assert_message(&other.game, "another account has brought");
    cr_expect_eq(playlog_bring_progress(other.game.client, other.game.gamer, "Wren"),
                 PLAYLOG_INVALID_OPERATION);
    expect_text(bringable(&other), "");
    sync_now(&other);
    expect_counted_once(&home);
    player_close(&other);
    player_close(&home);
}

Test(sync_bringing, two_processes_of_one_account_that_both_bring_it_count_it_once)
{
    play_offline(&home);
    struct player other = {.machine = home.machine};
    start(&home);
    start(&other);
    cr_expect(bring(&home, "Wren"));
    cr_expect_not(bring(&other, "Wren"));
    player_close(&home);
    expect_counted_once(&other);
    player_close(&other);
}

Test(sync_bringing, it_waits_out_an_outage_and_comes_back_after_the_server_is_restored)
{
    playlog_ticks earned = play_offline(&home);
    start(&home);
    player_close(&home);
    back_up_server("backup");
    server_stop();
    start_remembered(&home);
    bring(&home, "Wren");
    cr_expect_eq(game_queued(&home.game, home.game.gamer), 4);
    player_close(&home);
    server_come_back();
    start(&home);
    expect_counted_once(&home);
    player_close(&home);

    restore_server("backup");
    expect_text(served_ratings("sum", "0"), "");
    start(&home);
    expect_counted_once(&home);
    cr_expect_eq(earned_at(&home, "first"), earned);
    player_close(&home);
}

Test(sync_bringing, it_waits_for_a_server_that_takes_dates_and_holds_up_nothing)
{
    playlog_ticks earned = play_offline(&home);
    home.game.now = true_time();
    struct proxy *proxy = open_behind_cna_proxy(&home, "20");
    playlog_local_progress *progress = NULL;
    bring(&home, "Wren");
    cr_expect_not(rate(&home, "best", 7).queued);
    assert_ok(playlog_get_local_progress(home.game.client, home.game.gamer, &progress));
    cr_expect_not(progress->can_be_sent);
    playlog_free(progress);
    player_close(&home);
    expect_text(served_ratings("best", "0"), "7");
    expect_text(served_ratings("sum", "0"), "");

    proxy_withhold_capabilities(proxy, false);
    sign_in_behind(proxy, &home);
    expect_counted_once(&home);
    cr_expect_eq(earned_at(&home, "first"), earned);
    player_close(&home);
    proxy_stop(proxy);
}

Test(sync_bringing, the_account_keeps_it_when_the_profile_is_erased_before_it_was_sent)
{
    play_offline(&home);
    start(&home);
    player_close(&home);
    server_stop();
    start_remembered(&home);
    bring(&home, "Wren");
    player_close(&home);
    tool_output("forget", "Wren", "--yes", "--store", player_store(&home));
    cr_expect_null(file_holding(player_store(&home), "Wren"));
    tool_output("verify", "--store", player_store(&home));

    server_come_back();
    start(&home);
    expect_counted_once(&home);
    player_close(&home);
}

Test(sync_bringing, an_erased_account_frees_the_profile_and_gets_nothing_twice_if_it_returns)
{
    play_offline(&home);
    start(&home);
    bring(&home, "Wren");
    expect_counted_once(&home);
    player_close(&home);
    tool_output("forget", "Pell", "--yes", "--store", player_store(&home));
    start(&home);
    cr_expect(bring(&home, "Wren"));
    expect_counted_once(&home);
    player_close(&home);

    server_tool("forget", "Pell", "--yes");
    tool_output("forget", "Pell", "--yes", "--store", player_store(&home));
    start_as_ivo(&home);
    cr_expect(bring(&home, "Wren"));
    expect_counted_once(&home);
    player_close(&home);
    tool_output("verify", "--store", player_store(&home));
}

Test(sync_bringing, what_was_reset_or_revoked_stays_behind_and_a_large_row_loses_only_its_columns)
{
    static char long_text[3000];
    memset(long_text, 'x', sizeof long_text - 1);
    playlog_column column = {"story", PLAYLOG_COLUMN_STRING, .data = long_text};
    start_offline(&home, "Wren");
    rate(&home, "sum", 5000);
    assert_ok(playlog_reset_progress(home.game.client, home.game.gamer));
    award(&home, "first");
    award(&home, "second");
    assert_ok(playlog_rate(home.game.client, home.game.gamer,
                           &(playlog_rating){"sum", 0, 120, &column, 1}));
    drive(&home, 6);
    player_close(&home);
    tool_output("revoke", "Wren", "second", "--reason", "test", "--store", player_store(&home));

    start(&home);
    bring(&home, "Wren");
    expect_counted_once(&home);
    player_close(&home);
}

Test(sync_bringing, a_refusal_names_its_cause_and_a_decline_is_remembered)
{
    play_offline(&home);
    start(&home);
    playlog_client *client = home.game.client;
    cr_expect_eq(playlog_bring_progress(client, home.game.gamer, "Nobody"), PLAYLOG_NOT_FOUND);
    assert_message(&home.game, "no local profile with that gamertag");
    cr_expect_eq(playlog_bring_progress(client, home.game.gamer, NULL), PLAYLOG_INVALID_ARGUMENT);
    cr_expect_eq(playlog_bring_progress(client, 99, "Wren"), PLAYLOG_INVALID_ARGUMENT);
    assert_message(&home.game, "99 is not a gamer");
    playlog_gamer guest = 0;
    assert_ok(playlog_sign_in_guest(client, 1, &guest));
    cr_expect_eq(playlog_bring_progress(client, guest, "Wren"), PLAYLOG_NO_PRIVILEGE);
    assert_ok(playlog_decline_progress(client, home.game.gamer));
    player_close(&home);
    cr_expect_null(file_holding(player_store(&home), "Nobody"));

    start(&home);
    playlog_local_progress *progress = NULL;
    assert_ok(playlog_get_local_progress(home.game.client, home.game.gamer, &progress));
    cr_expect(progress->is_answered && progress->can_be_sent && progress->count == 1);
    playlog_free(progress);
    expect_text(served_ratings("sum", "0"), "");
    player_close(&home);
}
