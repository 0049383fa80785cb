/*
 * What the files of the GLFW adapter share. All that they export starts with playlog_, as a game
 * may compile them into itself.
 */
#ifndef GUIDE_ADAPTERS_GLFW_ADAPTER_H
#define GUIDE_ADAPTERS_GLFW_ADAPTER_H

#include "guide/adapters/controls.h"

#include <playlog/glfw.h>

/* The game's own callbacks. Any may be NULL. */
struct glfw_callbacks {
    GLFWkeyfun key;
    GLFWcharfun character;
    GLFWcharmodsfun modified_character;
    GLFWmousebuttonfun button;
    GLFWcursorposfun cursor;
    GLFWscrollfun scroll;
};

struct glfw_gamepad {
    bool is_present;
    int joystick;
    GLFWgamepadstate read; /* as the Guide was last told */
    GLFWgamepadstate seen; /* as the game may see it */
    playlog_key axis_keys[PAD_AXES];
};

/* The game's cursor, saved while the Guide is up. */
struct glfw_cursor {
    bool is_saved;
    int mode;
    double x;
    double y;
};

struct playlog_glfw {
    playlog_glfw *next;
    playlog_client *client;
    GLFWwindow *window;
    playlog_present *present;
    void *present_user;

    struct glfw_callbacks game;
    struct glfw_cursor cursor;
    bool withholds_text;
    double pointer_x; /* A click has no place of its own, so it is where the last move ended. */
    double pointer_y;
    float wheel_rest;
    bool keys[GLFW_KEY_LAST + 1]; /* These two are as the game has seen them. */
    bool buttons[GLFW_MOUSE_BUTTON_LAST + 1];
    struct glfw_gamepad gamepads[PLAYLOG_PLAYERS_MAX];
};

/* Puts the adapter's callbacks in front of the game's. Returns false if the window has one's. */
bool playlog_glfw_install_callbacks(playlog_glfw *adapter);
void playlog_glfw_remove_callbacks(playlog_glfw *adapter);

/* Gives the game the release of a key or a mouse button that the Guide has taken from it. */
void playlog_glfw_release_control(playlog_glfw *adapter, const playlog_input *release);

/* Gives new gamepads to free players, and passes what has changed through the Guide. */
void playlog_glfw_read_gamepads(playlog_glfw *adapter);

/* Puts all that the game sees of the gamepads at rest. */
void playlog_glfw_rest_gamepads(playlog_glfw *adapter);

#endif
