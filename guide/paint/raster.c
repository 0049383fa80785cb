/* Turns a frame into pixels, for engines with no adapter and for screenshots. */
#include "guide/paint/canvas.h"

#include <stdlib.h>

void raster_free(struct raster *raster)
{
    free(raster->bitmap.pixels);
    buffer_free(&raster->drawn);
}

static struct pixel tinted(struct pixel texel, const uint8_t *tint)
{
    return (struct pixel){share_of(texel.r, tint[0]), share_of(texel.g, tint[1]),
                          share_of(texel.b, tint[2]), share_of(texel.a, tint[3])};
}

/* Counts the pixels at the start of the row that equal the first. */
static uint32_t count_alike(const struct pixel *row, uint32_t count)
{
    enum {
        BLOCK = 64
    };
    uint32_t alike = 1;
    while (alike + BLOCK <= count && memcmp(row + alike - 1, row + alike, BLOCK * sizeof *row) == 0)
        alike += BLOCK;
    while (alike < count && memcmp(row, row + alike, sizeof *row) == 0)
        alike++;
    return alike;
}

/* Each copy doubles what is filled. */
static void fill(struct pixel *row, uint32_t count, struct pixel pixel)
{
    row[0] = pixel;
    for (uint32_t done = 1; done < count; done *= 2)
        memcpy(row + done, row, (done < count - done ? done : count - done) * sizeof *row);
}

/* Most of a frame is one colour over another, so each stretch of a colour is blended once. */
static void blend_run(struct pixel *row, uint32_t count, struct pixel top)
{
    for (uint32_t x = 0, alike = 0; x < count; x += alike) {
        alike = top.a == 255 ? count : count_alike(row + x, count - x);
        fill(row + x, alike, pixel_over(top, row[x]));
    }
}

static void blend_texels(struct pixel *row, uint32_t count, const struct pixel *texels,
                         const uint8_t *tint)
{
    for (uint32_t x = 0; x < count; x++) {
        if (texels[x].a > 0) row[x] = pixel_over(tinted(texels[x], tint), row[x]);
    }
}

/* The canvas makes only upright quads on whole pixels, with one colour each. */
static struct edges edges_of(const playlog_vertex *quad)
{
    return (struct edges){(int32_t)quad[0].x, (int32_t)quad[0].y, (int32_t)quad[3].x,
                          (int32_t)quad[3].y};
}

static void draw_quad(struct bitmap bitmap, const playlog_frame *frame, const playlog_vertex *quad)
{
    float size = (float)frame->texture_size;
    struct edges place = edges_of(quad);
    uint32_t width = (uint32_t)(place.right - place.left);
    bool stretches_across = (quad[3].u - quad[0].u) * size < 2;
    bool stretches_down = (quad[3].v - quad[0].v) * size < 2;
    const struct pixel *texels = (const struct pixel *)frame->texture +
                                 (size_t)(quad[0].v * size) * frame->texture_size +
                                 (size_t)(quad[0].u * size);
    for (int32_t y = place.top; y < place.bottom; y++) {
        struct pixel *row = bitmap_row(bitmap, (uint32_t)y) + place.left;
        if (stretches_across)
            blend_run(row, width, tinted(texels[0], quad->color));
        else
            blend_texels(row, width, texels, quad->color);
        if (!stretches_down) texels += frame->texture_size;
    }
}

/* A toast covers few rows, so only those are wiped. */
static void wipe(struct raster *raster)
{
    const playlog_vertex *vertices = (const void *)raster->drawn.data;
    int32_t top = INT32_MAX;
    int32_t bottom = 0;
    for (size_t i = 0; i < raster->drawn.size / sizeof *vertices; i += 4) {
        struct edges place = edges_of(&vertices[i]);
        if (place.top < top) top = place.top;
        if (place.bottom > bottom) bottom = place.bottom;
    }
    if (top < bottom)
        memset(bitmap_row(raster->bitmap, (uint32_t)top), 0,
               (size_t)(bottom - top) * raster->bitmap.stride * sizeof(struct pixel));
}

static bool start_afresh(struct raster *raster, uint32_t width, uint32_t height)
{
    struct bitmap *bitmap = &raster->bitmap;
    if (bitmap->pixels && bitmap->width == width && bitmap->height == height) {
        wipe(raster);
    } else {
        free(bitmap->pixels);
        *bitmap = (struct bitmap){calloc((size_t)width * height, sizeof(struct pixel)), width,
                                  height, width};
    }
    buffer_rewind(&raster->drawn, 0);
    return bitmap->pixels != NULL;
}

bool raster_update(struct raster *raster, const playlog_frame *frame, uint32_t width,
                   uint32_t height)
{
    struct span vertices = {(const char *)frame->vertices,
                            frame->vertex_count * sizeof *frame->vertices};
    playlog_image before = raster->image;
    raster->image =
        (playlog_image){.width = width, .height = height, .changed = before.pixels != NULL};
    if (vertices.size == 0) return true;

    bool is_same = before.pixels && before.width == width && before.height == height &&
                   frame->stale.width == 0 && span_equal(vertices, buffer_span(&raster->drawn));
    if (!is_same) {
        if (!start_afresh(raster, width, height)) return false;
        put_bytes(&raster->drawn, vertices.data, vertices.size);
        if (raster->drawn.failed) return false;
        for (uint32_t i = 0; i < frame->vertex_count; i += 4)
            draw_quad(raster->bitmap, frame, &frame->vertices[i]);
    }
    raster->image.pixels = (const uint8_t *)raster->bitmap.pixels;
    raster->image.changed = !is_same;
    return true;
}
