/* An SDL game in this process, with no display: a software renderer, and Pell as player one. */
#ifndef TESTS_GUIDE_SDL2_FIXTURE_H
#define TESTS_GUIDE_SDL2_FIXTURE_H

#include "tests/engine/game.h"

#include <playlog/sdl2.h>

enum {
    FIXTURE_WIDTH = 800,
    FIXTURE_HEIGHT = 600
};

struct fixture {
    struct game game;
    SDL_Window *window;
    SDL_Renderer *renderer;
    playlog_sdl2 *adapter;
};

extern struct fixture fixture;

/* Each test calls fixture_open. */
#define FIXTURE_SUITE(name) \
    TestSuite(name, .init = sandbox_enter, .fini = fixture_leave, .timeout = TIMEOUT_SECONDS)

void fixture_open(void);
void fixture_open_with_audio(const char *driver);
void fixture_close(void);
void fixture_leave(void);

/* Opens only the window and its renderer, for a test that has a game of its own. */
void fixture_open_window(const char *audio_driver);

/*
 * Polls, updates, and polls again. Gives what the game saw: "+Right;" and "-Right;" for a key, the
 * same with "pad", "raw", "mouse" and "finger", "leftx=0;", "text a;", "wheel;", "user;", "quit;".
 */
const char *fixture_frame(void);

void fixture_show_guide(void);
bool fixture_is_guide_up(void);

/* Begins a keyboard, whose answer is then heard as "answer TEXT;". */
void fixture_ask_for_text(void);

void push(SDL_Event event);
void push_key(Uint32 type, SDL_Scancode scancode);
void strike(SDL_Scancode scancode);

/* A virtual controller, which the adapter has opened. */
SDL_GameController *plug_in(void);
void set_button(SDL_GameController *pad, SDL_GameControllerButton button, Uint8 state);
void set_axis(SDL_GameController *pad, SDL_GameControllerAxis axis, Sint16 value);

#endif
