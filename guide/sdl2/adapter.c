/* Opening and closing, and the frames that run while the game waits for an answer. */
#include "guide/sdl2/adapter.h"

enum {
    MODAL_FRAME_MS = 16
};

static bool run_modal_frame(playlog_client *client, void *user)
{
    (void)client;
    playlog_sdl2 *adapter = user;
    Uint64 start_ms = SDL_GetTicks64();
    if (!playlog_sdl2_take_events(adapter)) return false;
    playlog_sdl2_play_sounds(adapter);
    playlog_sdl2_present_modal(adapter);

    Uint64 spent_ms = SDL_GetTicks64() - start_ms;
    if (spent_ms < MODAL_FRAME_MS) SDL_Delay((Uint32)(MODAL_FRAME_MS - spent_ms));
    return true;
}

/* SDL counts a subsystem's users, so the game's own use of it is not disturbed. */
static bool start_subsystem(playlog_sdl2 *adapter, Uint32 subsystem)
{
    if (SDL_InitSubSystem(subsystem) != 0) return false;
    adapter->subsystems |= subsystem;
    return true;
}

playlog_result playlog_sdl2_open(playlog_client *client, SDL_Renderer *renderer,
                                 playlog_sdl2 **adapter)
{
    if (adapter) *adapter = NULL;
    if (!client || !renderer || !adapter) return PLAYLOG_INVALID_ARGUMENT;
    playlog_sdl2 *opened = SDL_calloc(1, sizeof *opened);
    if (!opened) return PLAYLOG_NO_MEMORY;
    opened->client = client;
    opened->renderer = renderer;
    opened->pointers.mouse_scale = (SDL_FPoint){1, 1};

    if (start_subsystem(opened, SDL_INIT_GAMECONTROLLER)) playlog_sdl2_assign_controllers(opened);
    if (start_subsystem(opened, SDL_INIT_AUDIO)) playlog_sdl2_open_audio(opened);
    playlog_guide_set_modal_frame(client, run_modal_frame, opened);
    *adapter = opened;
    return PLAYLOG_OK;
}

void playlog_sdl2_close(playlog_sdl2 *adapter)
{
    if (!adapter) return;
    playlog_guide_set_modal_frame(adapter->client, NULL, NULL);
    playlog_sdl2_restore_settings(adapter);
    playlog_sdl2_drop_texture(adapter);
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        playlog_sdl2_close_controller(adapter, player);
    if (adapter->audio) SDL_CloseAudioDevice(adapter->audio);
    if (adapter->microphone) SDL_CloseAudioDevice(adapter->microphone);
    SDL_QuitSubSystem(adapter->subsystems);
    SDL_free(adapter->queue.events);
    SDL_free(adapter);
}

void playlog_sdl2_set_backdrop(playlog_sdl2 *adapter, playlog_sdl2_backdrop *backdrop, void *user)
{
    if (!adapter) return;
    adapter->backdrop = backdrop;
    adapter->backdrop_user = user;
}
