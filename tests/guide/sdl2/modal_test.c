/* A game that waits for a message box. The backdrop is the test's turn in each modal frame. */
#include "tests/guide/sdl2/fixture.h"

FIXTURE_SUITE(sdl2_modal);

static playlog_answer ask(playlog_sdl2_backdrop *player, void *user)
{
    playlog_message_box box = {
        .size = sizeof box, .title = "Sail?", .text = "It is late.", .buttons = {"Stay", "Sail"}};
    playlog_answer answer;
    playlog_sdl2_set_backdrop(fixture.adapter, player, user);
    assert_ok(playlog_show_message_box(fixture.game.client, &box, &answer));
    return answer;
}

static void pick_the_second_button(SDL_Renderer *renderer, void *user)
{
    int *frames = user;
    cr_assert_eq(renderer, fixture.renderer);
    if (++*frames == 1) push((SDL_Event){.type = SDL_USEREVENT});
    if (*frames == 2) strike(SDL_SCANCODE_DOWN);
    if (*frames == 3) push_key(SDL_KEYDOWN, SDL_SCANCODE_RETURN);
}

Test(sdl2_modal, the_game_gets_the_answer_and_its_other_events_but_no_keys)
{
    fixture_open();
    push_key(SDL_KEYDOWN, SDL_SCANCODE_LEFT);
    assert_text(fixture_frame(), "+Left;");
    int frames = 0;
    cr_assert_eq(ask(pick_the_second_button, &frames).button, 1);
    push_key(SDL_KEYUP, SDL_SCANCODE_RETURN);
    assert_text(fixture_frame(), "-Left;user;");
}

Test(sdl2_modal, quitting_cancels_and_still_reaches_the_game)
{
    fixture_open();
    push((SDL_Event){.type = SDL_QUIT});
    cr_assert(ask(NULL, NULL).cancelled);
    assert_text(fixture_frame(), "quit;");
}

/* Clicks upward through the left of the dialog, where its lowest button is the first thing hit. */
static void click_from_below(SDL_Renderer *renderer, void *user)
{
    (void)renderer;
    int *y = user;
    *y -= 16;
    cr_assert_gt(*y, FIXTURE_HEIGHT / 2, "no click has hit a button");
    SDL_MouseButtonEvent click = {
        .windowID = SDL_GetWindowID(fixture.window), .button = 1, .x = FIXTURE_WIDTH / 3, .y = *y};
    click.type = SDL_MOUSEBUTTONDOWN;
    push((SDL_Event){.button = click});
    click.type = SDL_MOUSEBUTTONUP;
    push((SDL_Event){.button = click});
}

Test(sdl2_modal, a_click_lands_in_the_same_place_whatever_the_logical_size)
{
    fixture_open();
    int plain_y = FIXTURE_HEIGHT * 3 / 4;
    cr_assert_eq(ask(click_from_below, &plain_y).button, 1);
    fixture_frame();

    SDL_RenderSetLogicalSize(fixture.renderer, FIXTURE_WIDTH / 2, FIXTURE_HEIGHT / 4);
    int letterboxed_y = FIXTURE_HEIGHT * 3 / 4;
    cr_assert_eq(ask(click_from_below, &letterboxed_y).button, 1);
    cr_assert_eq(letterboxed_y, plain_y);
}

Test(sdl2_modal, a_closed_adapter_leaves_no_modal_frame_behind)
{
    fixture_open();
    playlog_sdl2_close(fixture.adapter);
    fixture.adapter = NULL;
    playlog_keyboard keyboard = {.size = sizeof keyboard};
    playlog_answer answer;
    assert_result(playlog_show_keyboard(fixture.game.client, &keyboard, &answer),
                  PLAYLOG_INVALID_OPERATION);
}
