/* An X server of the test's own, with a keyboard to press and a screen to read. */
#ifndef TESTS_GUIDE_SDL2_DISPLAY_H
#define TESTS_GUIDE_SDL2_DISPLAY_H

#include "tests/replay/tool.h"

#define DISPLAY_SIZE "854x480"

enum {
    DISPLAY_WIDTH = 854,
    DISPLAY_HEIGHT = 480,
    DISPLAY_PIXELS = DISPLAY_WIDTH * DISPLAY_HEIGHT
};

struct snapshot {
    uint8_t rgba[4 * DISPLAY_PIXELS];
};

/* Sets DISPLAY for the programs that are started later. */
void display_start(void);
void display_start_with_opengl(void); /* It takes longer. */
void display_stop(void);

void display_grab(struct snapshot *snapshot);

void run_xdotool(const char *const *words);
#define xdotool(...) run_xdotool(WORDS(__VA_ARGS__))

#endif
