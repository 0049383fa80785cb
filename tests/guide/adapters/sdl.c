/* For either version of SDL, by the adapter's own names for what differs. */
#include "guide/adapters/sdl/adapter.h"
#include "tests/guide/adapters/scene.h"

static SDL_Window *window;
static playlog_sdl *adapter;
static controller_device device;

#if SDL_MAJOR_VERSION == 2
static SDL_Window *create_window(struct extent size)
{
    return SDL_CreateWindow(WINDOW_TITLE, 0, 0, size.width, size.height,
                            SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
}

void platform_plug_in(void)
{
    device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 4, 15, 0);
}
#else
static SDL_Window *create_window(struct extent size)
{
    SDL_Window *made = SDL_CreateWindow(WINDOW_TITLE, size.width, size.height,
                                        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_StartTextInput(made);
    return made;
}

void platform_plug_in(void)
{
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.naxes = 4;
    description.nbuttons = 15;
    device = SDL_AttachVirtualJoystick(&description);
}
#endif

/* The linker sends the adapter's calls here. */
#if SDL_VERSION_ATLEAST(2, 26, 0)
bool measure(SDL_Window *of, int *width, int *height) __asm__("__wrap_SDL_GetWindowSizeInPixels");
#else
bool measure(SDL_Window *of, int *width, int *height) __asm__("__wrap_SDL_GL_GetDrawableSize");
#endif

bool measure(SDL_Window *of, int *width, int *height)
{
    SDL_GetWindowSize(of, width, height);
    *width *= platform_density;
    *height *= platform_density;
    return true;
}

playlog_opengl_loader *platform_open_window(struct context_version version, struct extent size)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    cr_assert(has_succeeded(SDL_Init(SDL_INIT_VIDEO)), "%s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, version.major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, version.minor);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window = create_window(size);
    cr_assert(window && SDL_GL_CreateContext(window), "%s", SDL_GetError());
    return (playlog_opengl_loader *)SDL_GL_GetProcAddress;
}

void platform_open_adapter(playlog_client *client, playlog_present *present)
{
    assert_ok(PUBLIC(open_window)(client, window, present, NULL, &adapter));
    cr_assert_eq(PUBLIC(draw)(adapter), PLAYLOG_INVALID_OPERATION);
}

void platform_close_adapter(void)
{
    PUBLIC(close)(adapter);
}

void platform_poll(void)
{
    struct game *game = &scene.game;
    for (SDL_Event event; PUBLIC(poll_event)(adapter, &event);) {
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            game_note(game, "%c%s;", event.key.IS_DOWN ? '+' : '-',
                      event.key.KEY_CODE == SDLK_RIGHT ? "right" : "key");
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
            game_note(game, "%cmouse;", event.button.IS_DOWN ? '+' : '-');
        if (event.type == SDL_TEXTINPUT) game_note(game, "text %s;", event.text.text);
        if (event.type == SDL_MOUSEWHEEL) game_note(game, "wheel;");
    }
}

struct extent platform_pixels(void)
{
    struct extent pixels;
    measure(window, &pixels.width, &pixels.height);
    return pixels;
}

void platform_swap(void)
{
    SDL_GL_SwapWindow(window);
}

void platform_set_clipboard(const char *text)
{
    SDL_SetClipboardText(text);
}

void platform_ask_to_quit(void)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
}

void platform_set_cursor(bool is_shown)
{
    struct input_settings settings = playlog_sdl_read_settings(window);
    settings.shows_cursor = is_shown;
    playlog_sdl_apply_settings(window, settings);
}

bool platform_shows_cursor(void)
{
    return playlog_sdl_read_settings(window).shows_cursor;
}

static SDL_GameController *gamepad(void)
{
    return SDL_GameControllerFromPlayerIndex(0);
}

static SDL_Joystick *joystick(void)
{
    cr_assert(gamepad());
    return SDL_GameControllerGetJoystick(gamepad());
}

void platform_unplug(void)
{
    SDL_JoystickDetachVirtual(device);
}

void platform_set_guide_button(bool is_down)
{
    SDL_JoystickSetVirtualButton(joystick(), SDL_CONTROLLER_BUTTON_GUIDE, is_down);
}

void platform_set_a_button(bool is_down)
{
    SDL_JoystickSetVirtualButton(joystick(), SDL_CONTROLLER_BUTTON_A, is_down);
}

void platform_set_stick(float downwards)
{
    SDL_JoystickSetVirtualAxis(joystick(), SDL_CONTROLLER_AXIS_LEFTY,
                               (Sint16)(downwards * AXIS_FULL_TRAVEL));
}

bool platform_sees_right_key(void)
{
    return PUBLIC(keyboard_state)(adapter, NULL)[SDL_SCANCODE_RIGHT];
}

bool platform_sees_a_button(void)
{
    return PUBLIC_PAD(button)(adapter, gamepad(), SDL_CONTROLLER_BUTTON_A);
}

bool platform_sees_stick(void)
{
    return PUBLIC_PAD(axis)(adapter, gamepad(), SDL_CONTROLLER_AXIS_LEFTY) != 0;
}
