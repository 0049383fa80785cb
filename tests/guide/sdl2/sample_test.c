/* The samples of docs/guide.md, word for word. tests/manual/ checks that they are. */
#include "tests/guide/sdl2/fixture.h"

FIXTURE_SUITE(sdl2_sample);

static bool is_running = true;
static int steps;

static void rename_boat(void *boat, const char *name)
{
    game_note(boat, "boat %s;", name);
}

static void named(playlog_client *client, const playlog_completion *done, void *boat)
{
    (void)client;
    const playlog_answer *answer = done->object;
    if (!answer->cancelled) rename_boat(boat, answer->text);
}

static void handle(const SDL_Event *event)
{
    if (event->type == SDL_QUIT) is_running = false;
}

static void step_game(void)
{
    if (++steps == 1) push((SDL_Event){.type = SDL_QUIT});
}

/* The player's turn. */
static void draw_game(void)
{
    if (steps == 0) strike(SDL_SCANCODE_RETURN);
}

Test(sdl2_sample, the_game_waits_while_the_boat_is_named)
{
    fixture_open();
    playlog_sdl2_close(fixture.adapter);
    fixture.adapter = NULL;
    playlog_client *client = fixture.game.client;
    SDL_Renderer *renderer = fixture.renderer;
    void *boat = &fixture.game;

    playlog_keyboard keyboard = {sizeof keyboard, .title = "Name your boat", .text = "Tern"};
    playlog_begin_keyboard(client, &keyboard, named, boat, NULL);

    playlog_sdl2 *guide = NULL;
    playlog_sdl2_open(client, renderer, &guide);
    while (is_running) {
        for (SDL_Event event; playlog_sdl2_poll_event(guide, &event);)
            handle(&event);
        playlog_update(client);
        if (!playlog_guide_is_visible(client)) step_game();
        draw_game();
        playlog_sdl2_draw(guide);
        playlog_sdl2_play_sounds(guide);
        SDL_RenderPresent(renderer);
    }
    playlog_sdl2_close(guide);
    assert_contains(game_heard(&fixture.game), "boat Tern;");
}
