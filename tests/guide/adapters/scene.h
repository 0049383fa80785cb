/* A game in this process, in a real window, with Pell as player one. */
#ifndef TESTS_GUIDE_ADAPTERS_SCENE_H
#define TESTS_GUIDE_ADAPTERS_SCENE_H

#include "tests/engine/game.h"
#include "tests/guide/adapters/platform.h"
#include "tests/guide/sdl2/display.h"

#define SCENE_SUITE(name) \
    TestSuite(name, .init = scene_enter, .fini = scene_leave, .timeout = TIMEOUT_SECONDS)

/* The game is all of this colour. */
enum {
    GAME_RED = 51,
    GAME_GREEN = 102,
    GAME_BLUE = 153
};

struct scene {
    struct game game;
    playlog_opengl *drawing;
    void (*in_modal_frame)(void);
};

extern struct scene scene;

void scene_enter(void);
void scene_leave(void);

/* Starts the game, with no window yet. */
void scene_start_game(void);

/* Starts it in a window that has the focus, with the platform's input and OpenGL. */
void scene_open(struct context_version version, struct extent size);

/* These paint the game, and then also draw the Guide and swap. */
void scene_clear(void);
void scene_present(void *unused);

/* Polls, updates, and polls again. */
void scene_step(void);

/* Fails the test if it has waited too long, and else pauses. */
void scene_wait_for(const char *what);

#define STEP_UNTIL(condition)                      \
    for (scene_step(); !(condition); scene_step()) \
    scene_wait_for(#condition)

/* Steps until the game has heard `last`, and returns all that it has heard. */
const char *scene_hear_until(const char *last);

/* Calls `present` until the display shows the software renderer's picture over the game. */
void scene_assert_shown(playlog_present *present);

void scene_show_guide(void);
bool scene_is_guide_up(void);

#endif
