/**
 * @file The Guide in an SDL2 game: a library of its own, `playlog-sdl2`. A frame becomes
 *
 *     while (playlog_sdl2_poll_event(adapter, &event)) handle(&event);
 *     playlog_update(client);
 *     draw_game();
 *     playlog_sdl2_draw(adapter);
 *     playlog_sdl2_play_sounds(adapter);
 *     SDL_RenderPresent(renderer);
 *
 * Thread: the one that made the window. SDL_GetError() has the message of a failure in SDL.
 */
#ifndef PLAYLOG_SDL2_H
#define PLAYLOG_SDL2_H

#include <SDL.h>
#include <playlog/guide.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct playlog_sdl2 playlog_sdl2;

/**
 * Opens an audio device if there is one, and installs the client's modal frame. From now on the
 * first four controllers are open, and SDL_GameControllerFromPlayerIndex() gives each player's.
 *
 * Ownership: release `*adapter` with playlog_sdl2_close(), before the client and the renderer. It
 *   is NULL after a failure.
 * Errors: PLAYLOG_INVALID_ARGUMENT, PLAYLOG_NO_MEMORY.
 */
PLAYLOG_API playlog_result playlog_sdl2_open(playlog_client *client, SDL_Renderer *renderer,
                                             playlog_sdl2 **adapter);

/** Accepts NULL. */
PLAYLOG_API void playlog_sdl2_close(playlog_sdl2 *adapter);

/**
 * In place of SDL_PollEvent(). Input that belongs to the Guide is left out, and when the Guide
 * opens, all that the game saw pressed is released by ordinary events. While it is up, the mouse is
 * visible and free, and text input is the Guide's to turn on and off; both are then restored.
 */
PLAYLOG_API int playlog_sdl2_poll_event(playlog_sdl2 *adapter, SDL_Event *event);

/**
 * Draws the Guide and its toasts over the whole window, at its full resolution whatever the logical
 * size. The renderer's state is left as it was.
 *
 * Errors: those of playlog_guide_draw(); PLAYLOG_NOT_AVAILABLE (SDL could not draw).
 */
PLAYLOG_API playlog_result playlog_sdl2_draw(playlog_sdl2 *adapter);

/**
 * Starts the Guide's new sounds. With no audio device it drops them. If the game has asked for
 * voice, it also opens the default microphone while that is wanted, and closes it afterwards.
 */
PLAYLOG_API void playlog_sdl2_play_sounds(playlog_sdl2 *adapter);

/** Draws the frozen game, without presenting it. It must not call playlog. */
typedef void playlog_sdl2_backdrop(SDL_Renderer *renderer, void *user);

/**
 * Sets what is behind a dialog while the game waits for its answer; NULL, the default, is black.
 * Events other than input are kept for the game meanwhile, and SDL_QUIT also cancels the dialog.
 */
PLAYLOG_API void playlog_sdl2_set_backdrop(playlog_sdl2 *adapter, playlog_sdl2_backdrop *backdrop,
                                           void *user);

/*
 * In place of SDL_GetKeyboardState(), SDL_GetMouseState(), SDL_GameControllerGetButton() and
 * SDL_GameControllerGetAxis(). They follow the events that playlog_sdl2_poll_event() has given, so
 * what the Guide withholds reads as released. So does a controller that is no player's, or NULL.
 */
PLAYLOG_API const Uint8 *playlog_sdl2_keyboard_state(const playlog_sdl2 *adapter, int *count);
PLAYLOG_API Uint32 playlog_sdl2_mouse_state(const playlog_sdl2 *adapter, int *x, int *y);
PLAYLOG_API Uint8 playlog_sdl2_controller_button(const playlog_sdl2 *adapter,
                                                 SDL_GameController *controller,
                                                 SDL_GameControllerButton button);
PLAYLOG_API Sint16 playlog_sdl2_controller_axis(const playlog_sdl2 *adapter,
                                                SDL_GameController *controller,
                                                SDL_GameControllerAxis axis);

#ifdef __cplusplus
}
#endif

#endif
