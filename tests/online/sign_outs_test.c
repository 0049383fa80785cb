/* Why a gamer is signed out, and when automatic sign-in is over. */
#include "engine/client/client.h"
#include "tests/online/support/guided.h"

#include <unistd.h>

ONLINE_SUITE(sign_outs);

static struct player pell = {.machine = "a"};
static struct game *const game = &pell.game;

static void ban(void)
{
    admin("ban", "Pell");
}

static void unban(void)
{
    admin("unban", "Pell");
}

static void change_password(void)
{
    admin_fed(PLAYER_PASSWORD "\n", "password", "Pell");
}

static void revoke_user(void)
{
    admin("revoke-user", "Pell");
}

static void outdate(void)
{
    admin("title-minimum-version", GAME, "2.0");
}

static void accept_any_version(void)
{
    admin("title-minimum-version", GAME, "");
}

static void let_a_month_pass(void)
{
    pass_days(30);
    pass_seconds(60);
}

static const struct cause {
    const char *reason;
    void (*bring_about)(void);
    void (*undo)(void);
} causes[] = {
    {"banned", ban, unban},
    {"newPassword", change_password, NULL},
    {"revoked", revoke_user, NULL},
    {"outdated", outdate, accept_any_version},
    {"expired", let_a_month_pass, NULL},
};

/* Returns how many updates it took. */
static int await_auto_sign_in(void)
{
    int updates = 0;
    for (; playlog_is_auto_signing_in(game->client); updates++) {
        cr_assert_lt(updates, 60000);
        playlog_update(game->client);
        usleep(1000);
    }
    return updates;
}

/* Closes the game, whose only calls were that wait, and has it hear the same in a replay. */
static void close_and_replay_the_wait(int updates)
{
    const char *heard = text("%s", game_heard(game));
    assert_ok(playlog_save_bundle(game->client, "bug", 0));
    player_close(&pell);
    playlog_options options = player_options(&pell);
    options.replay_file = "bug";
    game_open_with(game, options);
    cr_assert_eq(await_auto_sign_in(), updates);
    assert_text(game_heard(game), heard);
    assert_ok(playlog_save_bundle(game->client, "unused", 0));
    assert_ok(playlog_close(game->client));
    file_remove("bug");
}

Test(sign_outs, the_notice_says_why_and_the_outbox_waits_for_the_next_sign_in)
{
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        player_start(&pell, "Pell");
        assert_ok(playlog_sign_in_guest(game->client, PLAYLOG_ANY_PLAYER, NULL));
        causes[i].bring_about();
        playlog_rating point = {.board = "points", .rating = 1};
        assert_ok(playlog_rate(game->client, game->gamer, &point));
        game_await(game, text("out Pell (1) %s;out Pell %s;", causes[i].reason, causes[i].reason));
        assert_result(playlog_rate(game->client, game->gamer, &point), PLAYLOG_SIGNED_OUT);
        assert_message(game, "Pell was signed out: ");
        player_close(&pell);
        if (causes[i].undo) causes[i].undo();
    }
    player_start(&pell, "Pell");
    player_empty_outbox(&pell);
    assert_text(game_board(game, "points"), text("1 Pell %zu;", COUNT_OF(causes)));
    player_close(&pell);
    const char *log = tool_output("log", "--store", player_store(&pell));
    assert_contains(log, "reason=newPassword");
}

Test(sign_outs, a_remembered_account_that_is_refused_says_why)
{
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        player_start(&pell, "Pell");
        player_close(&pell);
        causes[i].bring_about();
        player_open(&pell);
        int updates = await_auto_sign_in();
        assert_contains(game->heard, text("refused Pell as 0 %s;", causes[i].reason));
        cr_assert_eq(playlog_player_gamer(game->client, 0), 0);
        const struct toasts *toasts = &game->client->session.guide->toasts;
        cr_assert(toasts->count == 1 && toasts->ring[0].kind == TOAST_SIGN_IN_REFUSED);
        cr_assert_null(strstr(game->heard, "out Pell"));
        if (causes[i].bring_about == outdate)
            player_close(&pell);
        else
            close_and_replay_the_wait(updates);
        if (causes[i].undo) causes[i].undo();
    }
}

Test(sign_outs, the_game_that_replaces_an_outdated_one_signs_in_by_itself)
{
    player_start(&pell, "Pell");
    outdate();
    assert_ok(playlog_award(game->client, game->gamer, "first"));
    game_await(game, "out Pell outdated;");
    player_close(&pell);

    playlog_options options = player_options(&pell);
    options.game_version = "2.0";
    game_open_with(game, options);
    await_auto_sign_in();
    game->gamer = playlog_player_gamer(game->client, 0);
    player_empty_outbox(&pell);
    assert_contains(server_tool("profile", "Pell", "--json"), "\"gamerScore\":5");
    player_close(&pell);
}

Test(sign_outs, a_player_who_signs_out_of_one_game_is_the_reason_in_another)
{
    struct player second = {.machine = "a"};
    player_start(&pell, "Pell");
    player_open(&second);
    game_await(&second.game, "in Pell;");
    player_settle(&second);
    assert_ok(playlog_sign_out(game->client, game->gamer));
    game_await(game, "out Pell;");
    player_close(&pell);
    playlog_client *client = second.game.client;
    playlog_award(client, playlog_player_gamer(client, 0), "first");
    game_await(&second.game, "out Pell;");
    player_close(&second);
}

Test(sign_outs, automatic_sign_in_ends_with_nobody_with_everyone_and_with_the_server_away)
{
    player_open(&pell);
    cr_assert(playlog_is_auto_signing_in(game->client));
    int updates = await_auto_sign_in();
    assert_text(game->heard, "");
    close_and_replay_the_wait(updates);

    player_start(&pell, "Pell");
    assert_ok(playlog_sign_in_account(game->client, 1, "Ivo", PLAYER_PASSWORD, NULL));
    player_close(&pell);
    for (int is_away = 0; is_away <= 1; is_away++) {
        if (is_away) server_stop();
        player_open(&pell);
        updates = await_auto_sign_in();
        assert_contains(game->heard, "in Pell;");
        assert_contains(game->heard, "in Ivo;");
        close_and_replay_the_wait(updates);
    }

    playlog_options options = player_options(&pell);
    options.flags = PLAYLOG_NO_AUTO_SIGN_IN;
    game_open_with(game, options);
    cr_assert_not(playlog_is_auto_signing_in(game->client));
    player_close(&pell);
}
