/* Several handles, and several processes, on one store. */
#include "engine/client/client.h"
#include "tests/engine/game.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <unistd.h>

SANDBOXED_SUITE(sharing);

static struct game one;
static struct game two;

Test(sharing, a_handle_hears_of_anothers_awards_but_not_of_its_sign_ins)
{
    game_start(&one);
    game_open(&two);
    assert_ok(game_rate(&one, "Ivo", "b", 7));
    assert_ok(playlog_award(one.client, one.gamer, "dawn"));
    game_await(&two, "dawn");
    assert_text(game_heard(&two), "award Pell dawn;");
    assert_text(game_board(&two, "b"), "1 Ivo 7;");
    cr_expect_eq(playlog_player_gamer(two.client, 0), 0);
    game_close(&one);
    game_close(&two);
}

Test(sharing, a_stat_in_flight_reads_with_what_another_has_added_meanwhile)
{
    game_start(&one);
    game_start(&two);
    assert_ok(playlog_report_stat(one.client, one.gamer, "laps", PLAYLOG_STAT_SUM, 10));
    assert_ok(playlog_flush(one.client));
    assert_ok(playlog_award(one.client, one.gamer, "dawn"));
    /* More than one update folds, so that the other's own report stays in flight. */
    for (int i = 0; i < 2000; i++)
        assert_ok(playlog_begin_rate(one.client, one.gamer, &(playlog_rating){.board = "b"}, NULL,
                                     NULL, NULL));
    game_close(&one);

    assert_ok(playlog_report_stat(two.client, two.gamer, "laps", PLAYLOG_STAT_SUM, 1));
    assert_ok(playlog_begin_flush(two.client, NULL, NULL, NULL));
    game_await(&two, "dawn");
    cr_expect_eq(game_stat(&two, "laps"), 11);
    game_close(&two);
}

Test(sharing, idle_handles_do_not_answer_each_other)
{
    game_start(&one);
    game_start(&two);
    assert_ok(playlog_award(one.client, one.gamer, "dawn"));
    game_await(&two, "dawn");
    uint64_t recorded = 0;
    for (int round = 0; round < 5; round++) {
        playlog_update(one.client);
        playlog_update(two.client);
        assert_ok(playlog_flush(one.client));
        assert_ok(playlog_flush(two.client));
        if (round == 0) recorded = game_recorded(&one) + game_recorded(&two);
    }
    cr_expect_eq(game_recorded(&one) + game_recorded(&two), recorded);
    game_close(&one);
    game_close(&two);
}

Test(sharing, a_race_to_one_name_and_one_award_has_one_winner)
{
    struct game *const racers[] = {&one, &two};
    two.now = GAME_NOON + HOUR;
    for (size_t i = 0; i < COUNT_OF(racers); i++)
        game_open(racers[i]);
    for (size_t i = 0; i < COUNT_OF(racers); i++) {
        struct game *racer = racers[i];
        racer->gamer = game_sign_in(racer, "Newcomer");
        assert_ok(playlog_report_stat(racer->client, racer->gamer, "laps", PLAYLOG_STAT_SUM, 3));
        assert_ok(playlog_begin_award(racer->client, racer->gamer, "dawn", game_done, racer, NULL));
    }
    game_close(&two);
    game_close(&one);
    cr_expect_neq(one.completion.changed, two.completion.changed);
    assert_contains(game_heard(&one), "award Newcomer dawn;");
    assert_contains(game_heard(&two), "award Newcomer dawn;");

    playlog_ticks first = one.completion.changed ? one.now : two.now;
    game_open(&one);
    one.gamer = game_sign_in(&one, "Newcomer");
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(one.client, one.gamer, &list));
    cr_expect(list->count == 1 && list->items[0]->earned_ticks == first);
    playlog_free(list);
    cr_expect_eq(game_stat(&one, "laps"), 6);
    game_close(&one);
}

enum {
    RATINGS_EACH = 20
};

enum racer_status {
    RACER_LOST = 10, /* clear of the status of a failed assertion */
    RACER_WON,
    RACER_FAILED,
};

/* It runs in a child, where the test's assertions cannot. */
static int race(int awaits_start)
{
    while (awaits_start && file_status("start").kind == FILE_MISSING)
        usleep(1000);
    playlog_options options = game_options(&one);
    playlog_client *client = NULL;
    playlog_gamer gamer = 0;
    playlog_operation award = 0;
    playlog_completion completion = {0};
    playlog_error error;
    if (playlog_open(&options, &client, &error) != PLAYLOG_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    playlog_sign_in(client, PLAYLOG_ANY_PLAYER, "Newcomer", &gamer);
    playlog_begin_award(client, gamer, "dawn", NULL, NULL, &award);
    playlog_result result = playlog_wait(client, award, &completion);
    for (int i = 0; i < RATINGS_EACH && result == PLAYLOG_OK; i++)
        result = playlog_rate(client, gamer, &(playlog_rating){.board = "b", .rating = 1});
    if (playlog_close(client) != PLAYLOG_OK || result != PLAYLOG_OK) return RACER_FAILED;
    return completion.changed ? RACER_WON : RACER_LOST;
}

Test(sharing, processes_that_race_on_a_new_store_lose_nothing)
{
    game_write(GAME_BOARDS, "[{'key':'b','keep':'sum'}]");
    pid_t children[3];
    for (size_t i = 0; i < COUNT_OF(children); i++)
        children[i] = spawn_function(race, false);
    int winners = 0;
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        int status = wait_for_process(children[i]);
        cr_assert(status == RACER_WON || status == RACER_LOST);
        winners += status == RACER_WON;
    }
    cr_expect_eq(winners, 1);

    game_open(&one);
    assert_text(game_board(&one, "b"), "1 Newcomer 60;");
    assert_text(playlog_profile_name(one.client, 0), "Newcomer");
    cr_expect_null(playlog_profile_name(one.client, 1));
    game_close(&one);
    cr_expect_eq(game_assert_all_replay(), COUNT_OF(children) + 1);
}

Test(sharing, an_update_takes_in_what_another_process_saves)
{
    /* Before the store is open, which a child must not inherit. */
    pid_t child = spawn_function(race, true);
    game_open(&one);
    write_text("start", "");
    game_await(&one, "award Newcomer dawn;");
    cr_assert_eq(wait_for_process(child), RACER_WON);
    game_close(&one);
}

static void earn(struct game *game, const char *key, int64_t laps)
{
    assert_ok(playlog_report_stat(game->client, game->gamer, "laps", PLAYLOG_STAT_SUM, laps));
    assert_ok(playlog_award(game->client, game->gamer, key));
    assert_ok(playlog_rate(game->client, game->gamer, &(playlog_rating){"b", .rating = laps}));
    assert_ok(playlog_flush(game->client));
}

Test(sharing, two_clients_that_create_one_name_in_two_cases_get_one_gamer)
{
    game_write(GAME_CATALOG, "[{'key':'dawn','score':1},{'key':'dusk','score':1},"
                             "{'key':'ten','score':1,'stat':'laps','threshold':10}]");
    game_open(&one);
    game_open(&two);
    one.gamer = game_sign_in(&one, "Pell");
    two.gamer = game_sign_in(&two, "pell");
    earn(&one, "dawn", 4);
    earn(&two, "dusk", 7);
    assert_ok(playlog_flush(two.client));
    assert_text(game_earned(&two, two.gamer), "dawn;dusk;ten;");
    /* The two writers race, and the spelling of the one that commits first stays. */
    bool has_one_won = names_find(&two.client->session.stored.gamers, span_of("Pell")) != 0;
    assert_text(game_board(&two, "b"), has_one_won ? "1 Pell 7;" : "1 pell 7;");
    cr_expect_eq(names_count(&two.client->session.stored.gamers), 1);
    cr_expect_eq(game_stat(&two, "laps"), 11);
    cr_expect_eq(game_sign_in(&two, "PELL"), two.gamer);
    game_close(&one);
    game_close(&two);

    game_start(&one);
    assert_text(game_earned(&one, one.gamer), "dawn;dusk;ten;");
    game_close(&one);
}

Test(sharing, a_name_whose_case_is_changed_in_the_roster_keeps_its_progress)
{
    game_start(&one);
    earn(&one, "dawn", 4);
    game_close(&one);
    game_write(GAME_ROSTER, "{'version':1,'profiles':[{'gamertag':'PELL'}]}");
    game_start(&one);
    assert_text(game_earned(&one, one.gamer), "dawn;");
    game_close(&one);
}
