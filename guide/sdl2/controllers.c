/* Assigns controllers to players. Each takes the first free player, and keeps it. */
#include "guide/sdl2/adapter.h"

int32_t playlog_sdl2_player_of(const playlog_sdl2 *adapter, SDL_JoystickID id)
{
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct controller *controller = &adapter->controllers[player];
        if (controller->handle && controller->id == id) return player;
    }
    return NO_PLAYER;
}

static void assign(playlog_sdl2 *adapter, int device, SDL_JoystickID id)
{
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        struct controller *controller = &adapter->controllers[player];
        if (controller->handle) continue;
        *controller = (struct controller){.handle = SDL_GameControllerOpen(device), .id = id};
        if (controller->handle) SDL_GameControllerSetPlayerIndex(controller->handle, player);
        return;
    }
}

void playlog_sdl2_assign_controllers(playlog_sdl2 *adapter)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
        if (SDL_IsGameController(device) && playlog_sdl2_player_of(adapter, id) == NO_PLAYER)
            assign(adapter, device, id);
    }
}

void playlog_sdl2_close_controller(playlog_sdl2 *adapter, int32_t player)
{
    if (player == NO_PLAYER || !adapter->controllers[player].handle) return;
    SDL_GameControllerClose(adapter->controllers[player].handle);
    adapter->controllers[player] = (struct controller){0};
}
