/* What a player and their game see of grants, resets, bans and reports. */
#include "tests/online/support/guided.h"
#include "tests/online/support/probe.h"
#include "tests/online/sync/machines.h"

SYNC_SUITE(moderated_sync);
ONLINE_SUITE(moderated);

static struct player pell = {.machine = "a"};

Test(moderated_sync, a_grant_reaches_a_running_game_and_one_that_starts_later)
{
    start(&home);
    admin("grant", GAME, "Pell", "first", "--reason", "lost");
    sync_now(&home);
    assert_text(game_earned(&home.game, home.game.gamer), "first;");
    start(&away);
    assert_text(game_earned(&away.game, away.game.gamer), "first;");
    player_close(&home);
    player_close(&away);
}

Test(moderated_sync, after_a_reset_no_machine_brings_the_progress_back)
{
    start(&home);
    award(&home, "first");
    rate(&home, "best", 90);
    drive(&home, 12);
    sync_now(&home);
    player_close(&home);

    start(&away);
    server_stop();
    assert_ok(playlog_begin_award(away.game.client, away.game.gamer, "second", NULL, NULL, NULL));
    drive(&away, 3);
    cr_assert_gt(game_queued(&away.game, away.game.gamer), 0);
    player_close(&away);
    pass_time(TICKS_PER_HOUR);
    admin("reset-player", GAME, "Pell", "--reason", "asked for");
    pass_time(TICKS_PER_HOUR);
    server_come_back();

    struct player *machines[] = {&away, &home};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        struct game *game = &machines[i]->game;
        start_remembered(machines[i]);
        sync_now(machines[i]);
        sync_now(machines[i]);
        assert_text(game_earned(game, game->gamer), "");
        cr_expect_eq(game_stat(game, "laps"), 0);
    }
    expect_at(admin_json("inspect"), "earned", "0");
    assert_text(served_ratings("best", "0"), "");

    cr_expect(award(&home, "first").changed);
    rate(&home, "best", 10);
    assert_text(served_ratings("best", "0"), "10");
    player_close(&home);
    player_close(&away);
}

static void keep_message(playlog_client *client, const playlog_notice *notice, void *kept)
{
    (void)client;
    if (notice->kind == PLAYLOG_NOTICE_SIGNED_OUT)
        *(const char **)kept = text("%s", notice->message);
}

Test(moderated, the_game_is_told_the_reason_and_the_end_of_a_ban)
{
    const char *terms = "the account has been banned until 2999-05-17 14:30 UTC: speed hack";
    const char *told = "";
    player_start(&pell, "Pell");
    playlog_client *client = pell.game.client;
    assert_ok(playlog_subscribe(client, keep_message, &told));
    admin("ban", "Pell", "--reason", "speed hack", "--until", "2999-05-17T14:30");
    poll_now(client, pell.game.gamer);
    game_await(&pell.game, "out Pell banned;");
    assert_text(told, terms);

    cr_expect_eq(playlog_sign_in_account(client, 0, "Pell", PLAYER_PASSWORD, NULL),
                 PLAYLOG_AUTHENTICATION_FAILED);
    assert_message(&pell.game, terms);
    cr_expect_eq(playlog_sign_in_account(client, 0, "Pell", "only a guess", NULL),
                 PLAYLOG_AUTHENTICATION_FAILED);
    cr_expect_null(strstr(playlog_last_error(client)->message, "banned"));
    player_close(&pell);
    assert_keeps_no(player_store(&pell), "speed hack");
}

Test(moderated, a_game_reports_a_player)
{
    player_start(&pell, "Pell");
    playlog_client *client = pell.game.client;
    playlog_gamer gamer = pell.game.gamer;
    assert_ok(playlog_report_player(client, gamer, "ivo", PLAYLOG_CONDUCT_NAME, NULL));
    cr_expect_eq(playlog_report_player(client, gamer, "Nobody", PLAYLOG_CONDUCT_NAME, ""),
                 PLAYLOG_NOT_FOUND);
    cr_expect_eq(playlog_report_player(client, gamer, "Ivo", PLAYLOG_CONDUCT_NAME, filler(257)),
                 PLAYLOG_INVALID_ARGUMENT);
    cr_expect_eq(playlog_report_player(client, gamer, "Ivo", (playlog_conduct)9, ""),
                 PLAYLOG_OUT_OF_RANGE);
    expect_has(admin_json("reports"), "reports.0",
               "{'about':'Ivo','from':'Pell','kind':'name','text':null}");
    player_close(&pell);
}

Test(moderated, the_gamer_card_sends_a_report_whose_text_no_recording_keeps)
{
    player_start(&pell, "Pell");
    assert_ok(playlog_show_gamer_card(pell.game.client, 0, "Ivo"));
    choose(&pell, PHRASE_report_player);
    choose(&pell, PHRASE_conduct_abuse);
    enter_text(&pell, SECRET);
    cr_expect_eq(screen(&pell)->system.place.page, PAGE_CARD);
    assert_call_outcome(&pell, PLAYLOG_OK);
    expect_has(admin_json("reports"), "reports.0",
               "{'about':'Ivo','kind':'abuse','text':'" SECRET "'}");
    player_close(&pell);
    assert_keeps_no(player_store(&pell), SECRET);
}
