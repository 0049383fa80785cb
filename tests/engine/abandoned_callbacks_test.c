/* Callbacks that never return: they jump out, or wait while the game closes. */
#include "tests/engine/match.h"

#include "io/thread.h"

#include <setjmp.h>

SANDBOXED_SUITE(abandoned_callbacks);

static struct game game;
static jmp_buf landing;

/* Asserts that a callback jumps out of the statement. */
#define assert_jumps(statement)                        \
    do {                                               \
        if (setjmp(landing) == 0) {                    \
            statement;                                 \
            cr_assert_fail("%s returned", #statement); \
        }                                              \
    } while (0)

static void jump(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client, (void)completion, (void)user;
    longjmp(landing, 1);
}

static void jump_at_notice(playlog_client *client, const playlog_notice *notice, void *kind)
{
    (void)client;
    if (notice->kind == *(playlog_notice_kind *)kind) longjmp(landing, 1);
}

/* The listener that jumps comes before the game's own. */
static void given_a_jump_at(playlog_notice_kind kind)
{
    static playlog_notice_kind wanted;
    wanted = kind;
    playlog_unsubscribe(game.client, game_listen, &game);
    assert_ok(playlog_subscribe(game.client, jump_at_notice, &wanted));
    assert_ok(playlog_subscribe(game.client, game_listen, &game));
    game_heard(&game);
}

static void given_an_unsaved_stat_and_a_due(playlog_callback *callback)
{
    game_start(&game);
    assert_ok(playlog_report_stat(game.client, game.gamer, "laps", PLAYLOG_STAT_SUM, 3));
    assert_ok(playlog_begin_get_profile(game.client, game.gamer, callback, NULL, NULL));
}

static void assert_saved_and_ended(void)
{
    cr_expect_eq(game_count_events(EVENT_stat), 1);
    cr_expect_eq(game_count_events(EVENT_session_end), 1);
}

Test(abandoned_callbacks, a_close_after_a_jump_saves_and_ends_the_session)
{
    given_an_unsaved_stat_and_a_due(jump);
    assert_jumps(playlog_update(game.client));
    game_close(&game);
    assert_saved_and_ended();
}

Test(abandoned_callbacks, the_next_update_runs_the_rest_and_is_a_frame_of_its_own)
{
    given_an_unsaved_stat_and_a_due(jump);
    assert_ok(playlog_begin_get_profile(game.client, game.gamer, game_done, &game, NULL));
    assert_jumps(playlog_update(game.client));
    assert_text(game_heard(&game), "");
    playlog_update(game.client);
    assert_text(game_heard(&game), "done OK;");

    assert_ok(playlog_create_match(game.client, MATCH_OPTIONS()));
    assert_ok(match_say(&game, game.gamer, 0, "hello"));
    playlog_update(game.client);
    assert_text(match_mail(&game, game.gamer), "1 hello;");
    game_close(&game);
}

Test(abandoned_callbacks, the_other_listeners_hear_the_notice_and_the_wait_is_over)
{
    game_start(&game);
    given_a_jump_at(PLAYLOG_NOTICE_AWARDED);
    assert_jumps(playlog_award(game.client, game.gamer, "dawn"));
    playlog_update(game.client);
    assert_text(game_heard(&game), "award Pell dawn;");
    assert_ok(playlog_checkpoint(game.client, "state", 5)); /* An open operation would refuse it. */
    game_close(&game);
}

static void given_a_game_with_a_held_rating(void)
{
    game_start(&game);
    assert_ok(playlog_create_match(game.client,
                                   MATCH_OPTIONS(.kind = PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS)));
    assert_ok(playlog_start_game(game.client));
    playlog_rating rating = {.board = "points", .rating = 70};
    assert_ok(playlog_match_rate(game.client, match_member(&game, "Pell"), &rating));
    given_a_jump_at(PLAYLOG_NOTICE_WRITE_UNARBITRATED);
}

Test(abandoned_callbacks, a_game_ends_with_its_held_ratings_though_a_writer_jumps)
{
    given_a_game_with_a_held_rating();
    assert_ok(playlog_end_game(game.client));
    assert_jumps(game_await(&game, "what never comes"));
    playlog_update(game.client);
    assert_text(match_roster(&game), "lobby;Pell host;");
    assert_ok(playlog_flush(game.client));
    assert_text(game_board(&game, "points"), "1 Pell 70;");
    game_close(&game);
}

Test(abandoned_callbacks, a_close_that_a_listener_jumps_out_of_can_be_made_again)
{
    given_a_game_with_a_held_rating();
    assert_jumps(playlog_close(game.client));
    game_close(&game);
    game_open(&game);
    assert_text(game_board(&game, "points"), "1 Pell 70;");
    game_close(&game);
}

static void catch_a_jump(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)completion, (void)user;
    assert_ok(playlog_begin_get_profile(client, game.gamer, jump, NULL, NULL));
    assert_jumps(playlog_flush(client));
}

Test(abandoned_callbacks, a_callback_may_catch_the_jump_of_one_inside_it)
{
    given_an_unsaved_stat_and_a_due(catch_a_jump);
    playlog_update(game.client);
    game_close(&game);
    assert_saved_and_ended();
}

static bool jump_from_frame(playlog_client *client, void *user)
{
    (void)client, (void)user;
    longjmp(landing, 1);
}

static bool cancel_in_frame(playlog_client *client, void *user)
{
    (void)client, (void)user;
    return false;
}

Test(abandoned_callbacks, a_dialog_can_be_waited_for_after_a_modal_frame_has_jumped)
{
    static const playlog_keyboard keyboard = {.size = sizeof keyboard};
    playlog_answer answer;
    game_start(&game);
    assert_ok(playlog_guide_set_modal_frame(game.client, jump_from_frame, NULL));
    assert_jumps(playlog_show_keyboard(game.client, &keyboard, &answer));
    assert_ok(playlog_guide_close(game.client));
    playlog_update(game.client);

    assert_ok(playlog_guide_set_modal_frame(game.client, cancel_in_frame, NULL));
    assert_ok(playlog_show_keyboard(game.client, &keyboard, &answer));
    cr_expect(answer.cancelled);
    game_close(&game);
}

/* The main thread's stack is above any other, as it would be after a jump. */
static struct {
    struct mutex lock;
    struct condition changed;
    bool is_in_callback;
} handover = {.lock = MUTEX_INITIALIZER};

static void hand_over(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client, (void)completion, (void)user;
    mutex_lock(&handover.lock);
    handover.is_in_callback = true;
    condition_signal(&handover.changed);
    while (handover.is_in_callback)
        condition_wait(&handover.changed, &handover.lock, 1000 * 1000 * 1000);
    mutex_unlock(&handover.lock);
}

static void *update(void *client)
{
    playlog_update(client);
    return NULL;
}

Test(abandoned_callbacks, a_close_while_a_callback_runs_elsewhere_saves_and_frees_nothing_yet)
{
    given_an_unsaved_stat_and_a_due(hand_over);
    condition_init(&handover.changed);
    struct thread thread;
    playlog_error error;
    assert_ok(thread_start(&thread, update, game.client, &error));
    mutex_lock(&handover.lock);
    while (!handover.is_in_callback)
        condition_wait(&handover.changed, &handover.lock, 1000 * 1000 * 1000);

    assert_ok(playlog_close(game.client));
    cr_expect_eq(game_count_events(EVENT_stat), 1);
    cr_expect_eq(game_count_events(EVENT_session_end), 0);

    handover.is_in_callback = false;
    condition_signal(&handover.changed);
    mutex_unlock(&handover.lock);
    thread_join(&thread);
    assert_saved_and_ended();
}
