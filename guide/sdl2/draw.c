/* Draws the Guide in the window's own pixels, and puts the renderer back as it was. */
#include "guide/sdl2/adapter.h"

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
static struct pointer_space pointer_space_of(SDL_Renderer *renderer,
                                             const struct render_state *state, SDL_Point output)
{
    SDL_Rect viewport = state->in_pixels.viewport;
    struct pointer_space space = {.mouse_scale = {1, 1}, .touch_area = viewport};
    SDL_Window *window = SDL_RenderGetWindow(renderer);
    if (state->logical_size.x > 0) {
        space.mouse_origin = (SDL_FPoint){(float)viewport.x, (float)viewport.y};
        space.mouse_scale = state->scale;
    } else if (window) {
        SDL_Point size;
        SDL_GetWindowSize(window, &size.x, &size.y);
        space.mouse_scale.x = (float)output.x / (float)size.x;
        space.mouse_scale.y = (float)output.y / (float)size.y;
    }
    return space;
}

void playlog_sdl2_drop_texture(playlog_sdl2 *adapter)
{
    if (adapter->texture) SDL_DestroyTexture(adapter->texture);
    adapter->texture = NULL;
    adapter->texture_size = 0;
}

static bool update_texture(playlog_sdl2 *adapter, const playlog_frame *frame)
{
    int side = (int)frame->texture_size;
    SDL_Rect stale = {frame->stale.x, frame->stale.y, frame->stale.width, frame->stale.height};
    if (adapter->texture_size != frame->texture_size) {
        playlog_sdl2_drop_texture(adapter);
        adapter->texture = SDL_CreateTexture(adapter->renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, side, side);
        if (!adapter->texture) return false;
        adapter->texture_size = frame->texture_size;
        SDL_SetTextureBlendMode(adapter->texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(adapter->texture, SDL_ScaleModeLinear);
        stale = (SDL_Rect){0, 0, side, side};
    }
    if (SDL_RectEmpty(&stale)) return true;
    const uint8_t *first = frame->texture + 4 * ((size_t)stale.y * (size_t)side + (size_t)stale.x);
    if (SDL_UpdateTexture(adapter->texture, &stale, first, 4 * side) == 0) return true;
    playlog_sdl2_drop_texture(adapter);
    return false;
}

/* Tells the input method where to list its candidates, in the window's units. */
static void place_candidates(playlog_sdl2 *adapter, SDL_Point output)
{
    SDL_Window *window = SDL_RenderGetWindow(adapter->renderer);
    playlog_rect caret;
    if (!window || !playlog_guide_caret(adapter->client, &caret)) {
        adapter->caret = (SDL_Rect){0};
        return;
    }
    SDL_Point size;
    SDL_GetWindowSize(window, &size.x, &size.y);
    SDL_Rect place = {caret.x * size.x / output.x, caret.y * size.y / output.y, caret.width,
                      caret.height * size.y / output.y};
    if (!SDL_RectEquals(&place, &adapter->caret)) SDL_SetTextInputRect(&place);
    adapter->caret = place;
}

static playlog_result draw_in_window(playlog_sdl2 *adapter)
{
    SDL_Renderer *renderer = adapter->renderer;
    SDL_Point output = {0};
    if (SDL_GetRendererOutputSize(renderer, &output.x, &output.y) != 0)
        return PLAYLOG_NOT_AVAILABLE;
    if (output.x <= 0 || output.y <= 0) return PLAYLOG_OK; /* The window is minimized. */

    const playlog_frame *frame = NULL;
    playlog_result result =
        playlog_guide_draw(adapter->client, (uint32_t)output.x, (uint32_t)output.y, &frame);
    place_candidates(adapter, output);
    if (result != PLAYLOG_OK || frame->index_count == 0) return result;
    if (!update_texture(adapter, frame)) return PLAYLOG_NOT_AVAILABLE;

    struct render_state state = state_of(renderer);
    adapter->pointers = pointer_space_of(renderer, &state, output);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderSetViewport(renderer, NULL);
    SDL_RenderSetClipRect(renderer, NULL);
    int status = SDL_RenderGeometry(renderer, adapter->texture, (const SDL_Vertex *)frame->vertices,
                                    (int)frame->vertex_count, (const int *)frame->indices,
                                    (int)frame->index_count);
    restore_state(renderer, &state);
    return status == 0 ? PLAYLOG_OK : PLAYLOG_NOT_AVAILABLE;
}

playlog_result playlog_sdl2_draw(playlog_sdl2 *adapter)
{
    if (!adapter) return PLAYLOG_INVALID_ARGUMENT;
    struct render_state on_target = leave_target(adapter->renderer);
    playlog_result result = draw_in_window(adapter);
    return_to_target(adapter->renderer, &on_target);
    return result;
}

static void clear_to_black(SDL_Renderer *renderer)
{
    SDL_Color color;
    SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
}

void playlog_sdl2_present_modal(playlog_sdl2 *adapter)
{
    struct render_state on_target = leave_target(adapter->renderer);
    clear_to_black(adapter->renderer);
    if (adapter->backdrop) adapter->backdrop(adapter->renderer, adapter->backdrop_user);
    SDL_SetRenderTarget(adapter->renderer, NULL);
    draw_in_window(adapter);
    SDL_RenderPresent(adapter->renderer);
    return_to_target(adapter->renderer, &on_target);
}
