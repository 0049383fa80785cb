/* Draws the Guide with SDL's renderer. */
#include "guide/adapters/sdl/adapter.h"

void playlog_sdl_drop_texture(playlog_sdl *adapter)
{
    if (adapter->texture) SDL_DestroyTexture(adapter->texture);
    adapter->texture = NULL;
    adapter->texture_size = 0;
}

static bool update_texture(playlog_sdl *adapter, const playlog_frame *frame)
{
    int side = (int)frame->texture_size;
    SDL_Rect stale = {frame->stale.x, frame->stale.y, frame->stale.width, frame->stale.height};
    if (adapter->texture_size != frame->texture_size) {
        playlog_sdl_drop_texture(adapter);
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
    if (has_succeeded(SDL_UpdateTexture(adapter->texture, &stale, first, 4 * side))) return true;
    playlog_sdl_drop_texture(adapter);
    return false;
}

static playlog_result draw_in_window(playlog_sdl *adapter)
{
    SDL_Point output = {0};
    if (!measure_output(adapter->renderer, &output)) return PLAYLOG_NOT_AVAILABLE;
    if (output.x <= 0 || output.y <= 0) return PLAYLOG_OK; /* The window is minimized. */

    const playlog_frame *frame = NULL;
    playlog_result result =
        playlog_guide_draw(adapter->client, (uint32_t)output.x, (uint32_t)output.y, &frame);
    playlog_sdl_place_candidates(adapter, output);
    if (result != PLAYLOG_OK || frame->index_count == 0) return result;
    if (!update_texture(adapter, frame)) return PLAYLOG_NOT_AVAILABLE;
    return playlog_sdl_render(adapter, frame, output) ? PLAYLOG_OK : PLAYLOG_NOT_AVAILABLE;
}

playlog_result PUBLIC(draw)(playlog_sdl *adapter)
{
    if (!adapter) return PLAYLOG_INVALID_ARGUMENT;
    if (!adapter->renderer) return PLAYLOG_INVALID_OPERATION;
    return playlog_sdl_on_window(adapter, draw_in_window);
}

static void clear_to_black(SDL_Renderer *renderer)
{
    SDL_Color color;
    SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
}

static playlog_result present_over_backdrop(playlog_sdl *adapter)
{
    clear_to_black(adapter->renderer);
    if (adapter->backdrop) adapter->backdrop(adapter->renderer, adapter->backdrop_user);
    SDL_SetRenderTarget(adapter->renderer, NULL);
    playlog_result result = draw_in_window(adapter);
    SDL_RenderPresent(adapter->renderer);
    return result;
}

void playlog_sdl_present_modal(void *adapter)
{
    playlog_sdl_on_window(adapter, present_over_backdrop);
}
