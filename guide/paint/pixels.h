/* Colours, and rectangles of RGBA pixels with straight alpha. */
#ifndef GUIDE_PAINT_PIXELS_H
#define GUIDE_PAINT_PIXELS_H

#include "events/util/bytes.h"

/* A colour is 0xRRGGBBAA. */
typedef uint32_t color;

#define WHITE UINT32_C(0xffffffff)

static inline color with_alpha(color tint, uint8_t alpha)
{
    return (tint & ~UINT32_C(0xff)) | alpha;
}

struct pixel {
    uint8_t r, g, b, a;
};

static inline struct pixel pixel_of(color tint)
{
    return (struct pixel){(uint8_t)(tint >> 24), (uint8_t)(tint >> 16), (uint8_t)(tint >> 8),
                          (uint8_t)tint};
}

/* Multiplies two fractions of 255. */
static inline uint8_t share_of(uint32_t a, uint32_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static inline struct pixel pixel_over(struct pixel top, struct pixel below)
{
    if (top.a == 0) return below;
    if (top.a == 255 || below.a == 0) return top;
    uint32_t through = share_of(below.a, 255U - top.a);
    uint32_t alpha = top.a + through;
    return (struct pixel){
        (uint8_t)((top.r * (uint32_t)top.a + below.r * through + alpha / 2) / alpha),
        (uint8_t)((top.g * (uint32_t)top.a + below.g * through + alpha / 2) / alpha),
        (uint8_t)((top.b * (uint32_t)top.a + below.b * through + alpha / 2) / alpha),
        (uint8_t)alpha,
    };
}

/* A bitmap does not own its pixels. */
struct bitmap {
    struct pixel *pixels;
    uint32_t width;
    uint32_t height;
    uint32_t stride; /* in pixels */
};

static inline struct pixel *bitmap_row(struct bitmap bitmap, uint32_t y)
{
    return bitmap.pixels + (size_t)y * bitmap.stride;
}

/* Scales a bitmap into the middle of a square. */
void bitmap_fit(struct bitmap source, struct bitmap square);

/* Decodes a PNG file into the middle of a square. Returns false if it is invalid or too large. */
bool picture_decode(struct span png, struct bitmap square);

/* Appends the bitmap to `png` as a PNG file. Returns false if memory ran out. */
bool picture_encode(struct bitmap bitmap, struct buffer *png);

#endif
