/*
 * All of a context's state that the Guide's drawing depends on. The adapter changes state only by
 * applying one of these, so applying the game's again undoes every change.
 */
#ifndef GUIDE_ADAPTERS_OPENGL_STATE_H
#define GUIDE_ADAPTERS_OPENGL_STATE_H

#include "guide/adapters/opengl/functions.h"

enum {
    ATTRIBUTE_COUNT = 3,
    UNPACKING_COUNT = 3
};

struct gl_attribute {
    GLint is_enabled;
    GLint buffer;
    GLint size;
    GLint type;
    GLint is_normalized;
    GLint stride;
    GLint divisor;
    void *pointer;
};

struct gl_state {
    uint32_t hindrances; /* a bit for each switch that is on, of those that must be off */
    bool blends;
    GLenum blend_factors[4];
    GLenum blend_equations[2];
    GLboolean color_mask[4];
    GLint polygon_modes[2];
    float viewport[4];

    GLuint program;
    GLenum active_texture;
    GLuint texture; /* of the first unit, as is the sampler */
    GLuint sampler;
    GLuint unpack_buffer;
    GLint unpacking[UNPACKING_COUNT];

    GLuint array_buffer;
    GLuint vertex_array;
    struct gl_attribute attributes[ATTRIBUTE_COUNT]; /* only where there are no vertex arrays */
};

/* Reads the state, and leaves the first texture unit active. */
void playlog_gl_save(const struct gl *gl, struct gl_state *state);

/* The first texture unit must be active. */
void playlog_gl_apply(const struct gl *gl, const struct gl_state *state);

/* Applies only the attributes, to the vertex array that is bound. */
void playlog_gl_apply_attributes(const struct gl *gl, const struct gl_state *state);

#endif
