/*
 * The Guide with SDL2 and OpenGL. Home opens it, and Escape quits.
 * cc sdl2_opengl.c $(pkg-config --cflags --libs playlog-sdl2 playlog-opengl gl)
 */
#include <SDL_opengl.h>
#include <playlog/opengl.h>
#include <playlog/playlog.h>
#include <playlog/sdl2_window.h>

struct game {
    SDL_Window *window;
    playlog_opengl *drawing;
    bool has_quit;
};

static void handle(struct game *game, const SDL_Event *event)
{
    bool is_escape = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE;
    if (is_escape || event->type == SDL_QUIT) game->has_quit = true;
}

static void present(void *user)
{
    struct game *game = user;
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(game->window, &width, &height);
    glClearColor(0.2F, 0.4F, 0.6F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    playlog_opengl_draw(game->drawing, width, height);
    SDL_GL_SwapWindow(game->window);
}

static playlog_result play(playlog_client *client, struct game *game)
{
    playlog_sdl2 *input = NULL;
    playlog_opengl_loader *loader = (playlog_opengl_loader *)SDL_GL_GetProcAddress;
    playlog_result result = playlog_opengl_open(client, loader, &game->drawing);
    if (result == PLAYLOG_OK)
        result = playlog_sdl2_open_window(client, game->window, present, game, &input);
    while (result == PLAYLOG_OK && !game->has_quit) {
        for (SDL_Event event; playlog_sdl2_poll_event(input, &event);)
            handle(game, &event);
        playlog_update(client);
        playlog_sdl2_play_sounds(input);
        present(game);
    }
    playlog_sdl2_close(input);
    playlog_opengl_close(game->drawing);
    return result;
}

int main(int count, char **arguments)
{
    (void)count;
    (void)arguments;
    const Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    struct game game = {0};
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        game.window = SDL_CreateWindow("playlog", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       854, 480, flags);
    if (!game.window || !SDL_GL_CreateContext(game.window)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    playlog_options options = PLAYLOG_OPTIONS("adapters");
    playlog_client *client = NULL;
    playlog_result result = playlog_open(&options, &client, NULL);
    if (result == PLAYLOG_OK) result = play(client, &game);
    if (result != PLAYLOG_OK) SDL_Log("%s", playlog_result_name(result));
    playlog_close(client);
    SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
    SDL_Quit();
    return result != PLAYLOG_OK;
}
