#include "engine/replay/recording.h"
#include "engine/replay/script.h"
#include "tests/guide/player.h"
#include "tests/recovery/search.h"

SANDBOXED_SUITE(dialogs);

static struct game game;
static playlog_error error;

Test(dialogs, a_message_box_answers_with_the_chosen_button)
{
    game_start(&game);
    begin_box(&game, "Stay", "Leave", "Later");
    cr_expect(playlog_guide_is_visible(game.client));
    strike(&game, "vvv^");
    assert_text(game_heard(&game), "");
    strike(&game, "e");
    assert_text(game_heard(&game), "answer 2 '';");
    cr_expect(!playlog_guide_is_visible(game.client));

    begin_box(&game, "Stay", "Leave", NULL);
    strike(&game, "RA");
    assert_text(game_heard(&game), "answer 1 '';");
    game_close(&game);
}

Test(dialogs, escape_b_and_back_cancel)
{
    const playlog_key keys[] = {PLAYLOG_KEY_ESCAPE, PLAYLOG_PAD_B, PLAYLOG_PAD_BACK,
                                PLAYLOG_POINTER_SECONDARY};
    game_start(&game);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        begin_box(&game, "OK", NULL, NULL);
        offer_key(&game, PLAYLOG_INPUT_PRESS, keys[i]);
        playlog_update(game.client);
        assert_text(game_heard(&game), "cancelled;");
    }
    game_close(&game);
}

Test(dialogs, a_cancelled_keyboard_is_not_an_empty_answer)
{
    game_start(&game);
    begin_field(&game, "x", false);
    strike(&game, "se");
    begin_field(&game, "x", false);
    strike(&game, "q");
    assert_text(game_heard(&game), "answer -1 '';cancelled;");
    game_close(&game);
}

Test(dialogs, the_keyboard_edits_at_the_caret_and_home_stays_in_it)
{
    game_start(&game);
    begin_field(&game, "tern", false);
    strike(&game, "h");
    type_text(&game, "Lan");
    strike(&game, "n<d");
    type_text(&game, "ń");
    strike(&game, "e");
    assert_text(game_heard(&game), "answer -1 'Lanterń';");
    game_close(&game);
}

Test(dialogs, a_controller_types_on_the_screen)
{
    game_start(&game);
    begin_field(&game, NULL, false);
    strike(&game, "TATRAYLLAAX[UA"
                  "S");
    assert_text(game_heard(&game), "answer -1 'Qw 0p';");
    game_close(&game);
}

Test(dialogs, arguments_are_checked_before_visibility)
{
    char long_text[2 * 128 * 2 + 1] = "";
    for (size_t i = 0; i < 128; i++)
        memcpy(long_text + 4 * i, "\xf0\x9f\x9a\xa4", 5);
    const size_t size = sizeof(playlog_message_box);
    const struct {
        playlog_message_box box;
        playlog_result result;
        const char *part;
    } cases[] = {
        {{size, 0, "T", "X", {"A"}, 0, 0}, PLAYLOG_GUIDE_VISIBLE, "another screen"},
        {{0, 0, "T", "X", {"A"}, 0, 0}, PLAYLOG_INVALID_ARGUMENT, "size"},
        {{size, 4, "T", "X", {"A"}, 0, 0}, PLAYLOG_OUT_OF_RANGE, "0 to 3"},
        {{size, 0, "", "X", {"A"}, 0, 0}, PLAYLOG_INVALID_ARGUMENT, "needs a title"},
        {{size, 0, "T", NULL, {"A"}, 0, 0}, PLAYLOG_INVALID_ARGUMENT, "a text"},
        {{size, 0, "T", "X", {NULL}, 0, 0}, PLAYLOG_INVALID_ARGUMENT, "one to three"},
        {{size, 0, "T", "X", {"A", NULL, "C"}, 0, 0}, PLAYLOG_INVALID_ARGUMENT, "one to three"},
        {{size, 0, "T", "X", {"A", ""}, 0, 0}, PLAYLOG_INVALID_ARGUMENT, "button 1 is empty"},
        {{size, 0, "T", long_text, {"A"}, 0, 0}, PLAYLOG_INVALID_ARGUMENT, "at most 255"},
        {{size, 0, "T", long_text + 4, {"A"}, 0, 0}, PLAYLOG_GUIDE_VISIBLE, "another screen"},
        {{size, 0, "\xff", "X", {"A"}, 0, 0}, PLAYLOG_INVALID_ARGUMENT, "UTF-8"},
        {{size, 0, "T", "X", {"A", "B"}, 2, 0}, PLAYLOG_OUT_OF_RANGE, "focus"},
        {{size, 0, "T", "X", {"A"}, 0, (playlog_icon)4}, PLAYLOG_OUT_OF_RANGE, "icon"},
    };
    game_start(&game);
    begin_field(&game, NULL, false);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_result(
            playlog_begin_message_box(game.client, &cases[i].box, note_answer, &game, NULL),
            cases[i].result);
        assert_message(&game, cases[i].part);
    }
    playlog_keyboard keyboard = {sizeof keyboard, .text = long_text, .is_password = true};
    assert_result(playlog_begin_keyboard(game.client, &keyboard, NULL, NULL, NULL),
                  PLAYLOG_INVALID_ARGUMENT);
    game_close(&game);
    assert_text(game_heard(&game), "cancelled;");
}

static const playlog_message_box question = {sizeof question, 0, "Sail?", "It is late.",
                                             {"Yes", "No"},   0, 0};

Test(dialogs, waiting_with_no_modal_frame_is_an_error)
{
    playlog_answer answer;
    playlog_operation id = 0;
    game_start(&game);
    assert_result(playlog_show_message_box(game.client, &question, &answer),
                  PLAYLOG_INVALID_OPERATION);
    assert_message(&game, "playlog_guide_set_modal_frame");
    cr_expect(answer.cancelled && !playlog_guide_is_visible(game.client));

    assert_ok(playlog_begin_message_box(game.client, &question, NULL, NULL, &id));
    assert_result(playlog_wait(game.client, id, NULL), PLAYLOG_INVALID_OPERATION);
    cr_expect(!playlog_is_complete(game.client, id));
    strike(&game, "ve");
    playlog_completion completion;
    assert_ok(playlog_wait(game.client, id, &completion));
    cr_expect_eq(((const playlog_answer *)completion.object)->button, 1);
    playlog_free(completion.object);
    game_close(&game);
}

static bool answer_after_a_while(playlog_client *client, void *user)
{
    (void)client;
    int *frames = user;
    if (++*frames == 10) offer_key(&game, PLAYLOG_INPUT_PRESS, PLAYLOG_PAD_DOWN);
    if (*frames == 20) offer_key(&game, PLAYLOG_INPUT_PRESS, PLAYLOG_PAD_A);
    offer_key(&game, PLAYLOG_INPUT_RELEASE, PLAYLOG_PAD_DOWN);
    return *frames < 30;
}

Test(dialogs, waiting_runs_modal_frames_and_one_can_give_up)
{
    int frames = 0;
    playlog_answer answer;
    game_start(&game);
    assert_ok(playlog_guide_set_modal_frame(game.client, answer_after_a_while, &frames));
    assert_ok(playlog_show_message_box(game.client, &question, &answer));
    cr_expect(frames == 20 && answer.button == 1 && !answer.cancelled);

    assert_ok(playlog_show_keyboard(
        game.client, &(playlog_keyboard){sizeof(playlog_keyboard), .text = "x"}, &answer));
    cr_expect(frames == 30 && answer.cancelled && !answer.text[0]);
    game_close(&game);
}

static void ask_again(playlog_client *client, const playlog_completion *completion, void *user)
{
    note_answer(client, completion, user);
    begin_field(user, "again", false);
}

Test(dialogs, a_callback_may_show_the_next_and_code_may_close_one)
{
    game_start(&game);
    assert_ok(playlog_begin_message_box(game.client, &question, ask_again, &game, NULL));
    strike(&game, "e");
    assert_ok(playlog_guide_close(game.client));
    begin_box(&game, "OK", NULL, NULL);
    strike(&game, "e");
    assert_text(game_heard(&game), "answer 0 '';cancelled;answer 0 '';");
    game_close(&game);
}

/* The Guide's events of the newest session, without the updates in which they came. */
static struct buffer guide_events(void)
{
    struct log *log = NULL;
    struct session_summary session;
    struct recording recording;
    struct buffer text = {0};
    assert_ok(log_open(GAME_STORE, LOG_EXISTING, &log, &error));
    assert_ok(sessions_find(log, NULL, &session, &error));
    assert_ok(recording_open(&recording, log, &session, &error));
    for (struct recorded it;
         recording_next(&recording, &it, &error) == PLAYLOG_OK && it.sequence;) {
        it.input.event.update = 0;
        if (event_family(&it.input.event) == FAMILY_GUIDE) put_event_text(&text, &it.input);
    }
    recording_free(&recording);
    log_close(log);
    return text;
}

Test(dialogs, sessions_that_differ_only_in_a_password_record_the_same)
{
    game_start(&game);
    begin_field(&game, "first-secret", true);
    type_text(&game, "+typed-secret");
    strike(&game, "<<se");
    assert_text(game_heard(&game), "answer -1 'first-secret+typed-secet';");
    assert_ok(playlog_save_bundle(game.client, "report.playlog", 0));
    game_close(&game);
    struct buffer typed = guide_events();

    game_start(&game);
    begin_field(&game, NULL, true);
    strike(&game, "ARADATAS");
    assert_text(game_heard(&game), "answer -1 'qwsS';");
    game_close(&game);
    struct buffer picked = guide_events();

    cr_expect(typed.size > 0 && span_equal(buffer_span(&typed), buffer_span(&picked)));
    cr_expect_eq(game_count_events(EVENT_guide_action), 2);
    cr_expect_null(file_holding(GAME_STORE, "secret"));
    buffer_free(&typed);
    buffer_free(&picked);
}

Test(dialogs, a_private_text_reaches_the_game_and_not_the_store)
{
    game_start(&game);
    playlog_keyboard keyboard = {sizeof keyboard, .text = "secret lane ", .is_private = true};
    assert_ok(playlog_begin_keyboard(game.client, &keyboard, note_answer, &game, NULL));
    type_text(&game, "secret town");
    strike(&game, "e");
    assert_text(game_heard(&game), "answer -1 'secret lane secret town';");
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_guide_action), 1);
    cr_expect_null(file_holding(GAME_STORE, "secret"));
}

Test(dialogs, what_was_typed_for_a_password_does_not_reach_the_next_field)
{
    game_start(&game);
    begin_field(&game, NULL, true);
    playlog_guide_input(game.client,
                        &(playlog_input){.kind = PLAYLOG_INPUT_TEXT, .text = "secret"});
    assert_ok(playlog_guide_close(game.client));
    begin_field(&game, NULL, false);
    strike(&game, "e");
    assert_text(game_heard(&game), "cancelled;answer -1 '';");
    game_close(&game);
}
