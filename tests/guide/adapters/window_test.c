/* What each adapter for input does, with OpenGL, a real keyboard and a real pointer. */
#include "tests/guide/adapters/scene.h"

SCENE_SUITE(adapter_window);

static void open_window(void)
{
    scene_open((struct context_version){3, 3, false},
               (struct extent){DISPLAY_WIDTH, DISPLAY_HEIGHT});
}

static void note_answer(playlog_client *client, const playlog_completion *done, void *unused)
{
    (void)client;
    (void)unused;
    const playlog_answer *answer = done->object;
    game_note(&scene.game, "answer %d %s;", answer->button, answer->text);
}

static const playlog_message_box question = {sizeof question, .title = "Harbour",
                                             .text = "Set sail?", .buttons = {"Yes", "No"}};

static void check_keys(void)
{
    platform_set_cursor(false);
    xdotool("keydown", "Right");
    scene_hear_until("+right;");
    cr_assert(platform_sees_right_key());

    xdotool("key", "Home");
    STEP_UNTIL(scene_is_guide_up());
    assert_contains(game_heard(&scene.game), "-right;");
    cr_assert(!platform_sees_right_key() && platform_shows_cursor());

    xdotool("keyup", "Right", "key", "x", "click", "4", "key", "Home");
    STEP_UNTIL(!scene_is_guide_up());
    cr_assert_not(platform_shows_cursor());
    xdotool("click", "4", "click", "2");
    assert_text(scene_hear_until("-mouse;"), "wheel;+mouse;-mouse;");
}

static void check_text(void)
{
    playlog_keyboard keyboard = {sizeof keyboard, .title = "Boat"};
    assert_ok(playlog_begin_keyboard(scene.game.client, &keyboard, note_answer, NULL, NULL));
    platform_set_clipboard(" Möwe");
    scene_step();
    xdotool("key", "t", "e", "x", "BackSpace", "r", "n", "ctrl+v", "Return");
    assert_text(scene_hear_until("answer"), "answer -1 tern Möwe;");
    xdotool("key", "q");
    assert_text(scene_hear_until("-key;"), "+key;text q;-key;");
}

static void check_click(int density)
{
    platform_density = density;
    assert_ok(playlog_begin_message_box(scene.game.client, &question, note_answer, NULL, NULL));
    scene_step();
    scene_present(NULL);
    xdotool("mousemove", "0", "0", "mousemove", "560", "285", "click", "1");
    assert_text(scene_hear_until("answer"), "answer 1 ;");
}

/* A game may hide the cursor as it hears of the Guide's end, before the adapter does. */
static void check_late_hiding(void)
{
    platform_set_cursor(true);
    scene_show_guide();
    scene_step();
    assert_ok(playlog_guide_close(scene.game.client));
    platform_set_cursor(false);
    scene_step();
    cr_assert_not(platform_shows_cursor());
}

static void press_second_button(void)
{
    static bool has_pressed;
    if (!has_pressed) xdotool("key", "Down", "Return");
    has_pressed = true;
    scene_wait_for("the answer");
}

static void check_blocking(void)
{
    playlog_answer answer;
    scene.in_modal_frame = press_second_button;
    assert_ok(playlog_show_message_box(scene.game.client, &question, &answer));
    cr_assert_eq(answer.button, 1);
    scene_step();
    assert_text(game_heard(&scene.game), "");

    scene.in_modal_frame = platform_ask_to_quit;
    assert_ok(playlog_show_message_box(scene.game.client, &question, &answer));
    cr_assert(answer.cancelled);
}

/* One window serves them all, as it takes the software driver a while to start. */
Test(adapter_window, keys_text_and_clicks_reach_the_guide_or_the_game_but_not_both)
{
    open_window();
    check_keys();
    check_text();
    check_click(1);
    check_click(2);
    platform_density = 1;
    check_late_hiding();
    check_blocking();
}

static void check_gamepad(void)
{
    platform_plug_in();
    scene_step();
    platform_set_a_button(true);
    platform_set_stick(0.1F);
    STEP_UNTIL(platform_sees_a_button() && platform_sees_stick());

    platform_set_guide_button(true);
    STEP_UNTIL(scene_is_guide_up());
    cr_assert(!platform_sees_a_button() && !platform_sees_stick());
    platform_set_a_button(false);
    assert_ok(playlog_guide_close(scene.game.client));
    scene_step();

    /* The stick moves the focus, and the button that answers stays hidden while it is held. */
    assert_ok(playlog_begin_message_box(scene.game.client, &question, note_answer, NULL, NULL));
    scene_step();
    platform_set_stick(1);
    platform_poll();
    platform_set_stick(0);
    scene_step();
    platform_set_a_button(true);
    assert_text(scene_hear_until("answer"), "answer 1 ;");
    cr_assert_not(platform_sees_a_button());

    platform_set_a_button(false);
    scene_step();
    platform_set_a_button(true);
    STEP_UNTIL(platform_sees_a_button());
    platform_unplug();
    STEP_UNTIL(!platform_sees_a_button());
}

Test(adapter_window, a_gamepad_steers_the_guide_and_a_resized_window_shows_it)
{
    scene_open((struct context_version){3, 3, false}, (struct extent){640, 400});
    check_gamepad();
    scene_show_guide();
    scene_present(NULL);
    xdotool("search", "--name", WINDOW_TITLE, "windowsize", "%1", "854", "480", "windowmove", "%1",
            "0", "0");
    STEP_UNTIL(platform_pixels().width == DISPLAY_WIDTH);
    scene_assert_shown(scene_present);
}
