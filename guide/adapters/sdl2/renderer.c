/* Draws with SDL2's renderer in the window's own pixels, and puts it back as it was. */
#include "guide/adapters/sdl/adapter.h"

#include <assert.h>

static_assert(sizeof(playlog_vertex) == sizeof(SDL_Vertex) &&
                  offsetof(playlog_vertex, color) == offsetof(SDL_Vertex, color) &&
                  offsetof(playlog_vertex, u) == offsetof(SDL_Vertex, tex_coord),
              "the draw list goes to SDL as it is");

struct bounds {
    SDL_Rect viewport;
    SDL_Rect clip;
};

/* SDL keeps the bounds in fractions of pixels and rounds what it tells, so they are read twice. */
struct render_state {
    SDL_Texture *target;
    SDL_Point logical_size;
    SDL_FPoint scale;
    bool is_clipped;
    struct bounds scaled;
    struct bounds in_pixels;
};

static struct bounds bounds_of(SDL_Renderer *renderer)
{
    struct bounds bounds;
    SDL_RenderGetViewport(renderer, &bounds.viewport);
    SDL_RenderGetClipRect(renderer, &bounds.clip);
    return bounds;
}

static struct render_state state_of(SDL_Renderer *renderer)
{
    struct render_state state = {
        .target = SDL_GetRenderTarget(renderer),
        .is_clipped = SDL_RenderIsClipEnabled(renderer),
        .scaled = bounds_of(renderer),
    };
    SDL_RenderGetLogicalSize(renderer, &state.logical_size.x, &state.logical_size.y);
    SDL_RenderGetScale(renderer, &state.scale.x, &state.scale.y);
    SDL_RenderSetScale(renderer, 1, 1);
    state.in_pixels = bounds_of(renderer);
    SDL_RenderSetScale(renderer, state.scale.x, state.scale.y);
    return state;
}

static void restore_state(SDL_Renderer *renderer, const struct render_state *state)
{
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderSetViewport(renderer, &state->in_pixels.viewport);
    SDL_RenderSetClipRect(renderer, state->is_clipped ? &state->in_pixels.clip : NULL);
    SDL_RenderSetScale(renderer, state->scale.x, state->scale.y);

    struct bounds now = bounds_of(renderer);
    if (!SDL_RectEquals(&now.viewport, &state->scaled.viewport))
        SDL_RenderSetViewport(renderer, &state->scaled.viewport);
    if (state->is_clipped && !SDL_RectEquals(&now.clip, &state->scaled.clip))
        SDL_RenderSetClipRect(renderer, &state->scaled.clip);
}

/* SDL keeps the window's view while a texture is the target, but not the other way round. */
static struct render_state leave_target(SDL_Renderer *renderer)
{
    if (!SDL_GetRenderTarget(renderer)) return (struct render_state){0};
    struct render_state state = state_of(renderer);
    SDL_SetRenderTarget(renderer, NULL);
    return state;
}

static void return_to_target(SDL_Renderer *renderer, const struct render_state *state)
{
    if (!state->target) return;
    SDL_SetRenderTarget(renderer, state->target);
    SDL_RenderSetLogicalSize(renderer, state->logical_size.x, state->logical_size.y);
    restore_state(renderer, state);
}

/* SDL gives the mouse in logical units if there is a logical size, and else in the window's. */
static struct pointer_space pointer_space_of(SDL_Window *window, const struct render_state *state,
                                             SDL_Point pixels)
{
    struct pointer_space space = playlog_sdl_window_space(window, pixels);
    SDL_Rect viewport = state->in_pixels.viewport;
    space.touch_area = viewport;
    if (state->logical_size.x > 0) {
        space.mouse_origin = (SDL_FPoint){(float)viewport.x, (float)viewport.y};
        space.mouse_scale = state->scale;
    }
    return space;
}

playlog_result playlog_sdl_on_window(playlog_sdl *adapter, playlog_result step(playlog_sdl *))
{
    struct render_state on_target = leave_target(adapter->renderer);
    playlog_result result = step(adapter);
    return_to_target(adapter->renderer, &on_target);
    return result;
}

bool playlog_sdl_render(playlog_sdl *adapter, const playlog_frame *frame, SDL_Point pixels)
{
    SDL_Renderer *renderer = adapter->renderer;
    struct render_state state = state_of(renderer);
    adapter->pointers = pointer_space_of(adapter->window, &state, pixels);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderSetViewport(renderer, NULL);
    SDL_RenderSetClipRect(renderer, NULL);
    int status = SDL_RenderGeometry(renderer, adapter->texture, (const SDL_Vertex *)frame->vertices,
                                    (int)frame->vertex_count, (const int *)frame->indices,
                                    (int)frame->index_count);
    restore_state(renderer, &state);
    return status == 0;
}
