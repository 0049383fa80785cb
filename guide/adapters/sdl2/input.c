/* SDL2's own part in input: its list of controllers, its events and its settings. */
#include "guide/adapters/sdl/adapter.h"

#define LONG_COMPOSITIONS_HINT "SDL_IME_SUPPORT_EXTENDED_TEXT"

void playlog_sdl_assign_controllers(playlog_sdl *adapter)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_IsGameController(device))
            playlog_sdl_assign_controller(adapter, device, SDL_JoystickGetDeviceInstanceID(device));
    }
}

bool playlog_sdl_is_stray_input(Uint32 type)
{
    switch (type) {
    case SDL_JOYBALLMOTION:
    case SDL_CONTROLLERTOUCHPADDOWN:
    case SDL_CONTROLLERTOUCHPADMOTION:
    case SDL_CONTROLLERSENSORUPDATE:
    case SDL_DOLLARGESTURE:
    case SDL_MULTIGESTURE:
        return true;
    default:
        return false;
    }
}

void playlog_sdl_discard_event(const SDL_Event *event)
{
#if HAS_LONG_COMPOSITIONS
    if (event->type == SDL_TEXTEDITING_EXT) SDL_free(event->editExt.text);
#endif
    (void)event;
}

/* Whoever takes an event from SDL2 owns what it points to, so nothing is copied. */
void playlog_sdl_keep_event(playlog_sdl *adapter, SDL_Event *event)
{
    (void)adapter;
    (void)event;
}

void playlog_sdl_free_copies(playlog_sdl *adapter)
{
    (void)adapter;
}

struct input_settings playlog_sdl_read_settings(SDL_Window *window)
{
    (void)window;
    return (struct input_settings){
        .has_text_input = SDL_IsTextInputActive(),
        .has_long_compositions = SDL_GetHintBoolean(LONG_COMPOSITIONS_HINT, SDL_FALSE),
        .has_relative_mouse = SDL_GetRelativeMouseMode(),
        .shows_cursor = SDL_ShowCursor(SDL_QUERY) == SDL_ENABLE,
    };
}

void playlog_sdl_apply_settings(SDL_Window *window, struct input_settings settings)
{
    struct input_settings now = playlog_sdl_read_settings(window);
    if (HAS_LONG_COMPOSITIONS && settings.has_long_compositions != now.has_long_compositions)
        SDL_SetHint(LONG_COMPOSITIONS_HINT, settings.has_long_compositions ? "1" : "0");
    if (settings.has_text_input && !now.has_text_input) SDL_StartTextInput();
    if (!settings.has_text_input && now.has_text_input) SDL_StopTextInput();
    if (settings.has_relative_mouse != now.has_relative_mouse)
        SDL_SetRelativeMouseMode(settings.has_relative_mouse ? SDL_TRUE : SDL_FALSE);
    if (settings.shows_cursor != now.shows_cursor)
        SDL_ShowCursor(settings.shows_cursor ? SDL_ENABLE : SDL_DISABLE);
}
