#include "guide/paint/figure.h"

#include <math.h>

#define SIDE 100.0F
#define DEGREE 0.017453293F

static float length(float x, float y)
{
    return sqrtf(x * x + y * y);
}

float box_distance(float x, float y, float half_width, float half_height, float radius)
{
    x = fabsf(x) - half_width + radius;
    y = fabsf(y) - half_height + radius;
    return (x > 0 && y > 0 ? length(x, y) : fmaxf(x, y)) - radius;
}

uint8_t coverage_at(float distance)
{
    if (distance <= -0.5F) return 255;
    return distance >= 0.5F ? 0 : (uint8_t)lrintf((0.5F - distance) * 255);
}

/* The result is exact enough near the edge, which is all that matters. */
static float oval_distance(float x, float y, float half_width, float half_height)
{
    float reach = length(x / half_width, y / half_height);
    float slope = length(x / (half_width * half_width), y / (half_height * half_height));
    return slope > 0 ? reach * (reach - 1) / slope : -half_width;
}

static float segment_distance(float x, float y, const float *from, const float *to)
{
    float dx = to[0] - from[0];
    float dy = to[1] - from[1];
    x -= from[0];
    y -= from[1];
    float along = fminf(fmaxf((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
    return length(x - along * dx, y - along * dy);
}

static float arc_distance(float x, float y, float radius, float start, float sweep)
{
    float angle = fmodf(atan2f(x, -y) / DEGREE - start + 720, 360);
    if (angle <= sweep) return fabsf(length(x, y) - radius);
    float end = (angle - sweep < 360 - angle ? start + sweep : start) * DEGREE;
    return length(x - radius * sinf(end), y + radius * cosf(end));
}

static float triangle_distance(float x, float y, const float *corners)
{
    float nearest = SIDE;
    int sides = 0;
    for (size_t i = 0; i < 3; i++) {
        const float *from = corners + 2 * i;
        const float *to = corners + 2 * ((i + 1) % 3);
        nearest = fminf(nearest, segment_distance(x, y, from, to));
        sides += (to[0] - from[0]) * (y - from[1]) > (to[1] - from[1]) * (x - from[0]);
    }
    /* The triangle is made a little larger, so that two that share a side show no seam. */
    return (sides % 3 == 0 ? -nearest : nearest) - 1.5F;
}

static float distance_to(const struct shape *shape, float x, float y)
{
    const float *v = shape->values;
    switch (shape->kind) {
    case SHAPE_BOX:
        return box_distance(x - (v[0] + v[2]) / 2, y - (v[1] + v[3]) / 2, (v[2] - v[0]) / 2,
                            (v[3] - v[1]) / 2, v[4]);
    case SHAPE_OVAL:
        return oval_distance(x - v[0], y - v[1], v[2], v[3]);
    case SHAPE_LINE:
        return segment_distance(x, y, v, v + 2) - v[4] / 2;
    case SHAPE_ARC:
        return arc_distance(x - v[0], y - v[1], v[2], v[4], v[5]) - v[3] / 2;
    default:
        return triangle_distance(x, y, v);
    }
}

static void paint(struct pixel *pixel, uint8_t ink, const color *palette, uint8_t coverage)
{
    if (ink == INK_KEEP || ink == INK_ERASE) {
        pixel->a = share_of(pixel->a, ink == INK_KEEP ? coverage : 255U - coverage);
    } else if (coverage > 0) {
        struct pixel top = pixel_of(palette[ink]);
        top.a = share_of(top.a, coverage);
        *pixel = pixel_over(top, *pixel);
    }
}

static void draw_row(struct bitmap bitmap, uint32_t y, const struct shape *shape,
                     const color *palette)
{
    float scale = (float)bitmap.width / SIDE;
    struct pixel *row = bitmap_row(bitmap, y);
    for (uint32_t x = 0; x < bitmap.width;) {
        float distance =
            scale * distance_to(shape, ((float)x + 0.5F) / scale, ((float)y + 0.5F) / scale);
        uint8_t coverage = coverage_at(distance);
        /* Far from the edge, the next pixels are all alike. Half is safe for an oval too. */
        uint32_t end = x + 1 + (uint32_t)(fabsf(distance) / 2);
        for (; x < end && x < bitmap.width; x++)
            paint(&row[x], shape->ink, palette, coverage);
    }
}

void figure_draw(struct bitmap bitmap, const struct shape *shapes, const color *palette)
{
    for (const struct shape *shape = shapes; shape && shape->kind != SHAPE_END; shape++) {
        for (uint32_t y = 0; y < bitmap.height; y++)
            draw_row(bitmap, y, shape, palette);
    }
}
