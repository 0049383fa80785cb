/* Draws with SDL3's renderer in the window's own pixels, and puts it back as it was. */
#include "guide/adapters/sdl/adapter.h"

/* All zero but for the scales, it is the whole window in pixels. */
struct render_view {
    SDL_Point logical_size;
    SDL_RendererLogicalPresentation presentation;
    SDL_FPoint scale;
    float color_scale;
    bool has_viewport;
    bool is_clipped;
    SDL_Rect viewport;
    SDL_Rect clip;
};

static struct render_view view_of(SDL_Renderer *renderer)
{
    struct render_view view = {
        .has_viewport = SDL_RenderViewportSet(renderer),
        .is_clipped = SDL_RenderClipEnabled(renderer),
    };
    SDL_GetRenderLogicalPresentation(renderer, &view.logical_size.x, &view.logical_size.y,
                                     &view.presentation);
    SDL_GetRenderScale(renderer, &view.scale.x, &view.scale.y);
    SDL_GetRenderColorScale(renderer, &view.color_scale);
    SDL_GetRenderViewport(renderer, &view.viewport);
    SDL_GetRenderClipRect(renderer, &view.clip);
    return view;
}

static void set_view(SDL_Renderer *renderer, const struct render_view *view)
{
    SDL_SetRenderLogicalPresentation(renderer, view->logical_size.x, view->logical_size.y,
                                     view->presentation);
    SDL_SetRenderScale(renderer, view->scale.x, view->scale.y);
    SDL_SetRenderColorScale(renderer, view->color_scale);
    SDL_SetRenderViewport(renderer, view->has_viewport ? &view->viewport : NULL);
    SDL_SetRenderClipRect(renderer, view->is_clipped ? &view->clip : NULL);
}

/* Each target keeps its own view. */
playlog_result playlog_sdl_on_window(playlog_sdl *adapter, playlog_result step(playlog_sdl *))
{
    SDL_Texture *target = SDL_GetRenderTarget(adapter->renderer);
    if (target) SDL_SetRenderTarget(adapter->renderer, NULL);
    playlog_result result = step(adapter);
    if (target) SDL_SetRenderTarget(adapter->renderer, target);
    return result;
}

/* Returns the colour of each vertex as SDL takes it, or NULL. Free it. */
static SDL_FColor *colors_of(const playlog_frame *frame)
{
    SDL_FColor *colors = SDL_malloc(frame->vertex_count * sizeof *colors);
    for (uint32_t i = 0; colors && i < frame->vertex_count; i++) {
        const uint8_t *color = frame->vertices[i].color;
        colors[i] = (SDL_FColor){(float)color[0] / UINT8_MAX, (float)color[1] / UINT8_MAX,
                                 (float)color[2] / UINT8_MAX, (float)color[3] / UINT8_MAX};
    }
    return colors;
}

bool playlog_sdl_render(playlog_sdl *adapter, const playlog_frame *frame, SDL_Point pixels)
{
    SDL_Renderer *renderer = adapter->renderer;
    adapter->pointers = playlog_sdl_window_space(adapter->window, pixels);
    SDL_FColor *colors = colors_of(frame);
    if (!colors) return false;

    struct render_view games = view_of(renderer);
    set_view(renderer, &(struct render_view){.scale = {1, 1}, .color_scale = 1});
    const playlog_vertex *first = frame->vertices;
    bool is_drawn =
        SDL_RenderGeometryRaw(renderer, adapter->texture, &first->x, sizeof *first, colors,
                              sizeof *colors, &first->u, sizeof *first, (int)frame->vertex_count,
                              frame->indices, (int)frame->index_count, sizeof *frame->indices);
    set_view(renderer, &games);
    SDL_free(colors);
    return is_drawn;
}
