/* Draws the sign-in screen through the SDL2 adapter, in memory. It fails if that stays black. */
#include <playlog/playlog.h>
#include <playlog/sdl2.h>
#include <stdio.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
    FRAMES_MAX = 500
};

static bool shows_guide(playlog_client *client, playlog_sdl2 *adapter, SDL_Renderer *renderer)
{
    if (playlog_show_sign_in(client, 1, false) != PLAYLOG_OK) return false;
    const SDL_Rect centre = {WIDTH / 2, HEIGHT / 2, 1, 1};
    Uint32 colour = 0;
    for (int frame = 0; frame < FRAMES_MAX && (colour & 0xffffff) == 0; frame++) {
        playlog_update(client);
        if (playlog_sdl2_draw(adapter) != PLAYLOG_OK) return false;
        SDL_RenderReadPixels(renderer, &centre, SDL_PIXELFORMAT_RGB888, &colour, sizeof colour);
        SDL_Delay(10);
    }
    return (colour & 0xffffff) != 0;
}

int main(void)
{
    SDL_Surface *screen =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(screen);
    playlog_options options = PLAYLOG_OPTIONS("overlay");
    playlog_client *client = NULL;
    playlog_sdl2 *adapter = NULL;
    bool is_shown = playlog_open(&options, &client, NULL) == PLAYLOG_OK &&
                    playlog_sdl2_open(client, renderer, &adapter) == PLAYLOG_OK &&
                    shows_guide(client, adapter, renderer);
    puts(is_shown ? "The Guide is drawn" : "The Guide is not drawn");
    playlog_sdl2_close(adapter);
    playlog_close(client);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(screen);
    return !is_shown;
}
