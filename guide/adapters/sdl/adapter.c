/* Opening and closing, and the frames that run while the game waits for an answer. */
#include "guide/adapters/sdl/adapter.h"

static bool run_modal_frame(playlog_client *client, void *user)
{
    (void)client;
    playlog_sdl *adapter = user;
    Uint64 start_ms = SDL_GetTicks64();
    if (!playlog_sdl_take_events(adapter)) return false;
    PUBLIC(play_sounds)(adapter);
    adapter->present(adapter->present_user);

    Uint64 spent_ms = SDL_GetTicks64() - start_ms;
    if (spent_ms < MODAL_FRAME_MS) SDL_Delay((Uint32)(MODAL_FRAME_MS - spent_ms));
    return true;
}

/* SDL counts a subsystem's users, so the game's own use of it is not disturbed. */
static bool start_subsystem(playlog_sdl *adapter, Uint32 subsystem)
{
    if (!has_succeeded(SDL_InitSubSystem(subsystem))) return false;
    adapter->subsystems |= subsystem;
    return true;
}

static playlog_result open_input(playlog_client *client, SDL_Window *window, playlog_sdl **adapter)
{
    playlog_sdl *opened = SDL_calloc(1, sizeof *opened);
    if (!opened) return PLAYLOG_NO_MEMORY;
    opened->client = client;
    opened->window = window;
    opened->pointers.mouse_scale = (SDL_FPoint){1, 1};

    if (start_subsystem(opened, SDL_INIT_GAMECONTROLLER)) playlog_sdl_assign_controllers(opened);
    if (start_subsystem(opened, SDL_INIT_AUDIO))
        opened->audio = playlog_sdl_open_audio(opened, false);
    *adapter = opened;
    return PLAYLOG_OK;
}

static void set_present(playlog_sdl *adapter, playlog_present *present, void *user)
{
    adapter->present = present;
    adapter->present_user = user;
    if (present) playlog_guide_set_modal_frame(adapter->client, run_modal_frame, adapter);
}

playlog_result PUBLIC(open_window)(playlog_client *client, SDL_Window *window,
                                   playlog_present *present, void *user, playlog_sdl **adapter)
{
    if (adapter) *adapter = NULL;
    if (!client || !window || !adapter) return PLAYLOG_INVALID_ARGUMENT;
    playlog_result result = open_input(client, window, adapter);
    if (result == PLAYLOG_OK) set_present(*adapter, present, user);
    return result;
}

playlog_result PUBLIC(open)(playlog_client *client, SDL_Renderer *renderer, playlog_sdl **adapter)
{
    if (adapter) *adapter = NULL;
    if (!client || !renderer || !adapter) return PLAYLOG_INVALID_ARGUMENT;
    playlog_result result = open_input(client, SDL_RenderGetWindow(renderer), adapter);
    if (result != PLAYLOG_OK) return result;
    (*adapter)->renderer = renderer;
    set_present(*adapter, playlog_sdl_present_modal, *adapter);
    return PLAYLOG_OK;
}

void PUBLIC(close)(playlog_sdl *adapter)
{
    if (!adapter) return;
    if (adapter->present) playlog_guide_set_modal_frame(adapter->client, NULL, NULL);
    playlog_sdl_restore_settings(adapter);
    playlog_sdl_drop_texture(adapter);
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        playlog_sdl_close_controller(adapter, player);
    if (adapter->audio) close_audio(adapter->audio);
    if (adapter->microphone) close_audio(adapter->microphone);
    SDL_QuitSubSystem(adapter->subsystems);
    playlog_sdl_free_copies(adapter);
    SDL_free(adapter->queue.events);
    SDL_free(adapter);
}

void PUBLIC(set_backdrop)(playlog_sdl *adapter, playlog_sdl_backdrop *backdrop, void *user)
{
    if (!adapter) return;
    adapter->backdrop = backdrop;
    adapter->backdrop_user = user;
}
