/*
 * The Guide with SDL3 and its renderer. Home opens it, and Escape quits.
 * cc sdl3_renderer.c $(pkg-config --cflags --libs playlog-sdl3)
 */
#include <playlog/playlog.h>
#include <playlog/sdl3.h>

static bool asks_to_quit(const SDL_Event *event)
{
    return event->type == SDL_EVENT_QUIT ||
           (event->type == SDL_EVENT_KEY_DOWN && event->key.key == SDLK_ESCAPE);
}

static playlog_result play(playlog_client *client, SDL_Renderer *renderer)
{
    playlog_sdl3 *guide = NULL;
    playlog_result result = playlog_sdl3_open(client, renderer, &guide);
    for (bool has_quit = false; result == PLAYLOG_OK && !has_quit;) {
        for (SDL_Event event; playlog_sdl3_poll_event(guide, &event);)
            has_quit |= asks_to_quit(&event);
        playlog_update(client);
        SDL_SetRenderDrawColor(renderer, 51, 102, 153, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(renderer);
        playlog_sdl3_draw(guide);
        playlog_sdl3_play_sounds(guide);
        SDL_RenderPresent(renderer);
    }
    playlog_sdl3_close(guide);
    return result;
}

int main(void)
{
    const SDL_WindowFlags flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (!SDL_Init(SDL_INIT_VIDEO) ||
        !SDL_CreateWindowAndRenderer("playlog", 854, 480, flags, &window, &renderer)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetRenderVSync(renderer, 1);

    playlog_options options = PLAYLOG_OPTIONS("adapters");
    playlog_client *client = NULL;
    playlog_result result = playlog_open(&options, &client, NULL);
    if (result == PLAYLOG_OK) result = play(client, renderer);
    if (result != PLAYLOG_OK) SDL_Log("%s", playlog_result_name(result));
    playlog_close(client);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return result != PLAYLOG_OK;
}
