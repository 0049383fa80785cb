/* The state of the controls as the game has seen it, for games that poll. */
#include "guide/adapters/sdl/adapter.h"

static void note_mouse_button(playlog_sdl *adapter, const SDL_MouseButtonEvent *event)
{
    if (event->button < 1 || event->button > 32) return;
    Uint32 bit = UINT32_C(1) << (event->button - 1);
    adapter->mouse_buttons &= ~bit;
    if (event->type == SDL_MOUSEBUTTONDOWN) adapter->mouse_buttons |= bit;
}

void playlog_sdl_note_seen(playlog_sdl *adapter, const SDL_Event *event)
{
    int32_t player = NO_PLAYER;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if ((unsigned)event->key.KEY_SCANCODE < SDL_NUM_SCANCODES)
            adapter->keys[event->key.KEY_SCANCODE] = event->type == SDL_KEYDOWN;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        note_mouse_button(adapter, &event->button);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        player = playlog_sdl_player_of(adapter, event->PAD_BUTTON.which);
        if (player != NO_PLAYER && event->PAD_BUTTON.button < SDL_CONTROLLER_BUTTON_MAX)
            adapter->controllers[player].buttons[event->PAD_BUTTON.button] =
                event->PAD_BUTTON.IS_DOWN;
        break;
    case SDL_CONTROLLERAXISMOTION:
        player = playlog_sdl_player_of(adapter, event->PAD_AXIS.which);
        if (player != NO_PLAYER && event->PAD_AXIS.axis < SDL_CONTROLLER_AXIS_MAX)
            adapter->controllers[player].axes[event->PAD_AXIS.axis] = event->PAD_AXIS.value;
        break;
    default:
        break;
    }
}

const button_state *PUBLIC(keyboard_state)(const playlog_sdl *adapter, int *count)
{
    static const button_state all_released[SDL_NUM_SCANCODES];
    if (count) *count = SDL_NUM_SCANCODES;
    return adapter ? adapter->keys : all_released;
}

Uint32 PUBLIC(mouse_state)(const playlog_sdl *adapter, coordinate *x, coordinate *y)
{
    SDL_GetMouseState(x, y);
    return adapter ? adapter->mouse_buttons : 0;
}

static const struct controller *seen_of(const playlog_sdl *adapter, SDL_GameController *handle)
{
    static const struct controller at_rest;
    for (int32_t player = 0; adapter && player < PLAYLOG_PLAYERS_MAX; player++) {
        if (adapter->controllers[player].handle == handle) return &adapter->controllers[player];
    }
    return &at_rest;
}

button_state PUBLIC_PAD(button)(const playlog_sdl *adapter, SDL_GameController *controller,
                                SDL_GameControllerButton button)
{
    if (button < 0 || button >= SDL_CONTROLLER_BUTTON_MAX) return 0;
    return seen_of(adapter, controller)->buttons[button];
}

Sint16 PUBLIC_PAD(axis)(const playlog_sdl *adapter, SDL_GameController *controller,
                        SDL_GameControllerAxis axis)
{
    if (axis < 0 || axis >= SDL_CONTROLLER_AXIS_MAX) return 0;
    return seen_of(adapter, controller)->axes[axis];
}
