/* Assigns controllers to players. Each takes the first free player, and keeps it. */
#include "guide/adapters/sdl/adapter.h"

int32_t playlog_sdl_player_of(const playlog_sdl *adapter, SDL_JoystickID id)
{
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct controller *controller = &adapter->controllers[player];
        if (controller->handle && controller->id == id) return player;
    }
    return NO_PLAYER;
}

void playlog_sdl_assign_controller(playlog_sdl *adapter, controller_device device,
                                   SDL_JoystickID id)
{
    if (playlog_sdl_player_of(adapter, id) != NO_PLAYER) return;
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        struct controller *controller = &adapter->controllers[player];
        if (controller->handle) continue;
        *controller = (struct controller){.handle = SDL_GameControllerOpen(device), .id = id};
        if (controller->handle) SDL_GameControllerSetPlayerIndex(controller->handle, player);
        return;
    }
}

void playlog_sdl_close_controller(playlog_sdl *adapter, int32_t player)
{
    if (player == NO_PLAYER || !adapter->controllers[player].handle) return;
    SDL_GameControllerClose(adapter->controllers[player].handle);
    adapter->controllers[player] = (struct controller){0};
}
