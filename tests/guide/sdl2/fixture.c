#include "tests/guide/sdl2/fixture.h"

#include <stdlib.h>

struct fixture fixture;

void fixture_open_window(const char *audio_driver)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", audio_driver, 1);
    setenv("CNA_GAMER_SERVICES_REDUCED_MOTION", "1", 1);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    /* A developer's real controller must not take a player's place. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    cr_assert_eq(SDL_Init(SDL_INIT_VIDEO), 0, "%s", SDL_GetError());
    fixture.window = SDL_CreateWindow("fixture", 0, 0, FIXTURE_WIDTH, FIXTURE_HEIGHT, 0);
    fixture.renderer = SDL_CreateRenderer(fixture.window, -1, SDL_RENDERER_SOFTWARE);
    cr_assert(fixture.renderer, "%s", SDL_GetError());
}

void fixture_open_with_audio(const char *driver)
{
    fixture_open_window(driver);
    /* With a board and a trial, the Guide has all of its five pages. */
    game_write(GAME_BOARDS, "[{'key': 'lap'}]");
    game_start(&fixture.game);
    assert_ok(playlog_simulate_trial_mode(fixture.game.client, true));
    assert_ok(playlog_sdl2_open(fixture.game.client, fixture.renderer, &fixture.adapter));
    fixture_frame();
}

void fixture_open(void)
{
    fixture_open_with_audio("dummy");
}

void fixture_close(void)
{
    playlog_sdl2_close(fixture.adapter);
    playlog_close(fixture.game.client);
    if (fixture.renderer) SDL_DestroyRenderer(fixture.renderer);
    SDL_Quit();
    fixture = (struct fixture){0};
}

void fixture_leave(void)
{
    fixture_close();
    sandbox_leave();
}

static char sign_of(Uint8 state)
{
    return state == SDL_PRESSED ? '+' : '-';
}

static void note(struct game *game, const SDL_Event *event)
{
    Uint32 type = event->type;
    if (type == SDL_KEYDOWN || type == SDL_KEYUP)
        game_note(game, "%c%s;", sign_of(event->key.state), SDL_GetKeyName(event->key.keysym.sym));
    if (type == SDL_CONTROLLERBUTTONDOWN || type == SDL_CONTROLLERBUTTONUP)
        game_note(game, "%cpad %s;", sign_of(event->cbutton.state),
                  SDL_GameControllerGetStringForButton(event->cbutton.button));
    if (type == SDL_JOYBUTTONDOWN || type == SDL_JOYBUTTONUP)
        game_note(game, "%craw;", sign_of(event->jbutton.state));
    if (type == SDL_MOUSEBUTTONDOWN || type == SDL_MOUSEBUTTONUP)
        game_note(game, "%cmouse;", sign_of(event->button.state));
    if (type == SDL_FINGERDOWN || type == SDL_FINGERUP)
        game_note(game, "%cfinger;", sign_of(type == SDL_FINGERDOWN));
    if (type == SDL_CONTROLLERAXISMOTION)
        game_note(game, "%s=%d;", SDL_GameControllerGetStringForAxis(event->caxis.axis),
                  event->caxis.value);
    if (type == SDL_TEXTINPUT) game_note(game, "text %s;", event->text.text);
    if (type == SDL_FINGERMOTION) game_note(game, "drag;");
    if (type == SDL_MULTIGESTURE) game_note(game, "gesture;");
    if (type == SDL_MOUSEWHEEL) game_note(game, "wheel;");
    if (type == SDL_USEREVENT) game_note(game, "user;");
    if (type == SDL_QUIT) game_note(game, "quit;");
}

static void poll_all(void)
{
    for (SDL_Event event; playlog_sdl2_poll_event(fixture.adapter, &event);)
        note(&fixture.game, &event);
}

const char *fixture_frame(void)
{
    poll_all();
    playlog_update(fixture.game.client);
    poll_all();
    return game_heard(&fixture.game);
}

void fixture_show_guide(void)
{
    assert_ok(playlog_show_page(fixture.game.client, 0, PLAYLOG_PAGE_HOME));
}

bool fixture_is_guide_up(void)
{
    return playlog_guide_is_visible(fixture.game.client);
}

static void note_answer(playlog_client *client, const playlog_completion *completion, void *game)
{
    (void)client;
    const playlog_answer *answer = completion->object;
    game_note(game, "answer %s;", answer->text);
}

void fixture_ask_for_text(void)
{
    playlog_keyboard keyboard = {.size = sizeof keyboard, .title = "Boat"};
    assert_ok(
        playlog_begin_keyboard(fixture.game.client, &keyboard, note_answer, &fixture.game, NULL));
}

void push(SDL_Event event)
{
    cr_assert_eq(SDL_PushEvent(&event), 1, "%s", SDL_GetError());
}

void push_key(Uint32 type, SDL_Scancode scancode)
{
    SDL_KeyboardEvent key = {.type = type, .state = type == SDL_KEYDOWN};
    key.keysym = (SDL_Keysym){.scancode = scancode, .sym = SDL_GetKeyFromScancode(scancode)};
    push((SDL_Event){.key = key});
}

void strike(SDL_Scancode scancode)
{
    push_key(SDL_KEYDOWN, scancode);
    push_key(SDL_KEYUP, scancode);
}

SDL_GameController *plug_in(void)
{
    /* The two sticks, and no triggers: a virtual one's rest differs between versions of SDL. */
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 4, 15, 0);
    cr_assert_geq(device, 0, "%s", SDL_GetError());
    fixture_frame();
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    cr_assert(pad);
    return pad;
}

void set_button(SDL_GameController *pad, SDL_GameControllerButton button, Uint8 state)
{
    cr_assert_eq(SDL_JoystickSetVirtualButton(SDL_GameControllerGetJoystick(pad), button, state),
                 0);
}

void set_axis(SDL_GameController *pad, SDL_GameControllerAxis axis, Sint16 value)
{
    cr_assert_eq(SDL_JoystickSetVirtualAxis(SDL_GameControllerGetJoystick(pad), axis, value), 0);
}
