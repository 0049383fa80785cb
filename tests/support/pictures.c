#include "tests/support/pictures.h"

#include "io/picture/picture.h"
#include "tests/support/sandbox.h"

#include <stdlib.h>

void write_jpeg(const char *path, uint32_t width, uint32_t height, uint32_t left)
{
    struct buffer file = {0};
    put_jpeg(&file, width, height, left);
    write_file(path, buffer_span(&file));
    buffer_free(&file);
}

void write_noise(const char *path, uint32_t width, uint32_t height)
{
    struct buffer pixels = {0};
    struct buffer file = {0};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < width * height; i++)
        put_fixed(&pixels, next_random(&seed), sizeof(struct pixel));
    cr_assert(picture_encode((struct bitmap){(void *)pixels.data, width, height, width}, &file));
    write_file(path, buffer_span(&file));
    buffer_free(&file);
    buffer_free(&pixels);
}

static bool is_about(struct pixel pixel, uint32_t rgb)
{
    const int tolerance = 8;
    return abs(pixel.r - (uint8_t)(rgb >> 16)) < tolerance &&
           abs(pixel.g - (uint8_t)(rgb >> 8)) < tolerance &&
           abs(pixel.b - (uint8_t)rgb) < tolerance && pixel.a == 255;
}

void expect_halves(struct span png, uint32_t width, uint32_t height, uint32_t left)
{
    struct bitmap bitmap;
    playlog_error error;
    cr_assert(is_png(png));
    assert_ok(picture_read(png, &bitmap, &error));
    cr_assert(bitmap.width == width && bitmap.height == height, "%u by %u", bitmap.width,
              bitmap.height);
    cr_expect(is_about(bitmap.pixels[0], left));
    cr_expect(is_about(bitmap_row(bitmap, height - 1)[width - 1], 0xffffff));
    free(bitmap.pixels);
}
