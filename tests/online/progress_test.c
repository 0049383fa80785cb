/* An account's achievements and boards, through the calls that a game makes offline. */
#include "tests/online/support/player.h"
#include "tests/online/support/probe.h"

ONLINE_SUITE(online_progress);

static void rate(struct player *player, const char *board, int64_t rating)
{
    assert_ok(playlog_rate(player->game.client, player->game.gamer,
                           &(playlog_rating){.board = board, .rating = rating}));
}

Test(online_progress, an_award_completes_with_the_servers_answer_and_follows_the_account)
{
    struct player home = {.machine = "a"};
    struct player away = {.machine = "b"};
    struct game *game = &home.game;
    player_start(&home, "Pell");
    assert_ok(playlog_begin_award(game->client, game->gamer, "first", game_done, game, NULL));
    game_await(game, "done OK changed;");
    cr_assert_not(game->completion.queued);
    assert_contains(game_heard(game), "award Pell first;");
    assert_ok(playlog_report_stat(game->client, game->gamer, "miles", PLAYLOG_STAT_SUM, 120));
    game_await(game, "rule Pell miles;");
    player_settle(&home);

    player_start(&away, "Pell");
    playlog_achievements *achievements = NULL;
    playlog_profile *profile = NULL;
    assert_ok(playlog_get_achievements(away.game.client, away.game.gamer, &achievements));
    cr_assert(achievements->items[0]->earned_online && !achievements->items[1]->earned &&
              achievements->items[2]->earned_online);
    assert_ok(playlog_get_profile(away.game.client, away.game.gamer, &profile));
    cr_assert(profile->gamer_score == 25 && profile->total_achievements == 2);
    assert_text(profile->gamertag, "Pell");
    playlog_free(achievements);
    playlog_free(profile);

    assert_ok(playlog_begin_award(away.game.client, away.game.gamer, "first", game_done, &away.game,
                                  NULL));
    game_await(&away.game, "done OK;");
    cr_assert_not(strstr(game_heard(&away.game), "award"));
    player_close(&home);
    player_close(&away);
}

Test(online_progress, what_the_operator_takes_away_can_be_earned_again)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    player_start(&pell, "Pell");
    assert_ok(playlog_award(game->client, game->gamer, "first"));
    player_close(&pell);
    admin("reset-earned", GAME);

    player_start(&pell, "Pell");
    assert_text(game_earned(game, game->gamer), "");
    assert_ok(playlog_award(game->client, game->gamer, "first"));
    assert_text(game_earned(game, game->gamer), "first;");

    /* Also in the session that earned it. */
    player_settle(&pell);
    admin("reset-earned", GAME);
    poll_now(game->client, game->gamer);
    player_settle(&pell);
    assert_text(game_earned(game, game->gamer), "");
    assert_ok(playlog_award(game->client, game->gamer, "first"));
    player_settle(&pell);
    assert_text(game_earned(game, game->gamer), "first;");
    player_close(&pell);
}

Test(online_progress, a_title_without_files_has_the_servers_achievements)
{
    struct player pell = {.machine = "a"};
    file_remove(GAME_CATALOG);
    player_start(&pell, "Pell");
    assert_ok(playlog_award(pell.game.client, pell.game.gamer, "third"));
    game_await(&pell.game, "problem UNKNOWN_ACHIEVEMENT;");
    assert_contains(pell.game.problem.message, "\"third\" is on the server, and counts once");
    playlog_achievements *achievements = NULL;
    assert_ok(playlog_get_achievements(pell.game.client, pell.game.gamer, &achievements));
    cr_assert_eq(achievements->count, 3);
    assert_text(playlog_find_achievement(achievements, "second")->name, "Second");
    playlog_free(achievements);
    player_close(&pell);
}

Test(online_progress, boards_are_paged_on_the_server)
{
    struct player pell = {.machine = "a"};
    struct player ivo = {.machine = "b"};
    player_start(&pell, "Pell");
    player_start(&ivo, "Ivo");
    playlog_column car = {"car", PLAYLOG_COLUMN_STRING, .data = "Coupe"};
    assert_ok(
        playlog_rate(ivo.game.client, ivo.game.gamer, &(playlog_rating){"lap", 0, 61, &car, 1}));
    rate(&pell, "lap", 70);
    rate(&pell, "lap", 80);
    assert_text(game_board(&pell.game, "lap"), "1 Ivo 61;2 Pell 70;");
    assert_text(
        game_rows(&pell.game, (playlog_query){.board = "lap", .scope = PLAYLOG_SCOPE_SIGNED_IN}),
        "2 Pell 70;");

    playlog_page *page = NULL;
    playlog_query query = {sizeof query, "lap", .page_size = 1, .around = "pell"};
    assert_ok(playlog_read_board(pell.game.client, &query, &page));
    cr_assert(page->start == 1 && page->total == 2 && page->entries[0]->gamer == pell.game.gamer &&
              !page->can_page_down);
    assert_ok(playlog_page_up(pell.game.client, &page));
    assert_text(playlog_find_column(page->entries[0], "car", PLAYLOG_COLUMN_STRING)->data, "Coupe");
    playlog_free(page);
    query.board = "nowhere";
    assert_result(playlog_read_board(pell.game.client, &query, &page), PLAYLOG_NOT_FOUND);
    assert_message(&pell.game, "no such board; declare it");
    query.page_size = 101;
    assert_result(playlog_read_board(pell.game.client, &query, &page), PLAYLOG_OUT_OF_RANGE);
    player_close(&pell);
    player_close(&ivo);
}

Test(online_progress, why_does_not_take_a_refused_rating_for_an_award_of_that_key)
{
    struct player pell = {.machine = "a"};
    write_quoted("ranked/GamerServices/Leaderboards.json", "[{'key':'first','arbitrated':true}]");
    admin("provision", GAME, "ranked");
    player_start(&pell, "Pell");
    assert_result(
        playlog_rate(pell.game.client, pell.game.gamer, &(playlog_rating){.board = "first"}),
        PLAYLOG_NO_PRIVILEGE);
    player_close(&pell);
    assert_contains(tool_output("why", "Pell", "first", "--json", "--store", player_store(&pell)),
                    "neverAsked");
}

Test(online_progress, ratings_outside_the_servers_bounds_hold_up_nothing)
{
    struct player pell = {.machine = "a"};
    player_start(&pell, "Pell");
    admin("bounds", GAME, "lap", "50", "none");
    for (int64_t rating = 0; rating < 20; rating++)
        assert_result(playlog_rate(pell.game.client, pell.game.gamer,
                                   &(playlog_rating){.board = "lap", .rating = rating}),
                      PLAYLOG_INVALID_ARGUMENT);
    assert_message(&pell.game, "bounds");
    rate(&pell, "lap", 55);
    assert_text(game_board(&pell.game, "lap"), "1 Pell 55;");
    player_close(&pell);
}
