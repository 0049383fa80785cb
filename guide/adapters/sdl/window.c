/* Converts between a window's units and its pixels, which differ on a display of high density. */
#include "guide/adapters/sdl/adapter.h"

struct pointer_space playlog_sdl_window_space(SDL_Window *window, SDL_Point pixels)
{
    struct pointer_space space = {.mouse_scale = {1, 1}, .touch_area = {0, 0, pixels.x, pixels.y}};
    SDL_Point size = {0};
    if (window) SDL_GetWindowSize(window, &size.x, &size.y);
    if (size.x > 0 && size.y > 0) {
        space.mouse_scale.x = (float)pixels.x / (float)size.x;
        space.mouse_scale.y = (float)pixels.y / (float)size.y;
    }
    return space;
}

void playlog_sdl_place_candidates(playlog_sdl *adapter, SDL_Point pixels)
{
    playlog_rect caret;
    if (!adapter->window || pixels.x <= 0 || pixels.y <= 0 ||
        !playlog_guide_caret(adapter->client, &caret)) {
        adapter->caret = (SDL_Rect){0};
        return;
    }
    SDL_Point size;
    SDL_GetWindowSize(adapter->window, &size.x, &size.y);
    SDL_Rect place = {caret.x * size.x / pixels.x, caret.y * size.y / pixels.y, caret.width,
                      caret.height * size.y / pixels.y};
    if (!SDL_RectEquals(&place, &adapter->caret)) set_text_input_area(adapter->window, &place);
    adapter->caret = place;
}
