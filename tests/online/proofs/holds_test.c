/* A run that the server may want outlasts the end of its game, and the tape budget. */
#include "io/log/files/tape_holds.h"
#include "tests/online/proofs/contestant.h"

#include <stdlib.h>
#include <unistd.h>

CONTEST_SUITE(held_runs);

enum {
    BUDGET = 4 << 20,
};

static struct player pell = {.machine = "Pell"};

static uint32_t count_holds(void)
{
    struct tape_folder folder;
    struct tape_hold hold;
    playlog_error error;
    assert_ok(tape_folder_list(player_store(&pell), NULL, &folder, &error));
    uint32_t count = 0;
    for (uint32_t i = 0; i < folder.files.count; i++)
        count += tape_hold_parse(&folder.files.items[i], &hold);
    tape_folder_free(&folder);
    return count;
}

static void await_no_holds(void)
{
    while (count_holds() > 0) {
        playlog_update(pell.game.client);
        usleep(1000);
    }
}

/* Noise does not compress. */
static void fill_with_noise(uint32_t *words, size_t size)
{
    static uint64_t noise = 1;
    for (size_t i = 0; i < size / sizeof *words; i++) {
        noise = noise * 6364136223846793005U + 1;
        words[i] = (uint32_t)(noise >> 32);
    }
}

static void fill_budget_with_data(void)
{
    uint32_t data[1024];
    for (size_t size = 0; size < (size_t)2 * BUDGET; size += sizeof data) {
        if (size % TAPE_SIZE == 0) assert_ok(playlog_checkpoint(pell.game.client, "later", 5));
        fill_with_noise(data, sizeof data);
        assert_ok(playlog_replayable(pell.game.client, "noise", data, sizeof data));
    }
}

static void play_run_larger_than_the_budget(void)
{
    uint32_t *state = malloc(BUDGET);
    fill_with_noise(state, BUDGET);
    assert_ok(playlog_checkpoint(pell.game.client, state, BUDGET));
    free(state);
    struct tally_game game = {.client = pell.game.client};
    cr_assert(tally_frame(&game, 42) && tally_frame(&game, 0));
}

static void open_with_the_budget(void)
{
    playlog_options options = player_options(&pell);
    options.flags |= PLAYLOG_NO_AUTO_SIGN_IN;
    options.tape_budget = BUDGET;
    game_open_with(&pell.game, options);
}

static void open_and_close_with_the_budget(void)
{
    open_with_the_budget();
    player_close(&pell);
}

Test(held_runs, a_run_whose_rating_waits_in_the_outbox_outlasts_the_budget_until_it_is_sent)
{
    contestant_start(&pell);
    struct session_id session;
    cr_assert(session_id_parse(span_of(playlog_get_info(pell.game.client)->session), &session));
    server_stop();
    play_run_larger_than_the_budget();
    player_close(&pell);
    open_and_close_with_the_budget();
    cr_assert_gt(tape_folder_measure(player_store(&pell), &session), BUDGET);

    server_come_back();
    contestant_start(&pell);
    await_recordings(pell.game.client, 1);
    expect_each(prove_tally(), "verdicts", "verdict", "proven");
    await_no_holds();
    player_close(&pell);
    open_and_close_with_the_budget();
    cr_expect_eq(tape_folder_measure(player_store(&pell), &session), 0);
}

static void count_losses(playlog_client *client, const playlog_notice *notice, void *count)
{
    (void)client;
    if (notice->kind == PLAYLOG_NOTICE_PROBLEM && strstr(notice->message, "needs proof"))
        ++*(uint32_t *)count;
}

Test(held_runs, the_next_session_is_told_of_a_run_that_its_own_session_dropped)
{
    open_with_the_budget();
    assert_ok(
        playlog_sign_in_account(pell.game.client, 0, "Pell", PLAYER_PASSWORD, &pell.game.gamer));
    server_stop();
    play_run_larger_than_the_budget();
    fill_budget_with_data();
    player_close(&pell);

    server_come_back();
    uint32_t losses = 0;
    open_with_the_budget();
    playlog_subscribe(pell.game.client, count_losses, &losses);
    assert_ok(
        playlog_sign_in_account(pell.game.client, 0, "Pell", PLAYER_PASSWORD, &pell.game.gamer));
    await_no_holds();
    player_close(&pell);
    cr_expect_eq(losses, 1);
}

/* A busy machine may miss the time that a close allows, so any of several runs will do. */
Test(held_runs, a_small_run_is_sent_while_its_game_closes)
{
    uint32_t sent = 0;
    for (int32_t total = 10; total < 20 && sent == 0; total++) {
        const char *machine = text("machine%d", total);
        struct player player = {.machine = machine};
        add_account(machine);
        contestant_start(&player);
        play_run((struct tally_game){.client = player.game.client}, total);
        player_close(&player);
        sent = count_recordings();
    }
    cr_expect_gt(sent, 0);
}

Test(held_runs, a_run_that_the_server_does_not_want_is_held_only_until_it_answers)
{
    provision_tally("'keep':'best','proof':{'top':1}");
    admin_fed("{'key':'tally','mode':0,'gamertag':'Ivo','rating':500,'columns':{}}",
              "seed-leaderboard", GAME);
    contestant_start(&pell);
    play_run((struct tally_game){.client = pell.game.client}, 7);
    cr_expect_eq(count_holds(), 1);
    await_no_holds();
    cr_expect_eq(count_recordings(), 0);
    player_close(&pell);
}
