/*
 * Glowfly: steer a firefly through a garden for one minute, gather sparks, and dodge the bats.
 * This file is the window, the controls and the frame. `PLAYLOG_REPLAY=bug.playlog glowfly` plays a
 * bundle again, and with --fast it does so without drawing.
 */
#include "scene.h"

#include <playlog/sdl2.h>
#include <stdio.h>
#include <time.h>

enum {
    FRAME_TICKS_MAX = 6, /* A machine that is slower still gets slow motion. */
    STICK_DEAD_ZONE = 8000
};

static uint8_t button_of(const SDL_Event *event)
{
    bool is_key = event->type == SDL_KEYDOWN && !event->key.repeat;
    SDL_Keycode key = is_key ? event->key.keysym.sym : SDLK_UNKNOWN;
    int pad = event->type == SDL_CONTROLLERBUTTONDOWN ? event->cbutton.button : -1;
    if (key == SDLK_RETURN || key == SDLK_SPACE || pad == SDL_CONTROLLER_BUTTON_A)
        return BUTTON_CONFIRM;
    if (key == SDLK_ESCAPE || pad == SDL_CONTROLLER_BUTTON_B) return BUTTON_BACK;
    if (key == SDLK_n || pad == SDL_CONTROLLER_BUTTON_Y) return BUTTON_NAME;
    if (key == SDLK_r || pad == SDL_CONTROLLER_BUTTON_X) return BUTTON_DUEL;
    return event->type == SDL_QUIT ? BUTTON_CLOSE_WINDOW : 0;
}

static float stick_tilt(const playlog_sdl2 *guide, SDL_GameControllerAxis axis)
{
    Sint16 value = playlog_sdl2_controller_axis(guide, SDL_GameControllerFromPlayerIndex(0), axis);
    return SDL_abs(value) > STICK_DEAD_ZONE ? (float)value / SDL_JOYSTICK_AXIS_MAX : 0;
}

static float held(const playlog_sdl2 *guide, SDL_Scancode arrow, SDL_Scancode letter,
                  SDL_GameControllerButton button)
{
    const Uint8 *keys = playlog_sdl2_keyboard_state(guide, NULL);
    SDL_GameController *pad = SDL_GameControllerFromPlayerIndex(0);
    return keys[arrow] || keys[letter] || playlog_sdl2_controller_button(guide, pad, button) ? 1
                                                                                             : 0;
}

static struct controls read_controls(playlog_sdl2 *guide)
{
    struct controls controls = {0};
    for (SDL_Event event; playlog_sdl2_poll_event(guide, &event);)
        controls.pressed |= button_of(&event);

    float x = stick_tilt(guide, SDL_CONTROLLER_AXIS_LEFTX);
    float y = stick_tilt(guide, SDL_CONTROLLER_AXIS_LEFTY);
    x += held(guide, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    x -= held(guide, SDL_SCANCODE_LEFT, SDL_SCANCODE_A, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    y += held(guide, SDL_SCANCODE_DOWN, SDL_SCANCODE_S, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    y -= held(guide, SDL_SCANCODE_UP, SDL_SCANCODE_W, SDL_CONTROLLER_BUTTON_DPAD_UP);
    float length = SDL_max(1, SDL_sqrtf(x * x + y * y));
    controls.x = (int8_t)(FULL_TILT * x / length);
    controls.y = (int8_t)(FULL_TILT * y / length);
    return controls;
}

static Uint64 clock_ticks(void)
{
    return SDL_GetTicks64() * TICKS_PER_SECOND / 1000;
}

/* Paces the frames: returns how many steps are due since `*tick`, once there is one. */
static uint8_t wait_for_ticks(Uint64 *tick)
{
    while (clock_ticks() == *tick)
        SDL_Delay(1);
    Uint64 due = clock_ticks() - *tick;
    *tick += due;
    return (uint8_t)SDL_min(due, FRAME_TICKS_MAX);
}

static void draw_frozen(SDL_Renderer *renderer, void *game)
{
    scene_draw(renderer, game);
}

static void play(struct game *game, SDL_Renderer *renderer, playlog_sdl2 *guide, bool is_fast)
{
    playlog_sdl2_set_backdrop(guide, draw_frozen, game);
    for (Uint64 tick = clock_ticks(); !game->is_over;) {
        uint8_t ticks = is_fast ? 1 : wait_for_ticks(&tick);
        struct controls controls = read_controls(guide);
        controls.ticks = ticks;
        if (playlog_is_replaying(game->client) && (controls.pressed & BUTTON_CLOSE_WINDOW)) return;
        playlog_update(game->client);
        game_frame(game, controls);
        if (is_fast) continue;

        scene_draw(renderer, game);
        playlog_sdl2_draw(guide);
        playlog_sdl2_play_sounds(guide);
        SDL_RenderPresent(renderer);
    }
}

static SDL_Renderer *open_window(void)
{
    SDL_Rect desktop = {0};
    SDL_SetHint("SDL_IME_SHOW_UI", "1"); /* Windows then lists an input method's candidates. */
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_GetDisplayUsableBounds(0, &desktop) != 0) return NULL;
    int width = SDL_min(1280, desktop.w);
    SDL_Window *window = SDL_CreateWindow("Glowfly", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          width, width * GARDEN_HEIGHT / GARDEN_WIDTH,
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_Renderer *renderer =
        window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (renderer) SDL_RenderSetLogicalSize(renderer, GARDEN_WIDTH, GARDEN_HEIGHT);
    return renderer;
}

int main(int count, char **arguments)
{
    playlog_options options = PLAYLOG_OPTIONS("glowfly");
    options.game_version = "1.0";
    playlog_client *client = NULL;
    playlog_error error;
    if (playlog_open(&options, &client, &error) != PLAYLOG_OK) {
        (void)fprintf(stderr, "glowfly: %s\n", error.message);
        return 1;
    }
    struct game game = game_begin(client, (uint32_t)time(NULL));
    SDL_Renderer *renderer = open_window();
    playlog_sdl2 *guide = NULL;
    if (renderer && playlog_sdl2_open(client, renderer, &guide) == PLAYLOG_OK) {
        bool asks_fast = count > 1 && SDL_strcmp(arguments[1], "--fast") == 0;
        play(&game, renderer, guide, asks_fast && playlog_is_replaying(client));
        printf("%s scored %d in %d ticks; state %08x\n", game.name, game.night.firefly.score,
               game.night.tick, SDL_crc32(0, &game.night, sizeof game.night));
    } else {
        (void)fprintf(stderr, "glowfly: %s\n", SDL_GetError());
    }
    playlog_sdl2_close(guide);
    if (renderer) SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return playlog_close(client) != PLAYLOG_OK || !game.is_over;
}
