/* Draws the Guide with one program, one buffer and one texture of its own. */
#include "guide/adapters/opengl/state.h"

#include <stdlib.h>

struct playlog_opengl {
    playlog_client *client;
    struct gl gl;
    struct gl_state state; /* in which the Guide is drawn */
    GLint scale_location;
    uint32_t texture_size;
    uint32_t texture_size_max;
    playlog_vertex *corners;
    uint32_t corner_capacity;
};

static const char *const attribute_names[ATTRIBUTE_COUNT] = {"position", "color", "place"};

static const char vertex_shader[] =
    "uniform vec2 scale;\n"
    "attribute vec2 position;\n"
    "attribute vec4 color;\n"
    "attribute vec2 place;\n"
    "varying vec4 tint;\n"
    "varying vec2 texel;\n"
    "void main() {\n"
    "    tint = color;\n"
    "    texel = place;\n"
    "    gl_Position = vec4(position * scale + vec2(-1.0, 1.0), 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] = "uniform sampler2D atlas;\n"
                                      "varying vec4 tint;\n"
                                      "varying vec2 texel;\n"
                                      "void main() {\n"
                                      "    pixel = tint * texture2D(atlas, texel);\n"
                                      "}\n";

/* Returns what must stand before a shader for the context's compiler to take it. */
static const char *preamble_of(const struct gl *gl, GLenum kind)
{
    if (gl->features & HAS_GLSL_150) {
        if (kind == GL_VERTEX_SHADER)
            return "#version 150\n#define attribute in\n#define varying out\n";
        return "#version 150\n#define varying in\n#define texture2D texture\nout vec4 pixel;\n";
    }
    if (gl->features & HAS_DESKTOP) return "#version 120\n#define pixel gl_FragColor\n";
    if (kind == GL_VERTEX_SHADER) return "#version 100\n";
    /* Medium precision cannot tell the texels of a large texture apart. */
    return "#version 100\n"
           "#ifdef GL_FRAGMENT_PRECISION_HIGH\n"
           "precision highp float;\n"
           "#else\n"
           "precision mediump float;\n"
           "#endif\n"
           "#define pixel gl_FragColor\n";
}

static void add_shader(const struct gl *gl, GLuint program, GLenum kind, const char *text)
{
    const char *parts[] = {preamble_of(gl, kind), text};
    GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, 2, parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader); /* It lasts as long as the program. */
}

/* Returns 0 if the driver refuses it. */
static GLuint make_program(const struct gl *gl)
{
    GLuint program = gl->CreateProgram();
    add_shader(gl, program, GL_VERTEX_SHADER, vertex_shader);
    add_shader(gl, program, GL_FRAGMENT_SHADER, fragment_shader);
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++)
        gl->BindAttribLocation(program, i, attribute_names[i]);
    gl->LinkProgram(program);
    GLint is_linked = 0;
    gl->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked) return program;
    gl->DeleteProgram(program);
    return 0;
}

static struct gl_attribute attribute_at(GLuint buffer, size_t offset, GLint size, GLint type)
{
    return (struct gl_attribute){
        .is_enabled = true,
        .buffer = (GLint)buffer,
        .size = size,
        .type = type,
        .is_normalized = type == GL_UNSIGNED_BYTE,
        .stride = sizeof(playlog_vertex),
        .pointer = (void *)offset, /* NOLINT(performance-no-int-to-ptr): OpenGL takes it so. */
    };
}

static struct gl_state make_state(const struct gl *gl, GLuint program)
{
    struct gl_state state = {
        .blends = true,
        .blend_factors = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
        .color_mask = {true, true, true, true},
        .polygon_modes = {GL_FILL, GL_FILL},
        .program = program,
        .active_texture = GL_TEXTURE0,
    };
    gl->GenTextures(1, &state.texture);
    gl->GenBuffers(1, &state.array_buffer);
    if (gl->features & HAS_VERSION_3) gl->GenVertexArrays(1, &state.vertex_array);
    GLuint buffer = state.array_buffer;
    state.attributes[0] = attribute_at(buffer, offsetof(playlog_vertex, x), 2, GL_FLOAT);
    state.attributes[1] =
        attribute_at(buffer, offsetof(playlog_vertex, color), 4, GL_UNSIGNED_BYTE);
    state.attributes[2] = attribute_at(buffer, offsetof(playlog_vertex, u), 2, GL_FLOAT);
    return state;
}

playlog_result playlog_opengl_open(playlog_client *client, playlog_opengl_loader *loader,
                                   playlog_opengl **adapter)
{
    if (adapter) *adapter = NULL;
    if (!client || !loader || !adapter) return PLAYLOG_INVALID_ARGUMENT;
    struct gl gl;
    playlog_result result = playlog_gl_load(&gl, loader);
    if (result != PLAYLOG_OK) return result;
    playlog_opengl *opened = malloc(sizeof *opened);
    if (!opened) return PLAYLOG_NO_MEMORY;
    GLuint program = make_program(&gl);
    if (!program) {
        free(opened);
        return PLAYLOG_NOT_AVAILABLE;
    }
    *opened = (playlog_opengl){
        .client = client,
        .gl = gl,
        .state = make_state(&gl, program),
        .scale_location = gl.GetUniformLocation(program, "scale"),
        .texture_size_max = (uint32_t)gl_integer(&gl, GL_MAX_TEXTURE_SIZE),
    };
    *adapter = opened;
    return PLAYLOG_OK;
}

void playlog_opengl_close(playlog_opengl *adapter)
{
    if (!adapter) return;
    const struct gl *gl = &adapter->gl;
    if (gl->features & HAS_VERSION_3) gl->DeleteVertexArrays(1, &adapter->state.vertex_array);
    gl->DeleteBuffers(1, &adapter->state.array_buffer);
    gl->DeleteTextures(1, &adapter->state.texture);
    gl->DeleteProgram(adapter->state.program);
    free(adapter->corners);
    free(adapter);
}

/* OpenGL ES 2.0 has no indices of 32 bits, so each triangle gets its own three vertices. */
static bool list_corners(playlog_opengl *adapter, const playlog_frame *frame)
{
    if (frame->index_count > adapter->corner_capacity) {
        uint32_t capacity = frame->index_count + frame->index_count / 2;
        playlog_vertex *corners = realloc(adapter->corners, capacity * sizeof *corners);
        if (!corners) return false;
        adapter->corners = corners;
        adapter->corner_capacity = capacity;
    }
    for (uint32_t i = 0; i < frame->index_count; i++)
        adapter->corners[i] = frame->vertices[frame->indices[i]];
    return true;
}

static void update_texture(playlog_opengl *adapter, const playlog_frame *frame)
{
    const struct gl *gl = &adapter->gl;
    GLsizei side = (GLsizei)frame->texture_size;
    if (adapter->texture_size != frame->texture_size) {
        adapter->texture_size = frame->texture_size;
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       frame->texture);
    } else if (frame->stale.width > 0 && frame->stale.height > 0) {
        /* OpenGL ES 2.0 cannot skip a part of each row, so whole rows go. */
        const uint8_t *first = frame->texture + 4 * (size_t)frame->stale.y * (size_t)side;
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, frame->stale.y, side, frame->stale.height, GL_RGBA,
                          GL_UNSIGNED_BYTE, first);
    }
}

static void draw_corners(playlog_opengl *adapter, uint32_t count)
{
    const struct gl *gl = &adapter->gl;
    const float *viewport = adapter->state.viewport;
    if (gl->features & HAS_VERSION_3) playlog_gl_apply_attributes(gl, &adapter->state);
    gl->Uniform2f(adapter->scale_location, 2 / viewport[2], -2 / viewport[3]);
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(count * sizeof *adapter->corners), adapter->corners,
                   GL_STREAM_DRAW);
    gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
}

playlog_result playlog_opengl_draw(playlog_opengl *adapter, int width, int height)
{
    if (!adapter) return PLAYLOG_INVALID_ARGUMENT;
    if (width == 0 || height == 0) return PLAYLOG_OK; /* The window is minimized. */
    const playlog_frame *frame = NULL;
    playlog_result result =
        playlog_guide_draw(adapter->client, (uint32_t)width, (uint32_t)height, &frame);
    if (result != PLAYLOG_OK || frame->index_count == 0) return result;
    if (frame->texture_size > adapter->texture_size_max)
        result = PLAYLOG_NOT_AVAILABLE;
    else if (!list_corners(adapter, frame))
        result = PLAYLOG_NO_MEMORY;
    if (result != PLAYLOG_OK) {
        adapter->texture_size = 0; /* It has missed this frame's stale part. */
        return result;
    }

    struct gl_state games;
    playlog_gl_save(&adapter->gl, &games);
    adapter->state.viewport[2] = (float)width;
    adapter->state.viewport[3] = (float)height;
    playlog_gl_apply(&adapter->gl, &adapter->state);
    update_texture(adapter, frame);
    draw_corners(adapter, frame->index_count);
    playlog_gl_apply(&adapter->gl, &games);
    return PLAYLOG_OK;
}
