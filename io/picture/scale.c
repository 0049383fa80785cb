/* Scales pictures. */
#include "io/picture/picture.h"

#include <math.h>
#include <stdlib.h>

/* A tent filter covers the source pixels around `centre` that make one pixel of the result. */
struct tent {
    float centre, reach;
    uint32_t first, end;
};

static struct tent tent_for(uint32_t at, float ratio, uint32_t source_size)
{
    float centre = ((float)at + 0.5F) * ratio - 0.5F;
    float reach = fmaxf(ratio * 0.75F, 1);
    return (struct tent){centre, reach, (uint32_t)fmaxf(ceilf(centre - reach), 0),
                         (uint32_t)fminf(centre + reach + 1, (float)source_size)};
}

static float weight(struct tent tent, uint32_t at)
{
    return fmaxf(1 - fabsf((float)at - tent.centre) / tent.reach, 0);
}

/* Colours count by their alpha, so that what is transparent does not bleed. */
static struct pixel sample(struct bitmap source, struct tent across, struct tent down)
{
    float r = 0;
    float g = 0;
    float b = 0;
    float alpha = 0;
    float total = 0;
    for (uint32_t y = down.first; y < down.end; y++) {
        for (uint32_t x = across.first; x < across.end; x++) {
            struct pixel pixel = bitmap_row(source, y)[x];
            float share = weight(across, x) * weight(down, y);
            float solid = share * (float)pixel.a;
            r += solid * (float)pixel.r;
            g += solid * (float)pixel.g;
            b += solid * (float)pixel.b;
            alpha += solid;
            total += share;
        }
    }
    if (alpha <= 0) return (struct pixel){0};
    return (struct pixel){(uint8_t)lrintf(r / alpha), (uint8_t)lrintf(g / alpha),
                          (uint8_t)lrintf(b / alpha), (uint8_t)lrintf(alpha / total)};
}

/* Returns the size, with no pixels, at which a picture's longer side has this length. */
static struct bitmap fitted(struct bitmap source, uint32_t side)
{
    uint32_t longer = source.width > source.height ? source.width : source.height;
    uint32_t width = source.width * side / longer;
    uint32_t height = source.height * side / longer;
    width += width == 0;
    height += height == 0;
    return (struct bitmap){NULL, width, height, width};
}

static void scale(struct bitmap source, struct bitmap target)
{
    float across = (float)source.width / (float)target.width;
    float down = (float)source.height / (float)target.height;
    for (uint32_t y = 0; y < target.height; y++) {
        struct pixel *row = bitmap_row(target, y);
        struct tent rows = tent_for(y, down, source.height);
        for (uint32_t x = 0; x < target.width; x++)
            row[x] = sample(source, tent_for(x, across, source.width), rows);
    }
}

void bitmap_fit(struct bitmap source, struct bitmap square)
{
    if (square.width == 0 || source.width == 0 || source.height == 0) return;
    struct bitmap middle = fitted(source, square.width);
    middle.pixels =
        bitmap_row(square, (square.height - middle.height) / 2) + (square.width - middle.width) / 2;
    middle.stride = square.stride;
    scale(source, middle);
}

bool picture_decode(struct span file, struct bitmap square)
{
    struct bitmap source;
    playlog_error ignored;
    if (picture_read(file, &source, &ignored) != PLAYLOG_OK) return false;
    bitmap_fit(source, square);
    free(source.pixels);
    return true;
}

uint32_t pictures_decoded_late(void)
{
    return 0;
}

static bool encode_scaled(struct bitmap source, uint32_t side, struct buffer *png)
{
    if (source.width <= side && source.height <= side) return picture_encode(source, png);
    struct bitmap scaled = fitted(source, side);
    scaled.pixels = calloc((size_t)scaled.width * scaled.height, sizeof *scaled.pixels);
    if (!scaled.pixels) return false;
    scale(source, scaled);
    bool is_encoded = picture_encode(scaled, png);
    free(scaled.pixels);
    return is_encoded;
}

bool picture_encode_within(struct bitmap bitmap, uint32_t side_max, size_t size_max,
                           struct buffer *png)
{
    size_t start = png->size;
    for (uint32_t side = side_max; side > 0 && encode_scaled(bitmap, side, png);
         side = side * 3 / 4) {
        if (png->size - start <= size_max) return true;
        png->size = start;
    }
    return false;
}
