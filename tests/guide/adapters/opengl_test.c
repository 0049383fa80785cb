/* What the OpenGL adapter draws in each version, and what it leaves behind in the context. */
#include "tests/guide/adapters/scene.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <stdlib.h>

SCENE_SUITE(opengl);

enum {
    NAME_LIMIT = 0x9500, /* Asking for a later one can crash Mesa. */
    VALUES_KEPT = 4,
    VALUES_MAX = 1024
};

/* Whatever the context answers to any name, so that this does not follow the adapter's own list. */
struct answers {
    float of_name[NAME_LIMIT][VALUES_KEPT];
    GLint first_unit[2];
    GLint attributes[4][7];
    void *pointers[4];
    GLint of_second_index[5][VALUES_KEPT];
};

/* A version that lacks a call or a name only raises an error, which this forgets. */
static void forget_errors(void)
{
    while (glGetError() != GL_NO_ERROR)
        continue;
}

static void ask(struct answers *answers)
{
    static const GLenum of_attribute[] = {
        GL_VERTEX_ATTRIB_ARRAY_ENABLED,    GL_VERTEX_ATTRIB_ARRAY_SIZE,
        GL_VERTEX_ATTRIB_ARRAY_TYPE,       GL_VERTEX_ATTRIB_ARRAY_STRIDE,
        GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
        GL_VERTEX_ATTRIB_ARRAY_DIVISOR};
    static const GLenum indexed[] = {GL_BLEND, GL_BLEND_SRC_RGB, GL_COLOR_WRITEMASK, GL_VIEWPORT,
                                     GL_BLEND_EQUATION_RGB};
    static float values[VALUES_MAX];
    for (GLenum name = 1; name < NAME_LIMIT; name++) {
        memset(values, 0, sizeof answers->of_name[name]);
        if (name != GL_TIMESTAMP) glGetFloatv(name, values);
        memcpy(answers->of_name[name], values, sizeof answers->of_name[name]);
    }
    glActiveTexture(GL_TEXTURE0);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &answers->first_unit[0]);
    glGetIntegerv(GL_SAMPLER_BINDING, &answers->first_unit[1]);
    glActiveTexture((GLenum)answers->of_name[GL_ACTIVE_TEXTURE][0]);
    for (GLuint i = 0; i < COUNT_OF(answers->attributes); i++) {
        for (size_t part = 0; part < COUNT_OF(of_attribute); part++)
            glGetVertexAttribiv(i, of_attribute[part], &answers->attributes[i][part]);
        glGetVertexAttribPointerv(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &answers->pointers[i]);
    }
    for (size_t i = 0; i < COUNT_OF(indexed); i++)
        glGetIntegeri_v(indexed[i], 1, answers->of_second_index[i]);
    forget_errors();
}

static void use_own_program(void)
{
    static const char *const texts[] = {"#version 100\nvoid main() { gl_Position = vec4(0.0); }",
                                        "#version 100\nvoid main() { gl_FragColor = vec4(0.0); }"};
    GLuint program = glCreateProgram();
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &texts[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    cr_assert_eq(glGetError(), GL_NO_ERROR);
}

static void bind_own_objects(struct context_version version)
{
    GLuint name = 0;
    if (version.major >= 3) {
        glGenVertexArrays(1, &name);
        glBindVertexArray(name);
        glGenSamplers(1, &name);
        glBindSampler(0, name); /* It wants mipmaps, so it would make the Guide black. */
    }
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glVertexAttribPointer(1, 3, GL_SHORT, GL_FALSE, 12, (void *)4);
    glEnableVertexAttribArray(1);
    if (!version.is_es) glVertexAttribDivisor(1, 1);
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    if (version.major >= 3 || !version.is_es) {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
        glPixelStorei(GL_UNPACK_SKIP_ROWS, 2);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    }
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glActiveTexture(GL_TEXTURE3);
}

/* Nearly each of these would spoil the picture if the adapter let it be. */
static void set_awkward_state(struct context_version version)
{
    use_own_program();
    bind_own_objects(version);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 0, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(1, 2, 3, 4);
    glViewport(5, 6, 7, 8);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
    if (version.major >= 3) glEnable(GL_RASTERIZER_DISCARD);
    if (!version.is_es) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glEnable(GL_COLOR_LOGIC_OP);
        glLogicOp(GL_INVERT);
        glEnable(GL_FRAMEBUFFER_SRGB);
    }
    if (!version.is_es && version.major != 3) {
        glPolygonMode(GL_BACK, GL_POINT);
        glEnable(GL_ALPHA_TEST);
        glAlphaFunc(GL_NEVER, 0);
    }
    if (version.major >= 4) {
        glEnablei(GL_BLEND, 1);
        glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
        glBlendFunci(1, GL_ONE, GL_ONE);
        glViewportIndexedf(1, 9, 10, 11, 12);
    }
    cr_assert_eq(glGetError(), GL_NO_ERROR);
}

/* The state lets nothing be cleared or drawn, so the first frame is the only one. */
static void swap_once(void *unused)
{
    (void)unused;
    static bool has_swapped;
    if (!has_swapped) platform_swap();
    has_swapped = true;
    glFinish();
}

static void check_version(struct context_version version, const char *variable, const char *name)
{
    setenv(variable, name, 1); /* Mesa would give the latest that is compatible. */
    scene_open(version, (struct extent){DISPLAY_WIDTH, DISPLAY_HEIGHT});
    char number[8];
    (void)snprintf(number, sizeof number, "%d.%d ", version.major, version.minor);
    assert_contains((const char *)glGetString(GL_VERSION), number);

    /* The texture grows, shrinks, and then gets new glyphs in a part of it. */
    scene_show_guide();
    assert_ok(playlog_opengl_draw(scene.drawing, 3840, 2160));
    cr_assert_eq(playlog_opengl_draw(scene.drawing, -1, 1), PLAYLOG_OUT_OF_RANGE);
    assert_ok(playlog_opengl_draw(scene.drawing, 0, 0));
    scene_present(NULL);
    assert_ok(playlog_guide_close(scene.game.client));
    assert_ok(playlog_show_page(scene.game.client, 0, PLAYLOG_PAGE_SETTINGS));

    static struct answers before;
    static struct answers after;
    scene_clear();
    set_awkward_state(version);
    ask(&before);
    assert_ok(playlog_opengl_draw(scene.drawing, DISPLAY_WIDTH, DISPLAY_HEIGHT));
    cr_assert_eq(glGetError(), GL_NO_ERROR);
    ask(&after);
    for (GLenum i = 0; i < NAME_LIMIT; i++) {
        for (size_t at = 0; at < VALUES_KEPT; at++) {
            if (before.of_name[i][at] != after.of_name[i][at]) cr_assert_fail("%#x has changed", i);
        }
    }
    cr_assert_arr_eq(&before, &after, sizeof after);
    scene_assert_shown(swap_once);
}

Test(opengl, version_2_1_shows_the_guide_and_keeps_its_state)
{
    check_version((struct context_version){2, 1, false}, "MESA_GL_VERSION_OVERRIDE", "2.1");
}

Test(opengl, version_3_3_core_shows_the_guide_and_keeps_its_state)
{
    check_version((struct context_version){3, 3, false}, "MESA_GL_VERSION_OVERRIDE", "3.3");
}

Test(opengl, version_4_5_compatible_shows_the_guide_and_keeps_its_state)
{
    check_version((struct context_version){4, 5, false}, "MESA_GL_VERSION_OVERRIDE", "4.5COMPAT");
}

Test(opengl, es_2_0_shows_the_guide_and_keeps_its_state)
{
    check_version((struct context_version){2, 0, true}, "MESA_GLES_VERSION_OVERRIDE", "2.0");
}

Test(opengl, es_3_0_shows_the_guide_and_keeps_its_state)
{
    check_version((struct context_version){3, 0, true}, "MESA_GLES_VERSION_OVERRIDE", "3.0");
}

static playlog_opengl_function *find_nothing(const char *name)
{
    (void)name;
    return NULL;
}

Test(opengl, no_context_and_an_old_one_are_refused)
{
    scene_start_game();
    playlog_client *client = scene.game.client;
    cr_assert_eq(playlog_opengl_open(client, find_nothing, &scene.drawing),
                 PLAYLOG_INVALID_OPERATION);
    setenv("MESA_GL_VERSION_OVERRIDE", "2.0", 1);
    playlog_opengl_loader *loader =
        platform_open_window((struct context_version){2, 0, false}, (struct extent){64, 64});
    cr_assert_eq(playlog_opengl_open(client, loader, &scene.drawing), PLAYLOG_NOT_SUPPORTED);
    cr_assert_null(scene.drawing);
}
