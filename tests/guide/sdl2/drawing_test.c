/* What the adapter draws, and what it leaves behind in the renderer. */
#include "tests/guide/sdl2/fixture.h"
#include "tests/guide/sdl2/picture.h"

#include <stdio.h>

FIXTURE_SUITE(sdl2_drawing);

enum {
    PIXELS = FIXTURE_WIDTH * FIXTURE_HEIGHT
};

static void draw_afresh(void)
{
    SDL_RenderClear(fixture.renderer);
    assert_ok(playlog_sdl2_draw(fixture.adapter));
}

static void assert_window_shows_the_guide(void)
{
    static uint8_t shown[4 * PIXELS];
    SDL_SetRenderTarget(fixture.renderer, NULL);
    SDL_RenderSetLogicalSize(fixture.renderer, 0, 0);
    SDL_RenderFlush(fixture.renderer);
    SDL_RenderReadPixels(fixture.renderer, NULL, SDL_PIXELFORMAT_RGBA32, shown, 4 * FIXTURE_WIDTH);
    const playlog_image *image = NULL;
    assert_ok(playlog_guide_draw_image(fixture.game.client, FIXTURE_WIDTH, FIXTURE_HEIGHT, &image));
    struct likeness likeness = compare_opaque(image->pixels, shown, PIXELS);
    cr_assert_gt(likeness.opaque, PIXELS / 4);
    cr_assert_eq(likeness.different, 0, "%zu of %zu differ", likeness.different, likeness.opaque);
}

static SDL_Texture *aim_at_texture(void)
{
    SDL_Texture *target = SDL_CreateTexture(fixture.renderer, SDL_PIXELFORMAT_RGBA32,
                                            SDL_TEXTUREACCESS_TARGET, 256, 256);
    cr_assert_eq(SDL_SetRenderTarget(fixture.renderer, target), 0, "%s", SDL_GetError());
    return target;
}

Test(sdl2_drawing, the_window_shows_what_draw_image_gives)
{
    fixture_open();
    fixture_show_guide();
    draw_afresh();
    assert_window_shows_the_guide();

    /* New glyphs, so a part of the texture is stale; and a view that must not matter. */
    strike(SDL_SCANCODE_UP);
    fixture_frame();
    SDL_RenderSetLogicalSize(fixture.renderer, 320, 100);
    SDL_RenderSetClipRect(fixture.renderer, &(SDL_Rect){5, 5, 20, 20});
    draw_afresh();
    SDL_RenderSetClipRect(fixture.renderer, NULL);
    assert_window_shows_the_guide();

    /* Only a new texture has the glyphs that this frame takes from the adapter. */
    strike(SDL_SCANCODE_UP);
    push((SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    fixture_frame();
    const playlog_frame *frame = NULL;
    assert_ok(playlog_guide_draw(fixture.game.client, FIXTURE_WIDTH, FIXTURE_HEIGHT, &frame));
    cr_assert_gt(frame->stale.width, 0);
    aim_at_texture();
    draw_afresh();
    assert_window_shows_the_guide();
}

struct description {
    char text[256];
};

static struct description describe_renderer(void)
{
    SDL_Renderer *renderer = fixture.renderer;
    SDL_Rect view;
    SDL_Rect clip;
    SDL_FPoint scale;
    SDL_Point logical;
    SDL_BlendMode blend;
    SDL_Color color;
    SDL_RenderGetViewport(renderer, &view);
    SDL_RenderGetClipRect(renderer, &clip);
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    SDL_RenderGetLogicalSize(renderer, &logical.x, &logical.y);
    SDL_GetRenderDrawBlendMode(renderer, &blend);
    SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
    SDL_Point origin;
    SDL_RenderLogicalToWindow(renderer, 0, 0, &origin.x, &origin.y);

    struct description it;
    (void)snprintf(it.text, sizeof it.text,
                   "target %p, viewport %d %d %d %d at pixel %d %d, clip %d: %d %d %d %d, "
                   "scale %a %a, logical %d %d, blend %d, color %d %d %d %d",
                   (void *)SDL_GetRenderTarget(renderer), view.x, view.y, view.w, view.h, origin.x,
                   origin.y, SDL_RenderIsClipEnabled(renderer), clip.x, clip.y, clip.w, clip.h,
                   scale.x, scale.y, logical.x, logical.y, (int)blend, color.r, color.g, color.b,
                   color.a);
    return it;
}

static void assert_drawing_changes_no_state(void)
{
    struct description before = describe_renderer();
    assert_ok(playlog_sdl2_draw(fixture.adapter));
    struct description after = describe_renderer();
    assert_text(after.text, before.text);
}

static void set_awkward_view(void)
{
    SDL_RenderSetScale(fixture.renderer, 1.5F, 2.25F);
    SDL_RenderSetViewport(fixture.renderer, &(SDL_Rect){3, 5, 101, 77});
    SDL_RenderSetClipRect(fixture.renderer, &(SDL_Rect){7, 9, 33, 21});
}

Test(sdl2_drawing, the_renderer_is_left_as_it_was)
{
    fixture_open();
    fixture_show_guide();
    SDL_SetRenderDrawColor(fixture.renderer, 1, 2, 3, 4);
    SDL_SetRenderDrawBlendMode(fixture.renderer, SDL_BLENDMODE_MOD);
    assert_drawing_changes_no_state();
    SDL_RenderSetLogicalSize(fixture.renderer, 333, 111);
    assert_drawing_changes_no_state();
    set_awkward_view();
    assert_drawing_changes_no_state();

    struct description of_window = describe_renderer();
    aim_at_texture();
    assert_drawing_changes_no_state();
    SDL_RenderSetLogicalSize(fixture.renderer, 100, 50);
    set_awkward_view();
    assert_drawing_changes_no_state();
    SDL_SetRenderTarget(fixture.renderer, NULL);
    struct description after = describe_renderer();
    assert_text(after.text, of_window.text);
}
