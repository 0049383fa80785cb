/* Glowfly's nights, flown by its own logic, proven by its real build, and raced as ghosts. */
#include "io/log/files/bundle.h"
#include "tests/online/matches/duelist.h"
#include "tests/online/proofs/operator.h"
#include "tests/online/proofs/other_client.h"
#include "tests/online/support/steering.h"

#include <stdlib.h>
#include <unistd.h>

SERVICE_SUITE_FROM(glowfly_proofs, duel_enter);

enum {
    PELL,
    IVO
};

static const char *const gamertags[] = {"Pell", "Ivo"};
static struct game game;
static playlog_error error;

static void press(playlog_key key)
{
    playlog_guide_input(game.client, &(playlog_input){.kind = PLAYLOG_INPUT_PRESS, .key = key});
    playlog_guide_input(game.client, &(playlog_input){.kind = PLAYLOG_INPUT_RELEASE, .key = key});
}

static void idle(void)
{
    steer_frame(&game, 0);
    usleep(1000);
}

/* The sign-in is before the night's checkpoint, so the real build need not make that call. */
static void begin_night_of(int player)
{
    game = game_begin(duelist_open(player), 7);
    while (playlog_is_auto_signing_in(game.client))
        idle();
    if (!playlog_player_gamer(game.client, 0))
        assert_ok(
            playlog_sign_in_account(game.client, 0, gamertags[player], "tide-and-timber", NULL));
    steer_frame(&game, 0);
    steer_frame(&game, BUTTON_CONFIRM);
    cr_assert_eq(game.screen, SCREEN_NIGHT);
}

static void fly_until_dawn(void)
{
    while (game.screen == SCREEN_NIGHT && !game.is_over)
        steer_frame(&game, game.night.tick % 200 == 0 ? BUTTON_CONFIRM : 0);
    cr_assert_gt(game.night.firefly.score, 0);
}

static void close_once_server_has(uint32_t recordings)
{
    while (count_recordings() < recordings) {
        for (int i = 0; i < 40; i++)
            idle();
    }
    assert_ok(playlog_close(game.client));
}

Test(glowfly_proofs, an_honest_night_is_proven_and_a_rival_races_its_ghost_and_replays_that)
{
    begin_night_of(PELL);
    for (int frame = 0; frame < 60; frame++) {
        if (frame == 30) press(PLAYLOG_KEY_HOME);
        steer_frame(&game, 0);
    }
    cr_assert(game.is_paused);
    press(PLAYLOG_KEY_ESCAPE);
    fly_until_dawn();
    struct firefly leader = game.night.firefly;
    while (!game.awaits_proof)
        idle();
    close_once_server_has(1);
    expect_has(prove_glowfly(), "verdicts.0", "{'verdict':'proven','gamertag':'Pell','rating':%d}",
               leader.score);

    begin_night_of(IVO);
    fly_until_dawn();
    while (!game.ghost.is_ready || game.screen_ticks < TICKS_PER_SECOND)
        idle();
    cr_expect_eq(game.leaders[0].proof, PLAYLOG_PROOF_PROVEN);
    steer_frame(&game, BUTTON_DUEL);
    cr_assert(game.ghost.is_racing);
    cr_expect_arr_eq(&game.ghost.path[NIGHT_TICKS], &leader.at, sizeof leader.at);
    assert_ok(playlog_save_bundle(game.client, "race.playlog", 0));
    assert_ok(playlog_close(game.client));

    server_stop();
    game = game_begin(duelist_open_replay(IVO, "race.playlog"), 0);
    while (playlog_is_auto_signing_in(game.client))
        steer_frame(&game, 0);
    assert_ok(playlog_sign_in_account(game.client, 0, "Ivo", "", NULL));
    while (!game.ghost.is_racing && !game.is_over)
        steer_frame(&game, 0);
    cr_assert_not(game.is_over, "%s", playlog_last_error(game.client)->message);
    cr_expect_arr_eq(&game.ghost.path[NIGHT_TICKS], &leader.at, sizeof leader.at);
    playlog_close(game.client);
}

Test(glowfly_proofs, a_score_that_was_changed_in_memory_is_refuted)
{
    begin_night_of(PELL);
    game.night.firefly.score += 5000;
    fly_until_dawn();
    close_once_server_has(1);
    expect_has(prove_glowfly(), "verdicts.0",
               "{'verdict':'refuted','reason':'the game made another rating','detail':"
               "'the replay gave Pell %d on score'}",
               game.night.firefly.score - 5000);
    expect_at(json_of(span_of(server_tool("board", "score", "--json"))), "total", "0");
}

enum edit {
    EDIT_STEERING,
    EDIT_START,
    EDIT_NOTHING,
};

static void edit_data(struct event_buffer *tape, enum edit edit)
{
    struct event_buffer edited = {0};
    struct event_buffer_reader reader = event_buffer_reader_of(tape);
    const struct event_buffer_entry *it = event_buffer_seek(&reader, 0);
    for (; it; it = event_buffer_seek(&reader, it->number + 1)) {
        struct event_buffer_entry entry = *it;
        struct controls astray = {4, 0, -FULL_TILT, 0};
        struct start start = {7, night_begin(7), "Glim"};
        start.night.firefly.score = 5000;
        if (edit == EDIT_START && entry.event.type == EVENT_checkpoint)
            entry.event.checkpoint.state = (struct span){(const char *)&start, sizeof start};
        if (edit == EDIT_STEERING && entry.event.type == EVENT_game_data && entry.number % 50 == 0)
            entry.event.game_data.data = (struct span){(const char *)&astray, sizeof astray};
        cr_assert(event_buffer_add(&edited, &entry));
    }
    event_buffer_free(tape);
    *tape = edited;
}

/* Flies an honest night during an outage, and has another client send it with this edit. */
static const struct json *prove_edited(enum edit edit)
{
    directory_remove_tree("Pell");
    begin_night_of(PELL);
    server_stop();
    fly_until_dawn();
    struct claimed claimed = {"Pell", text("%s", playlog_get_info(game.client)->session),
                              .rating = game.night.firefly.score + (edit == EDIT_START ? 5000 : 0),
                              .board = "score",
                              .columns = "{'firefly':{'type':'string','value':'Glim'}}"};
    assert_ok(playlog_close(game.client));
    claimed.sequence = (uint64_t)int_at(
        tool_json("audit", "--store", "Pell/store", "--board", "score"), "ratings.0.sequence");
    tool_output("bundle", "--store", "Pell/store", "--from-checkpoint", "-o", "night.playlog");

    struct log *bundle = NULL;
    struct buffer file = {0};
    assert_ok(bundle_open("night.playlog", &bundle, &error));
    edit_data(&log_excerpt(bundle)->tapes[TAPE_DATA], edit);
    assert_ok(bundle_pack(bundle, &file, &error));
    log_close(bundle);
    server_start(NULL);
    cr_assert(other_client_sync(claimed));
    expect_text(other_client_upload(claimed, "proof", buffer_span(&file)), "OK");
    buffer_free(&file);
    return prove_glowfly();
}

Test(glowfly_proofs, a_recording_with_edited_steering_or_a_head_start_is_refuted)
{
    expect_each(prove_edited(EDIT_STEERING), "verdicts", "verdict", "refuted");
    const struct json *report = prove_edited(EDIT_START);
    expect_each(report, "verdicts", "verdict", "refuted");
    assert_contains(string_at(report, "verdicts.0.detail"), "impossible start");
    expect_each(prove_edited(EDIT_NOTHING), "verdicts", "verdict", "proven");
}
