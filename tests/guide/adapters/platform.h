/* A game's window and its adapter for input. Each program of tests has one library's. */
#ifndef TESTS_GUIDE_ADAPTERS_PLATFORM_H
#define TESTS_GUIDE_ADAPTERS_PLATFORM_H

#include <playlog/opengl.h>
#include <playlog/present.h>

#define WINDOW_TITLE "adapters"

struct context_version {
    int major;
    int minor;
    bool is_es;
};

struct extent {
    int width;
    int height;
};

/* X11 has one pixel to a unit, so the library's answer for the pixels is multiplied by this. */
extern int platform_density;

/* Opens a window in the display's corner, and makes its OpenGL context current. */
playlog_opengl_loader *platform_open_window(struct context_version version, struct extent size);
void platform_open_adapter(playlog_client *client, playlog_present *present);
void platform_close_adapter(void);

/* Notes what the game gets, as "+right;", "-right;", "+key;", "text a;", "+mouse;" or "wheel;". */
void platform_poll(void);
struct extent platform_pixels(void);
void platform_swap(void);

void platform_set_clipboard(const char *text);
void platform_ask_to_quit(void);
void platform_set_cursor(bool is_shown);
bool platform_shows_cursor(void);

/* A gamepad that is made up, as the test may have no real one. */
void platform_plug_in(void);
void platform_unplug(void);
void platform_set_guide_button(bool is_down);
void platform_set_a_button(bool is_down);
void platform_set_stick(float downwards);

/* What a game that polls sees. */
bool platform_sees_right_key(void);
bool platform_sees_a_button(void);
bool platform_sees_stick(void);

#endif
