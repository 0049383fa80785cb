#include "guide/paint/canvas.h"

#include "guide/paint/figure.h"

#include <math.h>
#include <stdlib.h>

#define SCALE_MAX 6.5F /* 8K */

enum {
    ATLAS_SIZE_MIN = 1024,
    ATLAS_SIZE_MAX = 4096,
    ATLAS_UNITS = 620, /* An atlas this wide holds the busiest frame. */
    /* A patch's middle is stretched from one pixel, with an equal one on each side. */
    PATCH_MIDDLE = 3,
};

uint32_t canvas_begin(struct canvas *canvas, uint32_t width, uint32_t height)
{
    canvas->width = width;
    canvas->height = height;
    canvas->scale =
        fminf(fminf((float)width / LAYOUT_WIDTH, (float)height / LAYOUT_HEIGHT), SCALE_MAX);
    canvas->origin_x = roundf(((float)width - LAYOUT_WIDTH * canvas->scale) / 2);
    canvas->origin_y = roundf(((float)height - LAYOUT_HEIGHT * canvas->scale) / 2);
    canvas->clip = (struct edges){0, 0, (int32_t)width, (int32_t)height};
    canvas->opacity = 1;
    canvas->vertices.count = 0;
    canvas->has_failed = false;

    uint32_t size = ATLAS_SIZE_MIN;
    while (size < ATLAS_SIZE_MAX && size < canvas_pixels(canvas, ATLAS_UNITS))
        size *= 2;
    return size;
}

void canvas_free(struct canvas *canvas)
{
    atlas_free(&canvas->atlas);
    free(canvas->vertices.items);
    free(canvas->indices.items);
}

struct box canvas_screen(const struct canvas *canvas)
{
    float scale = canvas->scale;
    return (struct box){-canvas->origin_x / scale, -canvas->origin_y / scale,
                        (float)canvas->width / scale, (float)canvas->height / scale};
}

static int32_t snap(float pixels)
{
    return (int32_t)(pixels + (pixels < 0 ? -0.5F : 0.5F));
}

struct edges canvas_edges(const struct canvas *canvas, struct box box)
{
    int32_t x = snap(canvas->origin_x);
    int32_t y = snap(canvas->origin_y);
    float scale = canvas->scale;
    if (canvas->is_mirrored) box.x = LAYOUT_WIDTH - box.x - box.width;
    return (struct edges){x + snap(box.x * scale), y + snap(box.y * scale),
                          x + snap((box.x + box.width) * scale),
                          y + snap((box.y + box.height) * scale)};
}

uint32_t canvas_pixels(const struct canvas *canvas, float units)
{
    int32_t pixels = snap(units * canvas->scale);
    return pixels > 0 ? (uint32_t)pixels : units > 0;
}

static struct edges intersect(struct edges a, struct edges b)
{
    return (struct edges){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                          a.right < b.right ? a.right : b.right,
                          a.bottom < b.bottom ? a.bottom : b.bottom};
}

struct edges canvas_clip(struct canvas *canvas, struct box box)
{
    struct edges outer = canvas->clip;
    canvas->clip = intersect(outer, canvas_edges(canvas, box));
    return outer;
}

static bool make_room_for_quad(struct canvas *canvas)
{
    /* Cut along this diagonal, SDL's software renderer knows a rectangle and copies it exactly. */
    static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
    uint32_t first = canvas->vertices.count;
    if (first / 4 * COUNT_OF(corners) < canvas->indices.count) return true;
    if (!array_reserve(&canvas->vertices, 4) ||
        !array_reserve(&canvas->indices, COUNT_OF(corners))) {
        canvas->has_failed = true;
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        array_push(&canvas->indices, first + corners[i]);
    return true;
}

/* Along each axis the source is either as long as the place, or one pixel that is stretched. */
static void put_quad(struct canvas *canvas, struct edges place, struct edges source, color tint)
{
    struct edges shown = intersect(place, canvas->clip);
    struct pixel ink = pixel_of(tint);
    ink.a = (uint8_t)((float)ink.a * canvas->opacity);
    if (shown.left >= shown.right || shown.top >= shown.bottom || ink.a == 0) return;
    if (!make_room_for_quad(canvas)) return;
    if (source.right - source.left > 1) {
        source.left += shown.left - place.left;
        source.right += shown.right - place.right;
    }
    if (source.bottom - source.top > 1) {
        source.top += shown.top - place.top;
        source.bottom += shown.bottom - place.bottom;
    }

    float texel = 1 / (float)canvas->atlas.size;
    const float x[] = {(float)shown.left, (float)shown.right};
    const float y[] = {(float)shown.top, (float)shown.bottom};
    const float u[] = {(float)source.left * texel, (float)source.right * texel};
    const float v[] = {(float)source.top * texel, (float)source.bottom * texel};
    playlog_vertex *corners = canvas->vertices.items + canvas->vertices.count;
    canvas->vertices.count += 4;
    for (size_t i = 0; i < 4; i++)
        corners[i] =
            (playlog_vertex){x[i % 2], y[i / 2], {ink.r, ink.g, ink.b, ink.a}, u[i % 2], v[i / 2]};
}

void canvas_sprite(struct canvas *canvas, struct sprite sprite, int32_t x, int32_t y, color tint)
{
    struct edges place = {x, y, x + sprite.width, y + sprite.height};
    struct edges source = {sprite.x, sprite.y, sprite.x + sprite.width, sprite.y + sprite.height};
    put_quad(canvas, place, source, tint);
}

/* A nine-patch is a rounded box, in pixels. At most one of `line` and `blur` is not 0. */
struct nine_patch {
    uint32_t radius, line, blur;
};

static uint8_t patch_alpha(struct nine_patch patch, float distance)
{
    if (patch.line) return coverage_at(fmaxf(distance, -distance - (float)patch.line));
    if (!patch.blur) return coverage_at(distance);
    float depth = fminf(fmaxf(0.5F - distance / (float)(2 * patch.blur), 0), 1);
    return (uint8_t)(255 * depth * depth * depth * (3 - 2 * depth));
}

static const struct sprite *find_patch(struct atlas *atlas, struct nine_patch patch,
                                       uint32_t corner)
{
    uint64_t key = sprite_key(SPRITE_NINE_PATCH, patch.radius, patch.line << 16 | patch.blur);
    const struct sprite *sprite = atlas_find(atlas, key);
    if (sprite) return sprite;
    uint32_t side = 2 * corner + PATCH_MIDDLE;
    sprite = atlas_add(atlas, key, side, side);
    if (!sprite) return NULL;

    struct bitmap bitmap = atlas_bitmap(atlas, sprite);
    float centre = (float)(side - 1) / 2;
    float half = (float)side / 2 - (float)patch.blur;
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            float distance =
                box_distance((float)x - centre, (float)y - centre, half, half, (float)patch.radius);
            bitmap_row(bitmap, y)[x].a = patch_alpha(patch, distance);
        }
    }
    return sprite;
}

/* Draws nine quads: the corners as they are, and the rest stretched. */
static void put_patch(struct canvas *canvas, struct edges place, struct nine_patch patch,
                      color tint)
{
    int32_t width = place.right - place.left;
    int32_t height = place.bottom - place.top;
    int32_t half = (width < height ? width : height) / 2;
    if (width <= 0 || height <= 0) return;
    if (patch.radius > (uint32_t)half) patch.radius = (uint32_t)half;
    int32_t corner =
        (int32_t)((patch.radius > patch.line ? patch.radius : patch.line) + 2 * patch.blur);
    const struct sprite *sprite = find_patch(&canvas->atlas, patch, (uint32_t)corner);
    if (!sprite) return;

    const int32_t x[] = {place.left, place.left + corner, place.right - corner, place.right};
    const int32_t y[] = {place.top, place.top + corner, place.bottom - corner, place.bottom};
    const int32_t from[] = {0, corner + PATCH_MIDDLE / 2, corner + PATCH_MIDDLE};
    const int32_t to[] = {corner, from[1] + 1, from[2] + corner};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            if (patch.line && row == 1 && column == 1) continue;
            struct edges part = {x[column], y[row], x[column + 1], y[row + 1]};
            struct edges source = {sprite->x + from[column], sprite->y + from[row],
                                   sprite->x + to[column], sprite->y + to[row]};
            put_quad(canvas, part, source, tint);
        }
    }
}

void canvas_fill(struct canvas *canvas, struct box box, float radius, color tint)
{
    struct nine_patch patch = {.radius = canvas_pixels(canvas, radius)};
    put_patch(canvas, canvas_edges(canvas, box), patch, tint);
}

void canvas_outline(struct canvas *canvas, struct box box, float radius, float width, color tint)
{
    struct nine_patch patch = {canvas_pixels(canvas, radius), canvas_pixels(canvas, width), 0};
    put_patch(canvas, canvas_edges(canvas, box), patch, tint);
}

void canvas_shadow(struct canvas *canvas, struct box box, float radius, float blur, color tint)
{
    struct nine_patch patch = {canvas_pixels(canvas, radius), 0, canvas_pixels(canvas, blur)};
    struct box reach = {box.x - blur, box.y - blur, box.width + 2 * blur, box.height + 2 * blur};
    put_patch(canvas, canvas_edges(canvas, reach), patch, tint);
}

bool canvas_square(struct canvas *canvas, struct box box, enum sprite_kind kind, uint64_t id,
                   sprite_maker *make, const void *context, color tint)
{
    uint32_t side = canvas_pixels(canvas, fminf(box.width, box.height));
    uint64_t key = sprite_key(kind, side, id);
    const struct sprite *sprite = atlas_find(&canvas->atlas, key);
    if (!sprite) {
        struct sprite *added = atlas_add(&canvas->atlas, key, side, side);
        if (!added) return false;
        if (!make(atlas_bitmap(&canvas->atlas, added), id, context)) added->width = 0;
        sprite = added;
    }
    struct edges place = canvas_edges(canvas, box);
    canvas_sprite(canvas, *sprite, (place.left + place.right - (int32_t)side) / 2,
                  (place.top + place.bottom - (int32_t)side) / 2, tint);
    return sprite->width > 0;
}
