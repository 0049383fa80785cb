/* Nothing that is earned is lost to the network, and nothing counts twice. */
#include "tests/online/support/player.h"

#include <unistd.h>

ONLINE_SUITE(outbox);

static void add_points(struct game *game, int64_t points)
{
    assert_ok(playlog_begin_rate(game->client, game->gamer,
                                 &(playlog_rating){.board = "points", .rating = points}, NULL, NULL,
                                 NULL));
}

static void restore(struct player *player)
{
    player_open(player);
    game_await(&player->game, "in Pell;");
    player->game.gamer = playlog_player_gamer(player->game.client, 0);
}

static const struct json *audit_of(struct player *player, const char *board)
{
    return tool_json("audit", "Pell", "--board", board, "--store", player_store(player));
}

Test(outbox, a_player_starts_without_the_server_and_goes_on_earning)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    player_start(&pell, "Pell");
    assert_ok(playlog_award(game->client, game->gamer, "first"));
    player_close(&pell);
    server_kill();

    restore(&pell);
    assert_ok(playlog_begin_award(game->client, game->gamer, "second", game_done, game, NULL));
    game_await(game, "done OK;");
    cr_assert(game->completion.queued && !playlog_is_connected(game->client));
    assert_text(game_earned(game, game->gamer), "first;second;");
    playlog_operation rating = 0;
    playlog_completion completion;
    assert_ok(playlog_begin_rate(game->client, game->gamer,
                                 &(playlog_rating){"points", .rating = 5}, NULL, NULL, &rating));
    assert_ok(playlog_wait(game->client, rating, &completion));
    cr_assert(completion.queued && completion.rating == 5);
    admin("bounds", GAME, "lap", "50", "none");
    assert_ok(playlog_rate(game->client, game->gamer, &(playlog_rating){.board = "lap"}));
    assert_ok(playlog_rate(game->client, game->gamer, &(playlog_rating){.board = "nowhere"}));
    add_points(game, 7);
    playlog_page *page = NULL;
    assert_result(playlog_read_board(
                      game->client, &(playlog_query){sizeof(playlog_query), .board = "lap"}, &page),
                  PLAYLOG_NETWORK);
    player_close(&pell);
    const char *why =
        run_tool_expecting(0, WORDS("why", "Pell", "second", "--store", player_store(&pell)))->out;
    assert_contains(why, "waits in the outbox");
    expect_json(audit_of(&pell, "points"), "ratings.1.delivery", "'queued'");

    restore(&pell);
    cr_assert_eq(game_queued(game, game->gamer), 5);
    server_come_back();
    player_empty_outbox(&pell);
    assert_contains(game->heard, "connection OK;");
    assert_contains(game->heard, "problem INVALID_ARGUMENT;");
    assert_contains(game->problem.message,
                    "the queued rating on \"nowhere\" is on the server, and counts once");
    assert_text(game_board(game, "points"), "1 Pell 12;");
    player_close(&pell);
    assert_contains(admin("inspect"), "\n2");

    const struct json *audit = audit_of(&pell, "points");
    cr_expect_eq(json_count(json_at(audit, "ratings")), 2);
    expect_json(audit, "ratings.1.rating", "7");
    expect_json(audit, "ratings.1.delivery", "'accepted'");
    assert_contains(tool_error(1, "revoke", "--position", json_text_at(audit, "ratings.1.position"),
                               "--reason", "a test", "--store", player_store(&pell)),
                    "in the server's store");
    expect_json(audit_of(&pell, "lap"), "ratings.0.refusedWith", "'INVALID_ARGUMENT'");
    assert_contains(tool_output("audit", "--board", "lap", "--store", player_store(&pell)),
                    "refused by the server with INVALID_ARGUMENT");
}

Test(outbox, a_server_that_is_killed_in_the_middle_counts_each_rating_once)
{
    enum {
        ROUNDS = 3,
        RATINGS = 12
    };
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    player_start(&pell, "Pell");
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < RATINGS; i++)
            add_points(game, 1);
        assert_ok(playlog_flush(game->client));
        for (uint32_t before = game_queued(game, game->gamer);
             game_queued(game, game->gamer) + 2 + round > before;)
            playlog_update(game->client);
        server_kill();
        server_come_back();
    }
    player_empty_outbox(&pell);
    assert_text(game_board(game, "points"), text("1 Pell %d;", ROUNDS * RATINGS));
    player_close(&pell);
}

/* As after a crash between the server's answer and its receipt. */
Test(outbox, a_copy_of_the_store_that_sends_it_all_again_changes_nothing)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    player_start(&pell, "Pell");
    server_kill();
    add_points(game, 3);
    add_points(game, 4);
    player_close(&pell);
    run_tool_expecting(0, WORDS("backup", "-o", "b/store", "--store", player_store(&pell)));
    server_come_back();

    struct player copy = {.machine = "b"};
    player_start(&pell, "Pell");
    player_start(&copy, "Pell");
    player_empty_outbox(&pell);
    player_empty_outbox(&copy);
    assert_text(game_board(game, "points"), "1 Pell 7;");
    player_close(&pell);
    player_close(&copy);
}

Test(outbox, two_games_on_one_store_send_each_others_entries_in_order)
{
    struct player first = {.machine = "a"};
    struct player second = {.machine = "a"};
    player_start(&first, "Pell");
    restore(&second);
    for (int i = 0; i < 10; i++) {
        add_points(&first.game, 1);
        add_points(&second.game, 100);
    }
    assert_ok(playlog_flush(first.game.client));
    assert_ok(playlog_flush(second.game.client));
    for (int tries = 0;
         game_queued(&first.game, first.game.gamer) + game_queued(&second.game, second.game.gamer) >
         0;
         tries++) {
        cr_assert_lt(tries, 120000);
        playlog_update(first.game.client);
        playlog_update(second.game.client);
        usleep(1000);
    }
    assert_text(game_board(&first.game, "points"), "1 Pell 1010;");
    assert_text(game_board(&second.game, "points"), "1 Pell 1010;");
    player_close(&first);
    player_close(&second);
}

Test(outbox, one_accounts_entries_never_go_to_another)
{
    struct player machine = {.machine = "a"};
    struct game *game = &machine.game;
    player_start(&machine, "Pell");
    server_kill();
    add_points(game, 9);
    assert_ok(playlog_sign_out(game->client, game->gamer));
    player_close(&machine);
    server_come_back();

    player_start(&machine, "Ivo");
    cr_assert_eq(game_queued(game, game->gamer), 0);
    assert_text(game_board(game, "points"), "");
    assert_ok(playlog_sign_in_account(game->client, 1, "Pell", PLAYER_PASSWORD, &game->gamer));
    player_empty_outbox(&machine);
    assert_text(game_board(game, "points"), "1 Pell 9;");
    player_close(&machine);
}
