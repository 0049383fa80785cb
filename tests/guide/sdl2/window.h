/* The example game in a real window, on the store `store`. It prints to game.out and game.err. */
#ifndef TESTS_GUIDE_SDL2_WINDOW_H
#define TESTS_GUIDE_SDL2_WINDOW_H

#include "tests/guide/sdl2/display.h"

/* Starts a build of it on the display, and waits for its title screen. */
void start_game(const char *program);

/* Pauses, and fails the test once the game has had all its time. */
void keep_waiting_for(const char *what);

struct position {
    char text[24];
};

/* Waits for an event of this type whose JSON contains `part`. */
struct position await_event(const char *type, const char *part);

/* Returns as wait_for_process. */
int await_end_of_game(void);

/* Gives what the game prints of its state. Free it. */
char *quit_game(void);

/* Ends the game if it still runs, and the display. */
void window_close(void);

#endif
