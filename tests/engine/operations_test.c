/* Begin, wait and blocking forms, repeats, and callbacks that call back in. */
#include "tests/engine/game.h"

SANDBOXED_SUITE(operations);

static struct game game;

static playlog_operation begin_award(const char *key, playlog_callback *done)
{
    playlog_operation operation = 0;
    assert_ok(playlog_begin_award(game.client, game.gamer, key, done, &game, &operation));
    return operation;
}

Test(operations, a_begun_call_completes_only_inside_an_update)
{
    game_start(&game);
    playlog_operation operation = begin_award("dawn", game_done);
    cr_expect(!playlog_is_complete(game.client, operation));
    assert_text(game_earned(&game, game.gamer), "");
    assert_text(game_heard(&game), "");
    game_await(&game, "done");
    assert_text(game_heard(&game), "award Pell dawn;done OK changed;");
    cr_expect_eq(game.completion.operation, operation);
    cr_expect(playlog_is_complete(game.client, operation));
    cr_expect_eq(game_count_events(EVENT_award), 1);
    game_close(&game);
}

Test(operations, a_wait_ends_an_operation_once)
{
    game_start(&game);
    playlog_operation first = begin_award("dawn", NULL);
    playlog_completion completion;
    assert_ok(playlog_wait(game.client, first, &completion));
    cr_expect(completion.changed && completion.operation == first);
    playlog_operation second = begin_award("dusk", NULL);
    assert_result(playlog_wait(game.client, first, NULL), PLAYLOG_INVALID_OPERATION);
    assert_result(playlog_wait(game.client, 0, NULL), PLAYLOG_INVALID_OPERATION);
    assert_result(playlog_wait(game.client, UINT64_MAX, NULL), PLAYLOG_INVALID_OPERATION);
    assert_ok(playlog_wait(game.client, second, NULL));
    game_close(&game);
}

Test(operations, a_refused_begin_starts_nothing)
{
    game_start(&game);
    playlog_operation operation = 1;
    assert_result(playlog_begin_award(game.client, 99, "dawn", game_done, &game, &operation),
                  PLAYLOG_INVALID_ARGUMENT);
    cr_expect_eq(operation, 0);
    game_close(&game);
    assert_text(game_heard(&game), "");
}

Test(operations, a_read_is_made_at_its_begin_and_handed_over_by_its_wait)
{
    game_start(&game);
    assert_ok(game_rate(&game, "Pell", "b", 1));
    playlog_query query = {.size = sizeof query, .board = "b"};
    playlog_operation board = 0;
    playlog_operation profile = 0;
    assert_ok(playlog_begin_read_board(game.client, &query, game_done, &game, &board));
    assert_ok(playlog_begin_get_profile(game.client, game.gamer, NULL, NULL, &profile));
    assert_text(game_heard(&game), "");
    assert_ok(game_rate(&game, "Pell", "b", 2));
    assert_text(game_heard(&game), "done OK;");

    playlog_completion completion;
    assert_ok(playlog_wait(game.client, board, &completion));
    playlog_page *page = completion.object;
    cr_expect_eq(page->entries[0]->rating, 1);
    playlog_free(page);
    game_close(&game); /* It frees the profile, which nobody has waited for. */
}

Test(operations, a_repeated_award_completes_after_the_original_and_changes_nothing)
{
    game_start(&game);
    begin_award("dawn", game_done);
    begin_award("dusk", game_done);
    playlog_operation repeat = begin_award("dawn", game_done);
    assert_ok(playlog_wait(game.client, repeat, NULL));
    assert_contains(game_earned(&game, game.gamer), "dawn;");
    assert_ok(playlog_flush(game.client));
    begin_award("dawn", game_done);
    playlog_update(game.client);
    assert_text(game_heard(&game), "award Pell dawn;done OK changed;done OK;"
                                   "award Pell dusk;done OK changed;done OK;");
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_award), 2);
}

static void make_everyday_calls(void)
{
    playlog_client *client = game.client;
    game_sign_in(&game, "Pell");
    assert_ok(playlog_award(client, game.gamer, "dawn"));
    assert_ok(playlog_set_presence(client, game.gamer, PLAYLOG_PRESENCE_LEVEL, 3));
    assert_ok(playlog_simulate_trial_mode(client, true));
    assert_result(playlog_award(client, game.gamer, "dwan"), PLAYLOG_UNKNOWN_ACHIEVEMENT);
    assert_result(playlog_award(client, game.gamer, NULL), PLAYLOG_INVALID_ARGUMENT);
    assert_text(game_earned(&game, game.gamer), "dawn;");
    assert_ok(playlog_flush(client));
}

Test(operations, repeats_reads_and_idle_updates_write_nothing)
{
    game_write(GAME_CATALOG, "[{'key':'dawn','score':1}]");
    game_write(GAME_BOARDS, "[{'key':'b','season':'daily'}]");
    game_start(&game);
    make_everyday_calls();
    uint64_t recorded = game_recorded(&game);
    for (int frame = 0; frame < 50; frame++) {
        game.now += PLAYLOG_TICKS_PER_SECOND;
        playlog_update(game.client);
        make_everyday_calls();
    }
    cr_expect_eq(game_recorded(&game), recorded);
    game_close(&game);
}

Test(operations, a_rating_is_recorded_every_time)
{
    game_start(&game);
    assert_ok(game_rate(&game, "Pell", "b", 1));
    assert_ok(game_rate(&game, "Pell", "b", 1));
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_rating), 2);
}

Test(operations, work_in_flight_completes_after_a_sign_out_and_at_close)
{
    game_start(&game);
    begin_award("dawn", game_done);
    assert_ok(playlog_sign_out(game.client, game.gamer));
    game_close(&game);
    assert_text(game_heard(&game), "out Pell;award Pell dawn;done OK changed;");
}

static void award_and_wait(playlog_client *client, const playlog_completion *completion, void *user)
{
    game_note(user, "(");
    assert_ok(playlog_wait(client, completion->operation, NULL));
    assert_ok(playlog_wait(client, begin_award("inner", game_done), NULL));
    playlog_update(client);
    assert_ok(playlog_sign_out(client, game.gamer));
    assert_ok(playlog_flush(client));
    game_note(user, ")");
}

Test(operations, a_callback_may_begin_wait_update_and_sign_out)
{
    game_start(&game);
    begin_award("outer", award_and_wait);
    game_await(&game, ")");
    assert_text(game_heard(&game), "award Pell outer;(award Pell inner;done OK changed;out Pell;)");
    game_close(&game);
}

static void begin_again(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)completion;
    game_note(user, ".");
    assert_ok(playlog_begin_get_profile(client, game.gamer, begin_again, user, NULL));
}

Test(operations, a_callback_that_always_begins_anew_holds_up_neither_update_nor_close)
{
    game_start(&game);
    assert_ok(playlog_begin_get_profile(game.client, game.gamer, begin_again, &game, NULL));
    playlog_update(game.client);
    playlog_update(game.client);
    assert_text(game_heard(&game), "..");
    game_close(&game);
}

static void close_and_go_on(playlog_client *client, const playlog_completion *completion,
                            void *user)
{
    (void)completion;
    assert_ok(playlog_close(client));
    assert_ok(playlog_begin_award(client, game.gamer, "last", game_done, user, NULL));
}

Test(operations, a_close_in_a_callback_waits_for_the_outermost_call)
{
    game_start(&game);
    assert_ok(playlog_wait(game.client, begin_award("first", close_and_go_on), NULL));
    assert_text(game_heard(&game), "award Pell first;award Pell last;done OK changed;");
    cr_expect_eq(game_count_events(EVENT_session_end), 1);
    cr_expect_eq(game_assert_all_replay(), 1);
}

static void hand_over(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)notice;
    playlog_unsubscribe(client, hand_over, user);
    playlog_unsubscribe(client, game_listen, &game);
    assert_ok(playlog_subscribe(client, game_listen, user));
}

Test(operations, a_listener_may_subscribe_and_unsubscribe)
{
    struct game heir = {0};
    game_open(&game);
    playlog_unsubscribe(game.client, game_listen, &game);
    assert_ok(playlog_subscribe(game.client, hand_over, &heir));
    assert_ok(playlog_subscribe(game.client, game_listen, &game));
    game_sign_in(&game, "Pell");
    game_sign_in(&game, "Ivo");
    playlog_update(game.client);
    assert_text(game_heard(&game), "");
    assert_text(game_heard(&heir), "in Pell;in Ivo;");
    game_close(&game);
}

static void turn_away(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)user;
    if (notice->kind != PLAYLOG_NOTICE_SIGNED_IN) return;
    assert_ok(playlog_sign_out(client, notice->gamer));
    assert_ok(playlog_flush(client));
}

Test(operations, listeners_hear_in_order_even_if_an_earlier_one_waits)
{
    struct game later = {0};
    game_open(&game);
    assert_ok(playlog_subscribe(game.client, turn_away, NULL));
    assert_ok(playlog_subscribe(game.client, game_listen, &later));
    game_sign_in(&game, "Pell");
    playlog_update(game.client);
    assert_text(game_heard(&game), "in Pell;out Pell;");
    assert_text(game_heard(&later), "in Pell;out Pell;");
    game_close(&game);
}

Test(operations, a_full_queue_refuses_begins_until_it_drains)
{
    enum {
        IN_FLIGHT_MAX = 65536
    };
    game_write(GAME_BOARDS, "[{'key':'b','keep':'sum'}]");
    game_start(&game);
    const playlog_rating one = {.board = "b", .rating = 1};
    uint32_t begun = 0;
    while (begun <= IN_FLIGHT_MAX &&
           playlog_begin_rate(game.client, game.gamer, &one, NULL, NULL, NULL) == PLAYLOG_OK)
        begun++;
    cr_assert_eq(begun, IN_FLIGHT_MAX);
    cr_expect_eq(playlog_last_error(game.client)->result, PLAYLOG_QUEUE_FULL);
    assert_message(&game, "playlog_update");

    assert_ok(playlog_rate(game.client, game.gamer, &one));
    assert_ok(playlog_wait(game.client, begin_award("dawn", NULL), NULL));
    assert_text(game_board(&game, "b"), "1 Pell 65537;");
    game_close(&game);
}

Test(operations, ids_that_are_never_waited_for_fill_the_queue)
{
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "dawn"));
    playlog_operation first = begin_award("dawn", NULL);
    playlog_operation operation = 0;
    playlog_result result = PLAYLOG_OK;
    for (int i = 0; i < 65536 && result == PLAYLOG_OK; i++)
        result = playlog_begin_award(game.client, game.gamer, "dawn", NULL, NULL, &operation);
    cr_assert_eq(result, PLAYLOG_QUEUE_FULL);
    assert_message(&game, "playlog_wait");
    assert_ok(playlog_wait(game.client, first, NULL));
    begin_award("dawn", NULL);
    game_close(&game);
}
