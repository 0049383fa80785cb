#include "guide/adapters/opengl/state.h"

/* Each of these would hide or alter the Guide's triangles. */
static const struct {
    GLenum name;
    enum gl_feature feature;
} hindrances[] = {
    {GL_CULL_FACE, HAS_BASICS},
    {GL_DEPTH_TEST, HAS_BASICS},
    {GL_STENCIL_TEST, HAS_BASICS},
    {GL_SCISSOR_TEST, HAS_BASICS},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, HAS_BASICS},
    {GL_SAMPLE_COVERAGE, HAS_BASICS},
    {GL_RASTERIZER_DISCARD, HAS_VERSION_3},
    {GL_FRAMEBUFFER_SRGB, HAS_SRGB_SWITCH},
    {GL_COLOR_LOGIC_OP, HAS_DESKTOP},
    {GL_POLYGON_SMOOTH, HAS_DESKTOP},
    {GL_CLIP_DISTANCE0, HAS_DESKTOP},
    {GL_CLIP_DISTANCE0 + 1, HAS_DESKTOP},
    {GL_CLIP_DISTANCE0 + 2, HAS_DESKTOP},
    {GL_CLIP_DISTANCE0 + 3, HAS_DESKTOP},
    {GL_CLIP_DISTANCE0 + 4, HAS_DESKTOP},
    {GL_CLIP_DISTANCE0 + 5, HAS_DESKTOP},
    {GL_CLIP_DISTANCE0 + 6, HAS_GLSL_150},
    {GL_CLIP_DISTANCE0 + 7, HAS_GLSL_150},
    {GL_ALPHA_TEST, HAS_FIXED_FUNCTION},
    {GL_POLYGON_STIPPLE, HAS_FIXED_FUNCTION},
};

enum {
    HINDRANCE_COUNT = sizeof hindrances / sizeof *hindrances
};

static const GLenum unpacking_names[UNPACKING_COUNT] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                                        GL_UNPACK_SKIP_PIXELS};

static GLuint unsigned_of(const struct gl *gl, GLenum name)
{
    return (GLuint)gl_integer(gl, name);
}

static void save_viewport(const struct gl *gl, float viewport[4])
{
    if (gl->features & HAS_INDEXED_VIEWPORTS) {
        gl->GetFloatv(GL_VIEWPORT, viewport);
        return;
    }
    GLint whole[4] = {0};
    gl->GetIntegerv(GL_VIEWPORT, whole);
    for (int i = 0; i < 4; i++)
        viewport[i] = (float)whole[i];
}

static void save_output(const struct gl *gl, struct gl_state *state)
{
    for (uint32_t i = 0; i < HINDRANCE_COUNT; i++) {
        if ((gl->features & hindrances[i].feature) && gl->IsEnabled(hindrances[i].name))
            state->hindrances |= UINT32_C(1) << i;
    }
    state->blends = gl->IsEnabled(GL_BLEND);
    state->blend_factors[0] = unsigned_of(gl, GL_BLEND_SRC_RGB);
    state->blend_factors[1] = unsigned_of(gl, GL_BLEND_DST_RGB);
    state->blend_factors[2] = unsigned_of(gl, GL_BLEND_SRC_ALPHA);
    state->blend_factors[3] = unsigned_of(gl, GL_BLEND_DST_ALPHA);
    state->blend_equations[0] = unsigned_of(gl, GL_BLEND_EQUATION_RGB);
    state->blend_equations[1] = unsigned_of(gl, GL_BLEND_EQUATION_ALPHA);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
    if (gl->features & HAS_DESKTOP) gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_modes);
    save_viewport(gl, state->viewport);
}

static void save_textures(const struct gl *gl, struct gl_state *state)
{
    state->active_texture = unsigned_of(gl, GL_ACTIVE_TEXTURE);
    gl->ActiveTexture(GL_TEXTURE0);
    state->texture = unsigned_of(gl, GL_TEXTURE_BINDING_2D);
    if (gl->features & HAS_SAMPLERS) state->sampler = unsigned_of(gl, GL_SAMPLER_BINDING);
    if (!(gl->features & HAS_PIXEL_BUFFERS)) return;
    state->unpack_buffer = unsigned_of(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    for (int i = 0; i < UNPACKING_COUNT; i++)
        state->unpacking[i] = gl_integer(gl, unpacking_names[i]);
}

static void save_attribute(const struct gl *gl, GLuint index, struct gl_attribute *attribute)
{
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &attribute->is_enabled);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &attribute->buffer);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_SIZE, &attribute->size);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_TYPE, &attribute->type);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, &attribute->is_normalized);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &attribute->stride);
    gl->GetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &attribute->pointer);
    if (gl->VertexAttribDivisor)
        gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &attribute->divisor);
}

void playlog_gl_save(const struct gl *gl, struct gl_state *state)
{
    *state = (struct gl_state){
        .program = unsigned_of(gl, GL_CURRENT_PROGRAM),
        .array_buffer = unsigned_of(gl, GL_ARRAY_BUFFER_BINDING),
    };
    save_output(gl, state);
    save_textures(gl, state);
    if (gl->features & HAS_VERSION_3) {
        state->vertex_array = unsigned_of(gl, GL_VERTEX_ARRAY_BINDING);
        return;
    }
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++)
        save_attribute(gl, i, &state->attributes[i]);
}

/*
 * Where there are several draw buffers or viewports, a plain call sets them all, but a query reads
 * only the first. So the functions below set only the first.
 */

static void set_switch(const struct gl *gl, GLenum name, bool is_on)
{
    bool is_indexed = (name == GL_BLEND && (gl->features & HAS_INDEXED_MASKS)) ||
                      (name == GL_SCISSOR_TEST && (gl->features & HAS_INDEXED_VIEWPORTS));
    if (is_indexed)
        (is_on ? gl->Enablei : gl->Disablei)(name, 0);
    else
        (is_on ? gl->Enable : gl->Disable)(name);
}

static void apply_blending(const struct gl *gl, const struct gl_state *state)
{
    const GLenum *factors = state->blend_factors;
    const GLboolean *mask = state->color_mask;
    set_switch(gl, GL_BLEND, state->blends);
    if (gl->features & HAS_INDEXED_BLENDS) {
        gl->BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
        gl->BlendEquationSeparatei(0, state->blend_equations[0], state->blend_equations[1]);
    } else {
        gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
        gl->BlendEquationSeparate(state->blend_equations[0], state->blend_equations[1]);
    }
    if (gl->features & HAS_INDEXED_MASKS)
        gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    else
        gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
}

static void apply_rasterizing(const struct gl *gl, const struct gl_state *state)
{
    for (uint32_t i = 0; i < HINDRANCE_COUNT; i++) {
        if (gl->features & hindrances[i].feature)
            set_switch(gl, hindrances[i].name, (state->hindrances >> i) & 1);
    }
    if (gl->features & HAS_DESKTOP)
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_modes[0]);
    if (gl->features & HAS_FIXED_FUNCTION)
        gl->PolygonMode(GL_BACK, (GLenum)state->polygon_modes[1]);

    const float *area = state->viewport;
    if (gl->features & HAS_INDEXED_VIEWPORTS)
        gl->ViewportIndexedfv(0, area);
    else
        gl->Viewport((GLint)area[0], (GLint)area[1], (GLsizei)area[2], (GLsizei)area[3]);
}

static void apply_textures(const struct gl *gl, const struct gl_state *state)
{
    gl->BindTexture(GL_TEXTURE_2D, state->texture);
    gl->ActiveTexture(state->active_texture);
    if (gl->features & HAS_SAMPLERS) gl->BindSampler(0, state->sampler);
    if (!(gl->features & HAS_PIXEL_BUFFERS)) return;
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    for (int i = 0; i < UNPACKING_COUNT; i++)
        gl->PixelStorei(unpacking_names[i], state->unpacking[i]);
}

void playlog_gl_apply_attributes(const struct gl *gl, const struct gl_state *state)
{
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
        const struct gl_attribute *it = &state->attributes[i];
        gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)it->buffer);
        gl->VertexAttribPointer(i, it->size, (GLenum)it->type, it->is_normalized != 0, it->stride,
                                it->pointer);
        if (gl->VertexAttribDivisor) gl->VertexAttribDivisor(i, (GLuint)it->divisor);
        (it->is_enabled ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(i);
    }
}

void playlog_gl_apply(const struct gl *gl, const struct gl_state *state)
{
    apply_blending(gl, state);
    apply_rasterizing(gl, state);
    apply_textures(gl, state);
    /* A program that was deleted while in use has gone since the Guide's took its place. */
    gl->UseProgram(state->program && gl->IsProgram(state->program) ? state->program : 0);
    if (gl->features & HAS_VERSION_3)
        gl->BindVertexArray(state->vertex_array);
    else
        playlog_gl_apply_attributes(gl, state);
    gl->BindBuffer(GL_ARRAY_BUFFER, state->array_buffer);
}
