/* Reads and writes PNG files, for pictures and screenshots. */
#include "guide/paint/pixels.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

#define PICTURE_SIDE_MAX 4096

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

void bitmap_fit(struct bitmap source, struct bitmap square)
{
    uint32_t longer = source.width > source.height ? source.width : source.height;
    float ratio = (float)longer / (float)square.width;
    uint32_t width = source.width * square.width / longer;
    uint32_t height = source.height * square.width / longer;
    for (uint32_t y = 0; y < height; y++) {
        struct pixel *row = bitmap_row(square, (square.height - height) / 2 + y);
        struct tent down = tent_for(y, ratio, source.height);
        for (uint32_t x = 0; x < width; x++)
            row[(square.width - width) / 2 + x] =
                sample(source, tent_for(x, ratio, source.width), down);
    }
}

bool picture_decode(struct span png, struct bitmap square)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (png.size == 0 || !png_image_begin_read_from_memory(&image, png.data, png.size))
        return false;
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* as every paint program means it */
    struct bitmap source = {NULL, image.width, image.height, image.width};
    if (image.width <= PICTURE_SIDE_MAX && image.height <= PICTURE_SIDE_MAX)
        source.pixels = calloc((size_t)image.width * image.height, sizeof *source.pixels);
    bool is_read = source.pixels && png_image_finish_read(&image, NULL, source.pixels, 0, NULL);
    if (is_read) bitmap_fit(source, square);
    png_image_free(&image);
    free(source.pixels);
    return is_read;
}

bool picture_encode(struct bitmap bitmap, struct buffer *png)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = bitmap.width,
        .height = bitmap.height,
        .format = PNG_FORMAT_RGBA,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    png_int_32 stride = (png_int_32)(bitmap.stride * sizeof *bitmap.pixels);
    if (!buffer_reserve(png, size) ||
        !png_image_write_to_memory(&image, png->data + png->size, &size, 0, bitmap.pixels, stride,
                                   NULL))
        return false;
    png->size += size;
    return true;
}
