#include "tests/guide/sdl2/desk.h"

#include <stdlib.h>

struct desk desk;

void desk_open_with_audio(const char *driver)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", driver, 1);
    setenv("CNA_GAMER_SERVICES_REDUCED_MOTION", "1", 1);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    /* A real controller on the developer's desk must not take a seat. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    cr_assert_eq(SDL_Init(SDL_INIT_VIDEO), 0, "%s", SDL_GetError());
    desk.window = SDL_CreateWindow("desk", 0, 0, DESK_WIDTH, DESK_HEIGHT, 0);
    desk.renderer = SDL_CreateRenderer(desk.window, -1, SDL_RENDERER_SOFTWARE);
    cr_assert(desk.renderer, "%s", SDL_GetError());
    game_start(&desk.game);
    assert_ok(playlog_sdl2_open(desk.game.client, desk.renderer, &desk.adapter));
    desk_frame();
}

void desk_open(void)
{
    desk_open_with_audio("dummy");
}

void desk_close(void)
{
    playlog_sdl2_close(desk.adapter);
    playlog_close(desk.game.client);
    if (desk.renderer) SDL_DestroyRenderer(desk.renderer);
    SDL_Quit();
    desk = (struct desk){0};
}

void desk_leave(void)
{
    desk_close();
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
    for (SDL_Event event; playlog_sdl2_poll_event(desk.adapter, &event);)
        note(&desk.game, &event);
}

const char *desk_frame(void)
{
    poll_all();
    playlog_update(desk.game.client);
    poll_all();
    return game_heard(&desk.game);
}

void desk_show_guide(void)
{
    assert_ok(playlog_show_page(desk.game.client, 0, PLAYLOG_PAGE_HOME));
}

bool desk_is_guide_up(void)
{
    return playlog_guide_is_visible(desk.game.client);
}

static void note_answer(playlog_client *client, const playlog_completion *completion, void *game)
{
    (void)client;
    const playlog_answer *answer = completion->object;
    game_note(game, "answer %s;", answer->text);
}

void desk_ask_for_text(void)
{
    playlog_keyboard keyboard = {.size = sizeof keyboard, .title = "Boat"};
    assert_ok(playlog_begin_keyboard(desk.game.client, &keyboard, note_answer, &desk.game, NULL));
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
    desk_frame();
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
