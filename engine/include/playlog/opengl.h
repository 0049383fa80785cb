/**
 * @file Drawing the Guide with OpenGL: a library of its own, `playlog-opengl`. It serves OpenGL
 * from 2.1 on in either profile, OpenGL ES from 2.0 on, and WebGL, and links none of them.
 *
 * Thread: the one on which the context is current. Each call needs the context of the first.
 */
#ifndef PLAYLOG_OPENGL_H
#define PLAYLOG_OPENGL_H

#include <playlog/guide.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct playlog_opengl playlog_opengl;

/** Any function of OpenGL's. */
typedef void playlog_opengl_function(void);

/**
 * Finds a function by name, as glfwGetProcAddress() and SDL_GL_GetProcAddress() do. One that
 * returns a `void *`, as SDL2's does, needs a cast.
 */
typedef playlog_opengl_function *playlog_opengl_loader(const char *name);

/**
 * Compiles the Guide's shaders for the current context, whose version it finds out. If the context
 * is lost, close the adapter before making the next, and open another.
 *
 * Ownership: release `*adapter` with playlog_opengl_close(), before the client and the context. It
 *   is NULL after a failure.
 * Errors: PLAYLOG_INVALID_ARGUMENT, PLAYLOG_NO_MEMORY; PLAYLOG_INVALID_OPERATION (no context is
 *   current); PLAYLOG_NOT_SUPPORTED (it is too old); PLAYLOG_NOT_AVAILABLE (it refuses the
 * shaders).
 */
PLAYLOG_API playlog_result playlog_opengl_open(playlog_client *client,
                                               playlog_opengl_loader *loader,
                                               playlog_opengl **adapter);

/** Accepts NULL. */
PLAYLOG_API void playlog_opengl_close(playlog_opengl *adapter);

/**
 * Draws the Guide and its toasts over the framebuffer that is bound, which has this size in pixels.
 * The context's state is left as it was. While nothing shows, or a side is 0, OpenGL is not called.
 *
 * Errors: those of playlog_guide_draw(); PLAYLOG_NO_MEMORY; PLAYLOG_NOT_AVAILABLE (the context has
 *   no texture large enough).
 */
PLAYLOG_API playlog_result playlog_opengl_draw(playlog_opengl *adapter, int width, int height);

#ifdef __cplusplus
}
#endif

#endif
