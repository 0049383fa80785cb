/**
 * @file The Guide's input in a GLFW game: a library of its own, `playlog-glfw`. The game draws the
 * Guide at the framebuffer's size, as with playlog_opengl_draw().
 *
 * Thread: the main one. GLFW cannot poll inside a callback, so show no blocking dialog from one.
 */
#ifndef PLAYLOG_GLFW_H
#define PLAYLOG_GLFW_H

#include <GLFW/glfw3.h>
#include <playlog/guide.h>
#include <playlog/present.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct playlog_glfw playlog_glfw;

/**
 * Puts the Guide in front of the window's callbacks for keys, characters, mouse buttons, the cursor
 * and the wheel, so set the game's own first. They then get all that is not the Guide's, and when
 * it opens, a release of whatever they saw pressed. The window's user pointer stays the game's.
 *
 * `present` shows each frame of a blocking dialog, which closing the window cancels. If it is NULL,
 * no modal frame is installed.
 *
 * Ownership: release `*adapter` with playlog_glfw_close(), before the client and the window. It is
 *   NULL after a failure.
 * Errors: PLAYLOG_INVALID_ARGUMENT, PLAYLOG_NO_MEMORY; PLAYLOG_INVALID_OPERATION (the window has an
 *   adapter already).
 */
PLAYLOG_API playlog_result playlog_glfw_open(playlog_client *client, GLFWwindow *window,
                                             playlog_present *present, void *user,
                                             playlog_glfw **adapter);

/** Gives the window its callbacks back. Accepts NULL. */
PLAYLOG_API void playlog_glfw_close(playlog_glfw *adapter);

/**
 * In place of glfwPollEvents(). It also reads the gamepads. While the Guide is up, the cursor is
 * visible and free; it is then restored.
 */
PLAYLOG_API void playlog_glfw_poll_events(playlog_glfw *adapter);

/** Returns a player's joystick, or -1. Each gamepad takes the first free player, and keeps it. */
PLAYLOG_API int playlog_glfw_joystick(const playlog_glfw *adapter, int32_t player);

/**
 * In place of glfwGetKey(), glfwGetMouseButton() and glfwGetGamepadState(). What the Guide
 * withholds reads as released. A gamepad that is no player's is at rest, and gives GLFW_FALSE.
 */
PLAYLOG_API int playlog_glfw_key(const playlog_glfw *adapter, int key);
PLAYLOG_API int playlog_glfw_mouse_button(const playlog_glfw *adapter, int button);
PLAYLOG_API int playlog_glfw_gamepad_state(const playlog_glfw *adapter, int joystick,
                                           GLFWgamepadstate *state);

#ifdef __cplusplus
}
#endif

#endif
