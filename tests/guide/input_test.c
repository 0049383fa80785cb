#include "tests/guide/player.h"

#include <stdlib.h>

SANDBOXED_SUITE(guide_input);

static struct game game;

static bool press(playlog_key key)
{
    return offer_key(&game, PLAYLOG_INPUT_PRESS, key);
}

static bool release(playlog_key key)
{
    return offer_key(&game, PLAYLOG_INPUT_RELEASE, key);
}

/* Returns the key of the next release, or PLAYLOG_KEY_OTHER if there is none. */
static playlog_key next_release(void)
{
    playlog_input input;
    if (!playlog_guide_next_release(game.client, &input)) return PLAYLOG_KEY_OTHER;
    cr_assert_eq(input.kind, PLAYLOG_INPUT_RELEASE);
    return input.key;
}

Test(guide_input, the_game_sees_no_stuck_right_and_never_the_b_that_closed_it)
{
    game_start(&game);
    cr_expect(press(PLAYLOG_PAD_RIGHT));
    strike(&game, "G");
    cr_assert(playlog_guide_is_visible(game.client));
    cr_expect_eq(next_release(), PLAYLOG_PAD_RIGHT);
    cr_expect_eq(next_release(), PLAYLOG_KEY_OTHER);
    cr_expect(!release(PLAYLOG_PAD_RIGHT));

    cr_expect(!press(PLAYLOG_PAD_B));
    playlog_update(game.client);
    cr_assert(!playlog_guide_is_visible(game.client));
    cr_expect(!press(PLAYLOG_PAD_B), "a repeat of what is still held");
    cr_expect(!release(PLAYLOG_PAD_B));
    cr_expect_eq(next_release(), PLAYLOG_KEY_OTHER);
    cr_expect(press(PLAYLOG_PAD_RIGHT) && release(PLAYLOG_PAD_RIGHT) && press(PLAYLOG_PAD_B));
    game_close(&game);
}

Test(guide_input, a_release_that_nobody_asked_for_during_a_dialog_still_comes)
{
    game_start(&game);
    cr_expect(press(PLAYLOG_KEY_LEFT));
    begin_box(&game, "OK", NULL, NULL);
    cr_expect(!release(PLAYLOG_KEY_LEFT));
    strike(&game, "e");
    cr_expect_eq(next_release(), PLAYLOG_KEY_LEFT);
    cr_expect(press(PLAYLOG_KEY_LEFT));
    game_close(&game);
}

Test(guide_input, touch_text_and_the_pointer_are_withheld_only_while_it_is_up)
{
    const playlog_input inputs[] = {
        {.kind = PLAYLOG_INPUT_PRESS, .device = PLAYLOG_DEVICE_TOUCH, .control = 5},
        {.kind = PLAYLOG_INPUT_RELEASE, .device = PLAYLOG_DEVICE_TOUCH, .control = 5},
        {.kind = PLAYLOG_INPUT_TEXT, .text = "a"},
        {.kind = PLAYLOG_INPUT_MOVE, .device = PLAYLOG_DEVICE_MOUSE},
        {.kind = PLAYLOG_INPUT_SCROLL, .device = PLAYLOG_DEVICE_MOUSE, .y = 1},
    };
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "with-a-toast"));
    for (int is_up = 0; is_up < 2; is_up++) {
        for (size_t i = 0; i < COUNT_OF(inputs); i++)
            cr_expect_eq(playlog_guide_input(game.client, &inputs[i]), !is_up, "input %zu", i);
        strike(&game, "h");
    }
    game_close(&game);
}

Test(guide_input, the_button_opens_the_guide_of_its_player)
{
    game_start(&game);
    game_sign_in(&game, "Ivo");
    strike_as(&game, 1, "G");
    cr_expect(screen_of(&game)->kind == SCREEN_SYSTEM && screen_of(&game)->player == 1);
    strike(&game, "h");
    strike_as(&game, 2, "G");
    cr_expect(screen_of(&game)->kind == SCREEN_SIGN_IN &&
              screen_of(&game)->sign_in.first_player == 2);
    game_close(&game);
}

Test(guide_input, the_game_or_a_variable_can_keep_the_button)
{
    game_start(&game);
    assert_ok(playlog_guide_set_switches(game.client, PLAYLOG_NO_GUIDE_BUTTON));
    cr_expect(press(PLAYLOG_KEY_HOME));
    game_close(&game);

    setenv("CNA_GAMER_SERVICES_GUIDE_BUTTON", "0", 1);
    game_start(&game);
    cr_expect(press(PLAYLOG_PAD_GUIDE));
    playlog_update(game.client);
    cr_expect(!playlog_guide_is_visible(game.client));
    game_close(&game);
}

Test(guide_input, input_that_changes_nothing_records_nothing)
{
    game_start(&game);
    uint64_t recorded = game_recorded(&game);
    strike(&game, "v^eqAB");
    cr_expect_eq(game_recorded(&game), recorded);
    assert_ok(playlog_show_page(game.client, 0, PLAYLOG_PAGE_SETTINGS));
    strike(&game, "e");
    recorded = game_recorded(&game);
    strike(&game, "^^sdn");
    type_text(&game, "words");
    cr_expect_eq(game_recorded(&game), recorded);
    game_close(&game);
}

Test(guide_input, a_held_key_repeats_until_it_is_released)
{
    game_start(&game);
    begin_field(&game, "abcdef", false);
    press(PLAYLOG_KEY_BACKSPACE);
    playlog_update(game.client);
    for (int i = 0; i < 2; i++) {
        game.client->host->repeat_at_ns = 1;
        playlog_update(game.client);
    }
    release(PLAYLOG_KEY_BACKSPACE);
    playlog_update(game.client);
    cr_expect(!game.client->host_has_input);
    strike(&game, "e");
    assert_text(game_heard(&game), "answer -1 'abc';");
    game_close(&game);
}

static int count_sounds(void)
{
    int count = 0;
    for (playlog_sound sound; playlog_guide_next_sound(game.client, &sound); count++) {
        int peak = 0;
        for (uint32_t i = 0; i < sound.count; i++)
            peak = abs(sound.samples[i]) > peak ? abs(sound.samples[i]) : peak;
        cr_expect(peak > 1000 && peak < INT16_MAX / 2, "a peak of %d", peak);
        cr_expect(sound.samples[0] == 0 && abs(sound.samples[sound.count - 1]) < 10, "it clicks");
    }
    return count;
}

Test(guide_input, actions_sound_unless_the_player_or_a_variable_says_not)
{
    game_start(&game);
    strike(&game, "h^evv");
    cr_expect_eq(count_sounds(), 3);
    strike(&game, "ev");
    cr_expect_eq(count_sounds(), 0);
    strike(&game, "^e");
    cr_expect_eq(count_sounds(), 1);
    game_close(&game);

    setenv("CNA_GAMER_SERVICES_SOUNDS", "0", 1);
    game_start(&game);
    strike(&game, "hv");
    cr_expect_eq(count_sounds(), 0);
    game_close(&game);
}

static bool offer_text(const char *text)
{
    return playlog_guide_input(game.client,
                               &(playlog_input){.kind = PLAYLOG_INPUT_TEXT, .text = text});
}

Test(guide_input, a_key_that_is_held_as_a_field_opens_does_not_type_into_it)
{
    game_start(&game);
    cr_expect(press(PLAYLOG_KEY_OTHER));
    begin_field(&game, "", false);
    cr_expect(!offer_text("t"));
    cr_expect(!press(PLAYLOG_KEY_OTHER), "a repeat");
    cr_expect(!offer_text("t"));
    release(PLAYLOG_KEY_OTHER);
    next_release();
    press(PLAYLOG_KEY_OTHER);
    type_text(&game, "u");
    game_heard(&game);
    strike(&game, "e");
    assert_text(game_heard(&game), "answer -1 'u';");
    game_close(&game);
}

Test(guide_input, a_key_that_is_held_as_the_guide_closes_does_not_type_into_the_game)
{
    game_start(&game);
    begin_box(&game, "OK", NULL, NULL);
    press(PLAYLOG_KEY_SPACE);
    playlog_update(game.client);
    cr_assert(!playlog_guide_is_visible(game.client));
    cr_expect(!press(PLAYLOG_KEY_SPACE), "a repeat");
    cr_expect(!offer_text(" "));
    release(PLAYLOG_KEY_SPACE);
    cr_expect(press(PLAYLOG_KEY_SPACE) && offer_text(" "));
    game_close(&game);
}
