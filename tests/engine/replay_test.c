#include "engine/client/client.h"
#include "engine/replay/replay.h"
#include "engine/session/decide.h"
#include "tests/engine/game.h"
#include "tests/history/random_game.h"

SANDBOXED_SUITE(session_replay);

static struct game game;

static playlog_result decide_against_dusk(const struct session *session, struct input *call)
{
    playlog_result result = decide(session, call);
    bool is_dusk =
        call->event.type == EVENT_award && span_equal(call->event.award.key, span_of("dusk"));
    return is_dusk ? PLAYLOG_UNKNOWN_ACHIEVEMENT : result;
}

Test(session_replay, a_changed_decider_is_caught_at_the_first_event_that_differs)
{
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "dawn"));
    playlog_update(game.client);
    playlog_update(game.client);
    uint64_t position_of_dusk = game_recorded(&game) + 1; /* The log has no other session. */
    assert_ok(playlog_award(game.client, game.gamer, "dusk"));
    assert_ok(playlog_award(game.client, game_sign_in(&game, "Ivo"), "dusk"));
    game_close(&game);

    playlog_error error;
    struct history history = {0};
    struct session_summary summary;
    struct replay_report report;
    assert_ok(log_open(GAME_STORE, LOG_EXISTING, &history.log, &error));
    assert_ok(sessions_find(history.log, NULL, &summary, &error));
    assert_ok(replay_session(&history, &summary, LOG_END, decide_against_dusk, &report, &error));
    const struct difference *difference = &report.difference;
    cr_assert_eq(difference->verdict, REPLAY_DIFFERS);
    cr_expect_eq(difference->position, position_of_dusk);
    cr_expect_eq(difference->update, 2);
    assert_contains(difference->expected.data, "Pell");
    assert_contains(difference->expected.data, "dusk");
    assert_contains(difference->actual.data, "UNKNOWN_ACHIEVEMENT");
    replay_report_free(&report);
    log_close(history.log);
}

Test(session_replay, random_sessions_on_two_handles_replay_as_identical)
{
    enum {
        ROUNDS = 6,
        FRAMES = 150
    };
    uint64_t seed = 71;
    playlog_error error;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        struct random_game games[2] = {0};
        for (uint32_t i = 0; i < COUNT_OF(games); i++) {
            assert_ok(random_game_write_title(round + i, &error));
            playlog_options options = game_options(&game);
            options.title_directory = ".";
            games[i].seed.state = next_random(&seed);
            games[i].noise.state = next_random(&seed);
            assert_ok(random_game_open(&games[i], options, &error));
        }
        for (int frame = 0; frame < FRAMES; frame++)
            random_game_frame(&games[random_below(&seed, COUNT_OF(games))]);
        for (uint32_t i = 0; i < COUNT_OF(games); i++) {
            assert_ok(playlog_close(games[i].client));
            buffer_free(&games[i].trace);
        }
    }
    cr_expect_eq(game_assert_all_replay(), 2 * ROUNDS);
}

static struct hex play_presences(int32_t count)
{
    game_start(&game);
    struct hex id = session_id_hex(&game.client->session.id);
    for (int32_t i = 0; i < count; i++) {
        assert_ok(playlog_set_presence(game.client, game.gamer, PLAYLOG_PRESENCE_SCORE, i));
        if (i % 4000 == 0) assert_ok(playlog_flush(game.client));
    }
    game_close(&game);
    return id;
}

static void assert_newest_is(struct hex id)
{
    playlog_error error;
    struct log *log = NULL;
    struct session_summary newest;
    struct session_summary named;
    assert_ok(log_open(GAME_STORE, LOG_EXISTING, &log, &error));
    assert_ok(sessions_find(log, NULL, &newest, &error));
    assert_ok(sessions_find(log, id.text, &named, &error));
    cr_expect(session_id_equal(&newest.id, &named.id));
    cr_expect_eq(newest.first_position, named.first_position);
    cr_expect_eq(newest.events, named.events);
    log_close(log);
}

/* The first session fills several batches, which its replay reads only once. */
Test(session_replay, the_newest_session_is_found_whole_wherever_it_starts)
{
    assert_newest_is(play_presences(160000));
    assert_newest_is(play_presences(10));
    assert_newest_is(play_presences(9000));
}
