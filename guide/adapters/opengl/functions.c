#include "guide/adapters/opengl/functions.h"

#include <stdlib.h>
#include <string.h>

#define ES_PREFIX "OpenGL ES "

/* Reads a text that starts as "3.3" as 33. */
static long version_of(const char *text)
{
    char *end = NULL;
    long major = strtol(text, &end, 10);
    return *end == '.' ? 10 * major + strtol(end + 1, NULL, 10) : 0;
}

/* Only a version before 3 can be asked in this way. */
static bool has_extension(const struct gl *gl, const char *name)
{
    const char *extensions = (const char *)gl->GetString(GL_EXTENSIONS);
    return extensions && strstr(extensions, name);
}

static unsigned features_of_es(long version)
{
    unsigned features = version >= 20 ? HAS_BASICS : 0;
    if (version >= 30) features |= HAS_PIXEL_BUFFERS | HAS_VERSION_3 | HAS_SAMPLERS;
    if (version >= 32) features |= HAS_INDEXED_MASKS | HAS_INDEXED_BLENDS;
    return features;
}

static unsigned features_of_desktop(const struct gl *gl, long version)
{
    if (version < 21) return 0;
    unsigned features = HAS_BASICS | HAS_DESKTOP | HAS_PIXEL_BUFFERS;
    if (version >= 30) features |= HAS_VERSION_3 | HAS_SRGB_SWITCH | HAS_INDEXED_MASKS;
    if (version >= 32) features |= HAS_GLSL_150;
    if (version >= 33) features |= HAS_SAMPLERS;
    if (version >= 40) features |= HAS_INDEXED_BLENDS;
    if (version >= 41) features |= HAS_INDEXED_VIEWPORTS;

    bool is_compatible = version >= 32 && (gl_integer(gl, GL_CONTEXT_PROFILE_MASK) &
                                           GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
    if (version <= 30 || is_compatible) features |= HAS_FIXED_FUNCTION;
    if (version < 30 && has_extension(gl, "_framebuffer_sRGB")) features |= HAS_SRGB_SWITCH;
    return features;
}

/* Returns NULL for a function of another feature, and notes one that should be there but is not. */
static playlog_opengl_function *find(playlog_opengl_loader *loader, bool is_wanted,
                                     const char *name, bool *is_complete)
{
    playlog_opengl_function *function = is_wanted ? loader(name) : NULL;
    if (is_wanted && !function) *is_complete = false;
    return function;
}

/* Some loaders answer to any name, so only the version tells which functions may be called. */
static bool load_functions(struct gl *gl, playlog_opengl_loader *loader)
{
    bool is_complete = true;
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define GL_LOAD(feature, result, name, parameters)                                            \
    gl->name = (result(GL_CALL *) parameters)find(loader, gl->features & feature, "gl" #name, \
                                                  &is_complete);
    /* NOLINTEND(bugprone-macro-parentheses) */
    GL_FUNCTIONS(GL_LOAD)
#undef GL_LOAD
    return is_complete;
}

static void load_divisor(struct gl *gl, playlog_opengl_loader *loader)
{
    static const struct {
        const char *extension;
        const char *function;
    } forms[] = {
        {"GL_ARB_instanced_arrays", "glVertexAttribDivisorARB"},
        {"GL_ANGLE_instanced_arrays", "glVertexAttribDivisorANGLE"},
        {"GL_EXT_instanced_arrays", "glVertexAttribDivisorEXT"},
        {"GL_NV_instanced_arrays", "glVertexAttribDivisorNV"},
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms && !gl->VertexAttribDivisor; i++) {
        if (has_extension(gl, forms[i].extension))
            gl->VertexAttribDivisor = (void(GL_CALL *)(GLuint, GLuint))loader(forms[i].function);
    }
}

playlog_result playlog_gl_load(struct gl *gl, playlog_opengl_loader *loader)
{
    *gl = (struct gl){.features = HAS_BASICS};
    bool has_basics = load_functions(gl, loader);
    const char *version = gl->GetString ? (const char *)gl->GetString(GL_VERSION) : NULL;
    if (!version) return PLAYLOG_INVALID_OPERATION;
    if (!has_basics) return PLAYLOG_NOT_SUPPORTED;

    if (strncmp(version, ES_PREFIX, strlen(ES_PREFIX)) == 0)
        gl->features = features_of_es(version_of(version + strlen(ES_PREFIX)));
    else
        gl->features = features_of_desktop(gl, version_of(version));
    if (!gl->features || !load_functions(gl, loader)) return PLAYLOG_NOT_SUPPORTED;
    if (!(gl->features & HAS_VERSION_3)) load_divisor(gl, loader);
    return PLAYLOG_OK;
}
