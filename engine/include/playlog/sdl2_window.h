/**
 * @file The Guide in an SDL2 game that has no SDL_Renderer. It is in the library `playlog-sdl2`.
 */
#ifndef PLAYLOG_SDL2_WINDOW_H
#define PLAYLOG_SDL2_WINDOW_H

#include <playlog/present.h>
#include <playlog/sdl2.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * As playlog_sdl2_open(), for input and sound alone. The game draws the Guide at the window's size
 * in pixels, as with playlog_opengl_draw(); playlog_sdl2_draw() gives PLAYLOG_INVALID_OPERATION.
 * `present` shows each frame of a blocking dialog. If it is NULL, no modal frame is installed.
 *
 * Ownership: release `*adapter` with playlog_sdl2_close(), before the client and the window. It is
 *   NULL after a failure.
 * Errors: PLAYLOG_INVALID_ARGUMENT, PLAYLOG_NO_MEMORY.
 */
PLAYLOG_API playlog_result playlog_sdl2_open_window(playlog_client *client, SDL_Window *window,
                                                    playlog_present *present, void *user,
                                                    playlog_sdl2 **adapter);

#ifdef __cplusplus
}
#endif

#endif
