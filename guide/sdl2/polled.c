/* The state of the controls as the game has seen it, for games that poll. */
#include "guide/sdl2/adapter.h"

static void note_mouse_button(playlog_sdl2 *adapter, const SDL_MouseButtonEvent *event)
{
    if (event->button < 1 || event->button > 32) return;
    Uint32 bit = UINT32_C(1) << (event->button - 1);
    adapter->mouse_buttons &= ~bit;
    if (event->type == SDL_MOUSEBUTTONDOWN) adapter->mouse_buttons |= bit;
}

void playlog_sdl2_note_seen(playlog_sdl2 *adapter, const SDL_Event *event)
{
    int32_t player = NO_PLAYER;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if ((unsigned)event->key.keysym.scancode < SDL_NUM_SCANCODES)
            adapter->keys[event->key.keysym.scancode] = event->type == SDL_KEYDOWN;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        note_mouse_button(adapter, &event->button);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        player = playlog_sdl2_player_of(adapter, event->cbutton.which);
        if (player != NO_PLAYER && event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX)
            adapter->controllers[player].buttons[event->cbutton.button] = event->cbutton.state;
        break;
    case SDL_CONTROLLERAXISMOTION:
        player = playlog_sdl2_player_of(adapter, event->caxis.which);
        if (player != NO_PLAYER && event->caxis.axis < SDL_CONTROLLER_AXIS_MAX)
            adapter->controllers[player].axes[event->caxis.axis] = event->caxis.value;
        break;
    default:
        break;
    }
}

const Uint8 *playlog_sdl2_keyboard_state(const playlog_sdl2 *adapter, int *count)
{
    static const Uint8 all_released[SDL_NUM_SCANCODES];
    if (count) *count = SDL_NUM_SCANCODES;
    return adapter ? adapter->keys : all_released;
}

Uint32 playlog_sdl2_mouse_state(const playlog_sdl2 *adapter, int *x, int *y)
{
    SDL_GetMouseState(x, y);
    return adapter ? adapter->mouse_buttons : 0;
}

static const struct controller *seen_of(const playlog_sdl2 *adapter, SDL_GameController *handle)
{
    static const struct controller at_rest;
    for (int32_t player = 0; adapter && player < PLAYLOG_PLAYERS_MAX; player++) {
        if (adapter->controllers[player].handle == handle) return &adapter->controllers[player];
    }
    return &at_rest;
}

Uint8 playlog_sdl2_controller_button(const playlog_sdl2 *adapter, SDL_GameController *controller,
                                     SDL_GameControllerButton button)
{
    if (button < 0 || button >= SDL_CONTROLLER_BUTTON_MAX) return 0;
    return seen_of(adapter, controller)->buttons[button];
}

Sint16 playlog_sdl2_controller_axis(const playlog_sdl2 *adapter, SDL_GameController *controller,
                                    SDL_GameControllerAxis axis)
{
    if (axis < 0 || axis >= SDL_CONTROLLER_AXIS_MAX) return 0;
    return seen_of(adapter, controller)->axes[axis];
}
