/*
 * The part of OpenGL that the adapter uses. It is declared here, and found through the game's
 * loader, so that one build serves each version and needs none of their headers or libraries.
 */
#ifndef GUIDE_ADAPTERS_OPENGL_FUNCTIONS_H
#define GUIDE_ADAPTERS_OPENGL_FUNCTIONS_H

#include <playlog/opengl.h>

typedef unsigned GLenum;
typedef unsigned GLuint;
typedef int GLint;
typedef int GLsizei;
typedef unsigned char GLboolean;

enum {
    GL_ACTIVE_TEXTURE = 0x84E0,
    GL_ALPHA_TEST = 0x0BC0,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_BACK = 0x0405,
    GL_BLEND = 0x0BE2,
    GL_BLEND_DST_ALPHA = 0x80CA,
    GL_BLEND_DST_RGB = 0x80C8,
    GL_BLEND_EQUATION_ALPHA = 0x883D,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_BLEND_SRC_ALPHA = 0x80CB,
    GL_BLEND_SRC_RGB = 0x80C9,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_CLIP_DISTANCE0 = 0x3000,
    GL_COLOR_LOGIC_OP = 0x0BF2,
    GL_COLOR_WRITEMASK = 0x0C23,
    GL_CONTEXT_COMPATIBILITY_PROFILE_BIT = 0x0002,
    GL_CONTEXT_PROFILE_MASK = 0x9126,
    GL_CULL_FACE = 0x0B44,
    GL_CURRENT_PROGRAM = 0x8B8D,
    GL_DEPTH_TEST = 0x0B71,
    GL_EXTENSIONS = 0x1F03,
    GL_FILL = 0x1B02,
    GL_FLOAT = 0x1406,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_FRAMEBUFFER_SRGB = 0x8DB9,
    GL_FRONT_AND_BACK = 0x0408,
    GL_FUNC_ADD = 0x8006,
    GL_LINEAR = 0x2601,
    GL_LINK_STATUS = 0x8B82,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_ONE = 0x0001,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    GL_POLYGON_MODE = 0x0B40,
    GL_POLYGON_SMOOTH = 0x0B41,
    GL_POLYGON_STIPPLE = 0x0B42,
    GL_RASTERIZER_DISCARD = 0x8C89,
    GL_RGBA = 0x1908,
    GL_SAMPLER_BINDING = 0x8919,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809E,
    GL_SAMPLE_COVERAGE = 0x80A0,
    GL_SCISSOR_TEST = 0x0C11,
    GL_SRC_ALPHA = 0x0302,
    GL_STENCIL_TEST = 0x0B90,
    GL_STREAM_DRAW = 0x88E0,
    GL_TEXTURE0 = 0x84C0,
    GL_TEXTURE_2D = 0x0DE1,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_TRIANGLES = 0x0004,
    GL_UNPACK_ROW_LENGTH = 0x0CF2,
    GL_UNPACK_SKIP_PIXELS = 0x0CF4,
    GL_UNPACK_SKIP_ROWS = 0x0CF3,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_VERSION = 0x1F02,
    GL_VERTEX_ARRAY_BINDING = 0x85B5,
    GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING = 0x889F,
    GL_VERTEX_ATTRIB_ARRAY_DIVISOR = 0x88FE,
    GL_VERTEX_ATTRIB_ARRAY_ENABLED = 0x8622,
    GL_VERTEX_ATTRIB_ARRAY_NORMALIZED = 0x886A,
    GL_VERTEX_ATTRIB_ARRAY_POINTER = 0x8645,
    GL_VERTEX_ATTRIB_ARRAY_SIZE = 0x8623,
    GL_VERTEX_ATTRIB_ARRAY_STRIDE = 0x8624,
    GL_VERTEX_ATTRIB_ARRAY_TYPE = 0x8625,
    GL_VERTEX_SHADER = 0x8B31,
    GL_VIEWPORT = 0x0BA2,
};

/* What a context has beyond OpenGL ES 2.0, which has the least. */
enum gl_feature {
    HAS_BASICS = 1 << 0,
    HAS_DESKTOP = 1 << 1,
    HAS_FIXED_FUNCTION = 1 << 2,
    HAS_PIXEL_BUFFERS = 1 << 3,
    HAS_VERSION_3 = 1 << 4, /* vertex arrays, and discarding */
    HAS_SRGB_SWITCH = 1 << 5,
    HAS_GLSL_150 = 1 << 6,
    HAS_SAMPLERS = 1 << 7,
    HAS_INDEXED_MASKS = 1 << 8, /* Each draw buffer has its own mask and switch for blending. */
    HAS_INDEXED_BLENDS = 1 << 9,
    HAS_INDEXED_VIEWPORTS = 1 << 10
};

#define GL_FUNCTIONS(F)                                                                          \
    F(HAS_BASICS, void, ActiveTexture, (GLenum))                                                 \
    F(HAS_BASICS, void, AttachShader, (GLuint, GLuint))                                          \
    F(HAS_BASICS, void, BindAttribLocation, (GLuint, GLuint, const char *))                      \
    F(HAS_BASICS, void, BindBuffer, (GLenum, GLuint))                                            \
    F(HAS_BASICS, void, BindTexture, (GLenum, GLuint))                                           \
    F(HAS_BASICS, void, BlendEquationSeparate, (GLenum, GLenum))                                 \
    F(HAS_BASICS, void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum))                     \
    F(HAS_BASICS, void, BufferData, (GLenum, ptrdiff_t, const void *, GLenum))                   \
    F(HAS_BASICS, void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean))                 \
    F(HAS_BASICS, void, CompileShader, (GLuint))                                                 \
    F(HAS_BASICS, GLuint, CreateProgram, (void))                                                 \
    F(HAS_BASICS, GLuint, CreateShader, (GLenum))                                                \
    F(HAS_BASICS, void, DeleteBuffers, (GLsizei, const GLuint *))                                \
    F(HAS_BASICS, void, DeleteProgram, (GLuint))                                                 \
    F(HAS_BASICS, void, DeleteShader, (GLuint))                                                  \
    F(HAS_BASICS, void, DeleteTextures, (GLsizei, const GLuint *))                               \
    F(HAS_BASICS, void, Disable, (GLenum))                                                       \
    F(HAS_BASICS, void, DisableVertexAttribArray, (GLuint))                                      \
    F(HAS_BASICS, void, DrawArrays, (GLenum, GLint, GLsizei))                                    \
    F(HAS_BASICS, void, Enable, (GLenum))                                                        \
    F(HAS_BASICS, void, EnableVertexAttribArray, (GLuint))                                       \
    F(HAS_BASICS, void, GenBuffers, (GLsizei, GLuint *))                                         \
    F(HAS_BASICS, void, GenTextures, (GLsizei, GLuint *))                                        \
    F(HAS_BASICS, void, GetBooleanv, (GLenum, GLboolean *))                                      \
    F(HAS_BASICS, void, GetIntegerv, (GLenum, GLint *))                                          \
    F(HAS_BASICS, void, GetProgramiv, (GLuint, GLenum, GLint *))                                 \
    F(HAS_BASICS, const unsigned char *, GetString, (GLenum))                                    \
    F(HAS_BASICS, GLint, GetUniformLocation, (GLuint, const char *))                             \
    F(HAS_BASICS, void, GetVertexAttribPointerv, (GLuint, GLenum, void **))                      \
    F(HAS_BASICS, void, GetVertexAttribiv, (GLuint, GLenum, GLint *))                            \
    F(HAS_BASICS, GLboolean, IsEnabled, (GLenum))                                                \
    F(HAS_BASICS, GLboolean, IsProgram, (GLuint))                                                \
    F(HAS_BASICS, void, LinkProgram, (GLuint))                                                   \
    F(HAS_BASICS, void, PixelStorei, (GLenum, GLint))                                            \
    F(HAS_BASICS, void, ShaderSource, (GLuint, GLsizei, const char *const *, const GLint *))     \
    F(HAS_BASICS, void, TexImage2D,                                                              \
      (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *))             \
    F(HAS_BASICS, void, TexParameteri, (GLenum, GLenum, GLint))                                  \
    F(HAS_BASICS, void, TexSubImage2D,                                                           \
      (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *))             \
    F(HAS_BASICS, void, Uniform2f, (GLint, float, float))                                        \
    F(HAS_BASICS, void, UseProgram, (GLuint))                                                    \
    F(HAS_BASICS, void, VertexAttribPointer,                                                     \
      (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *))                                 \
    F(HAS_BASICS, void, Viewport, (GLint, GLint, GLsizei, GLsizei))                              \
    F(HAS_DESKTOP, void, PolygonMode, (GLenum, GLenum))                                          \
    F(HAS_VERSION_3, void, BindVertexArray, (GLuint))                                            \
    F(HAS_VERSION_3, void, DeleteVertexArrays, (GLsizei, const GLuint *))                        \
    F(HAS_VERSION_3, void, GenVertexArrays, (GLsizei, GLuint *))                                 \
    F(HAS_SAMPLERS, void, BindSampler, (GLuint, GLuint))                                         \
    F(HAS_INDEXED_MASKS, void, ColorMaski, (GLuint, GLboolean, GLboolean, GLboolean, GLboolean)) \
    F(HAS_INDEXED_MASKS, void, Disablei, (GLenum, GLuint))                                       \
    F(HAS_INDEXED_MASKS, void, Enablei, (GLenum, GLuint))                                        \
    F(HAS_INDEXED_BLENDS, void, BlendEquationSeparatei, (GLuint, GLenum, GLenum))                \
    F(HAS_INDEXED_BLENDS, void, BlendFuncSeparatei, (GLuint, GLenum, GLenum, GLenum, GLenum))    \
    F(HAS_INDEXED_VIEWPORTS, void, GetFloatv, (GLenum, float *))                                 \
    F(HAS_INDEXED_VIEWPORTS, void, ViewportIndexedfv, (GLuint, const float *))

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

/* A function is NULL if the context lacks its feature. */
struct gl {
    unsigned features;
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define GL_MEMBER(feature, result, name, parameters) result(GL_CALL *name) parameters;
    GL_FUNCTIONS(GL_MEMBER)
#undef GL_MEMBER
    void(GL_CALL *VertexAttribDivisor)(GLuint, GLuint); /* of an extension, before version 3 */
};

/* Finds the features and functions of the current context. It fails as playlog_opengl_open(). */
playlog_result playlog_gl_load(struct gl *gl, playlog_opengl_loader *loader);

static inline GLint gl_integer(const struct gl *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

#endif
