/* Colours, and the blending of pixels with straight alpha. */
#ifndef GUIDE_PAINT_PIXELS_H
#define GUIDE_PAINT_PIXELS_H

#include "io/picture/picture.h"

/* A colour is 0xRRGGBBAA. */
typedef uint32_t color;

#define WHITE UINT32_C(0xffffffff)

static inline color with_alpha(color tint, uint8_t alpha)
{
    return (tint & ~UINT32_C(0xff)) | alpha;
}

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

#endif
