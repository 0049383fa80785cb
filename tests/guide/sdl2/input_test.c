/* Which input reaches the game, and which the Guide. */
#include "tests/guide/sdl2/fixture.h"

FIXTURE_SUITE(sdl2_input);

static bool is_key_down(SDL_Scancode scancode)
{
    return playlog_sdl2_keyboard_state(fixture.adapter, NULL)[scancode];
}

static const char *after_button(SDL_GameController *pad, SDL_GameControllerButton button,
                                Uint8 state)
{
    set_button(pad, button, state);
    return fixture_frame();
}

static const char *after_tilt(SDL_GameController *pad, Sint16 value)
{
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, value);
    return fixture_frame();
}

static void push_text(const char *text)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    push(event);
}

static void push_finger(Uint32 type, SDL_FingerID finger)
{
    push((SDL_Event){.tfinger = {.type = type, .touchId = 1, .fingerId = finger}});
}

Test(sdl2_input, right_does_not_stick_and_the_closing_b_is_never_seen)
{
    fixture_open();
    SDL_GameController *pad = plug_in();
    const SDL_GameControllerButton right = SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
    const SDL_GameControllerButton b = SDL_CONTROLLER_BUTTON_B;
    assert_text(after_button(pad, right, SDL_PRESSED), "+pad dpright;+raw;");
    cr_assert(playlog_sdl2_controller_button(fixture.adapter, pad, right));

    assert_contains(after_button(pad, SDL_CONTROLLER_BUTTON_GUIDE, SDL_PRESSED), "-pad dpright;");
    cr_assert(fixture_is_guide_up());
    cr_assert(!playlog_sdl2_controller_button(fixture.adapter, pad, right));
    assert_text(after_button(pad, SDL_CONTROLLER_BUTTON_GUIDE, SDL_RELEASED), "");
    assert_text(after_button(pad, right, SDL_RELEASED), "");

    assert_text(after_button(pad, b, SDL_PRESSED), "");
    cr_assert(!fixture_is_guide_up());
    cr_assert(SDL_GameControllerGetButton(pad, b));
    cr_assert(!playlog_sdl2_controller_button(fixture.adapter, pad, b));
    assert_text(after_button(pad, b, SDL_RELEASED), "");

    assert_text(after_button(pad, right, SDL_PRESSED), "+pad dpright;+raw;");
    cr_assert(playlog_sdl2_controller_button(fixture.adapter, pad, right));
}

Test(sdl2_input, a_key_held_through_the_guide_stays_hidden_with_its_text)
{
    fixture_open();
    push_key(SDL_KEYDOWN, SDL_SCANCODE_D);
    assert_text(fixture_frame(), "+D;");
    cr_assert(is_key_down(SDL_SCANCODE_D));
    strike(SDL_SCANCODE_HOME);
    assert_text(fixture_frame(), "-D;");
    strike(SDL_SCANCODE_ESCAPE);
    assert_text(fixture_frame(), "");
    cr_assert(!fixture_is_guide_up());

    push_key(SDL_KEYDOWN, SDL_SCANCODE_D);
    push_text("d");
    assert_text(fixture_frame(), "");
    cr_assert(!is_key_down(SDL_SCANCODE_D));

    push_key(SDL_KEYUP, SDL_SCANCODE_D);
    push_key(SDL_KEYDOWN, SDL_SCANCODE_D);
    push_text("d");
    assert_text(fixture_frame(), "+D;text d;");
}

Test(sdl2_input, a_stick_is_centred_and_stays_so_until_it_comes_back)
{
    fixture_open();
    SDL_GameController *pad = plug_in();
    assert_contains(after_tilt(pad, 30000), "leftx=30000;");
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, 5000);
    assert_contains(fixture_frame(), "lefty=5000;");
    fixture_show_guide();
    assert_text(fixture_frame(), "leftx=0;lefty=0;");

    assert_ok(playlog_guide_close(fixture.game.client));
    assert_text(after_tilt(pad, 25000), "");
    cr_assert_eq(playlog_sdl2_controller_axis(fixture.adapter, pad, SDL_CONTROLLER_AXIS_LEFTX), 0);
    assert_text(after_tilt(pad, 0), "");
    assert_text(after_tilt(pad, -20000), "leftx=-20000;");
    cr_assert_eq(playlog_sdl2_controller_axis(fixture.adapter, pad, SDL_CONTROLLER_AXIS_LEFTX),
                 -20000);
}

Test(sdl2_input, a_stick_that_trembles_on_the_edge_moves_the_focus_once)
{
    fixture_open();
    SDL_GameController *pad = plug_in();
    fixture_show_guide();
    uint64_t before = game_recorded(&fixture.game);
    for (int i = 0; i < 6; i++) {
        set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, i % 2 ? 17000 : 19000);
        SDL_JoystickUpdate();
    }
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    fixture_frame();
    cr_assert_eq(game_recorded(&fixture.game) - before, 1);
}

Test(sdl2_input, a_held_button_repeats_in_the_guide)
{
    fixture_open();
    SDL_GameController *pad = plug_in();
    fixture_show_guide();
    after_button(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_PRESSED);
    uint64_t before = game_recorded(&fixture.game);
    for (int tries = 0; game_recorded(&fixture.game) < before + 3; tries++) {
        cr_assert_lt(tries, 2000);
        SDL_Delay(5);
        fixture_frame();
    }
}

Test(sdl2_input, touch_and_the_mouse_are_withheld)
{
    fixture_open();
    push_finger(SDL_FINGERDOWN, 1);
    push((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = 1, .state = SDL_PRESSED}});
    assert_text(fixture_frame(), "+finger;+mouse;");
    cr_assert_eq(playlog_sdl2_mouse_state(fixture.adapter, NULL, NULL), SDL_BUTTON_LMASK);
    fixture_show_guide();
    assert_text(fixture_frame(), "-finger;-mouse;");
    cr_assert_eq(playlog_sdl2_mouse_state(fixture.adapter, NULL, NULL), 0);

    push_finger(SDL_FINGERUP, 1);
    push_finger(SDL_FINGERDOWN, 2);
    push((SDL_Event){.type = SDL_MULTIGESTURE});
    push((SDL_Event){.type = SDL_MOUSEWHEEL});
    assert_text(fixture_frame(), "");

    assert_ok(playlog_guide_close(fixture.game.client));
    push_finger(SDL_FINGERMOTION, 2);
    push_finger(SDL_FINGERUP, 2);
    assert_text(fixture_frame(), "");
    push_finger(SDL_FINGERDOWN, 2);
    push_finger(SDL_FINGERMOTION, 2);
    assert_text(fixture_frame(), "+finger;drag;");
}

Test(sdl2_input, a_toast_takes_no_input)
{
    fixture_open();
    const playlog_frame *frame = NULL;
    assert_ok(playlog_guide_draw(fixture.game.client, FIXTURE_WIDTH, FIXTURE_HEIGHT, &frame));
    cr_assert_gt(frame->index_count, 0, "the toast of the sign-in shows");
    strike(SDL_SCANCODE_RETURN);
    push_finger(SDL_FINGERDOWN, 1);
    assert_text(fixture_frame(), "+Return;-Return;+finger;");
}

Test(sdl2_input, an_unplugged_controller_is_released_and_gives_up_its_seat)
{
    fixture_open();
    SDL_GameController *first = plug_in();
    SDL_GameController *second = plug_in();
    cr_assert_eq(SDL_GameControllerFromPlayerIndex(0), first);
    after_button(first, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);

    /* Pushed, because some versions of SDL would otherwise release the button themselves. */
    SDL_JoystickID id = SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(first));
    push((SDL_Event){.jdevice = {.type = SDL_JOYDEVICEREMOVED, .which = id}});
    assert_contains(fixture_frame(), "-pad a;");
    SDL_JoystickDetachVirtual(0);
    SDL_GameController *third = plug_in();
    cr_assert_eq(SDL_GameControllerFromPlayerIndex(0), third);
    cr_assert_eq(SDL_GameControllerFromPlayerIndex(1), second);
}

Test(sdl2_input, the_second_controller_signs_in_player_two)
{
    game_write(GAME_ROSTER, "{'version':1,'profiles':[{'gamertag':'Ivo'}]}");
    fixture_open();
    plug_in();
    SDL_GameController *second = plug_in();
    after_button(second, SDL_CONTROLLER_BUTTON_GUIDE, SDL_PRESSED);
    after_button(second, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    cr_assert_neq(playlog_player_gamer(fixture.game.client, 1), 0);
}

Test(sdl2_input, a_field_takes_typed_and_pasted_text_and_gives_text_input_back)
{
    fixture_open();
    SDL_StopTextInput();
    fixture_ask_for_text();
    fixture_frame();
    cr_assert(SDL_IsTextInputActive());

    push_text("Čí");
    SDL_SetClipboardText("rka");
    SDL_Keysym paste = {.scancode = SDL_SCANCODE_V, .sym = SDLK_v, .mod = KMOD_LCTRL};
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = paste}});
    strike(SDL_SCANCODE_RETURN);
    assert_text(fixture_frame(), "answer Čírka;");
    cr_assert(!SDL_IsTextInputActive());
}

Test(sdl2_input, pasting_goes_by_the_keys_place_only_on_a_layout_without_latin_letters)
{
    const struct {
        SDL_Scancode place;
        SDL_Keycode letter;
        const char *clipboard;
    } presses[] = {
        {SDL_SCANCODE_V, 0x43c, "Russian "},    {SDL_SCANCODE_V, 0x3c9, "Greek "},
        {SDL_SCANCODE_PERIOD, 'v', "Dvorak"},   {SDL_SCANCODE_V, 'k', "Dvorak's K"},
        {SDL_SCANCODE_C, 0x441, "Russian's C"},
    };
    fixture_open();
    fixture_ask_for_text();
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        SDL_SetClipboardText(presses[i].clipboard);
        SDL_Keysym key = {presses[i].place, presses[i].letter, .mod = KMOD_LCTRL};
        push((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = key}});
        push((SDL_Event){.key = {.type = SDL_KEYUP, .keysym = key}});
        fixture_frame();
    }
    strike(SDL_SCANCODE_RETURN);
    assert_text(fixture_frame(), "answer Russian Greek Dvorak;");
}

static int32_t caret_x(void)
{
    playlog_rect caret;
    fixture_frame();
    assert_ok(playlog_sdl2_draw(fixture.adapter));
    cr_assert(playlog_guide_caret(fixture.game.client, &caret));
    return caret.x;
}

Test(sdl2_input, an_input_methods_composition_reaches_the_field)
{
    fixture_open();
    fixture_ask_for_text();
    int32_t empty = caret_x();
    push((SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "umi", .start = 3}});
    int32_t short_one = caret_x();
    cr_expect_gt(short_one, empty);
#if SDL_VERSION_ATLEAST(2, 0, 22)
    cr_expect(SDL_GetHintBoolean(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, SDL_FALSE));
    char *text = SDL_strdup("longer than the 31 bytes of an event");
    push((SDL_Event){.editExt = {.type = SDL_TEXTEDITING_EXT, .text = text, .start = -1}});
    cr_expect_gt(caret_x(), short_one);
#endif
    push_text("海");
    strike(SDL_SCANCODE_RETURN);
    assert_text(fixture_frame(), "answer 海;");
    cr_expect(!SDL_GetHintBoolean("SDL_IME_SUPPORT_EXTENDED_TEXT", SDL_FALSE));
}

Test(sdl2_input, the_guide_borrows_the_cursor_and_text_input)
{
    fixture_open();
    SDL_StartTextInput();
    SDL_ShowCursor(SDL_DISABLE);
    cr_assert_eq(SDL_SetRelativeMouseMode(SDL_TRUE), 0, "%s", SDL_GetError());
    fixture_show_guide();
    fixture_frame();
    cr_assert(!SDL_IsTextInputActive() && !SDL_GetRelativeMouseMode());
    cr_assert_eq(SDL_ShowCursor(SDL_QUERY), SDL_ENABLE);

    assert_ok(playlog_guide_close(fixture.game.client));
    fixture_frame();
    cr_assert(SDL_IsTextInputActive() && SDL_GetRelativeMouseMode());
    cr_assert_eq(SDL_ShowCursor(SDL_QUERY), SDL_DISABLE);
}

Test(sdl2_input, polling_with_no_place_only_peeks)
{
    fixture_open();
    cr_assert_eq(playlog_sdl2_poll_event(fixture.adapter, NULL), 0);
    push((SDL_Event){.type = SDL_USEREVENT});
    cr_assert_eq(playlog_sdl2_poll_event(fixture.adapter, NULL), 1);
    assert_text(fixture_frame(), "user;");
}
