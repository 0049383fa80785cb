/**
 * @file The Guide in an SDL3 game: a library of its own, `playlog-sdl3`. Each call does what its
 * namesake for SDL2 does.
 *
 * Thread: the one that made the window. SDL_GetError() has the message of a failure in SDL.
 */
#ifndef PLAYLOG_SDL3_H
#define PLAYLOG_SDL3_H

#include <SDL3/SDL.h>
#include <playlog/guide.h>
#include <playlog/present.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct playlog_sdl3 playlog_sdl3;

/**
 * As playlog_sdl2_open(): input, sound, and drawing with SDL's renderer.
 * SDL_GetGamepadFromPlayerIndex() gives each player's gamepad.
 */
PLAYLOG_API playlog_result playlog_sdl3_open(playlog_client *client, SDL_Renderer *renderer,
                                             playlog_sdl3 **adapter);

/** As playlog_sdl2_open_window(): input and sound, for a game that draws in another way. */
PLAYLOG_API playlog_result playlog_sdl3_open_window(playlog_client *client, SDL_Window *window,
                                                    playlog_present *present, void *user,
                                                    playlog_sdl3 **adapter);

/** Accepts NULL. Call it before the client, the renderer and the window go. */
PLAYLOG_API void playlog_sdl3_close(playlog_sdl3 *adapter);

/**
 * In place of SDL_PollEvent(), as playlog_sdl2_poll_event(). The texts that an event points to last
 * until the call after one that returned false, even if a blocking dialog comes between.
 */
PLAYLOG_API bool playlog_sdl3_poll_event(playlog_sdl3 *adapter, SDL_Event *event);

/** As playlog_sdl2_draw(), whatever the logical presentation. */
PLAYLOG_API playlog_result playlog_sdl3_draw(playlog_sdl3 *adapter);

/** As playlog_sdl2_play_sounds(). */
PLAYLOG_API void playlog_sdl3_play_sounds(playlog_sdl3 *adapter);

/** Draws the frozen game, without presenting it. It must not call playlog. */
typedef void playlog_sdl3_backdrop(SDL_Renderer *renderer, void *user);

/** As playlog_sdl2_set_backdrop(). */
PLAYLOG_API void playlog_sdl3_set_backdrop(playlog_sdl3 *adapter, playlog_sdl3_backdrop *backdrop,
                                           void *user);

/**
 * In place of SDL_GetKeyboardState(), SDL_GetMouseState(), SDL_GetGamepadButton() and
 * SDL_GetGamepadAxis(). What the Guide withholds reads as released, as does a gamepad that is no
 * player's.
 */
PLAYLOG_API const bool *playlog_sdl3_keyboard_state(const playlog_sdl3 *adapter, int *count);
PLAYLOG_API SDL_MouseButtonFlags playlog_sdl3_mouse_state(const playlog_sdl3 *adapter, float *x,
                                                          float *y);
PLAYLOG_API bool playlog_sdl3_gamepad_button(const playlog_sdl3 *adapter, SDL_Gamepad *controller,
                                             SDL_GamepadButton button);
PLAYLOG_API Sint16 playlog_sdl3_gamepad_axis(const playlog_sdl3 *adapter, SDL_Gamepad *controller,
                                             SDL_GamepadAxis axis);

#ifdef __cplusplus
}
#endif

#endif
