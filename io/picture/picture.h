/* Reads PNG and JPEG files, scales them, and writes PNG files. */
#ifndef IO_PICTURE_PICTURE_H
#define IO_PICTURE_PICTURE_H

#include "events/util/bytes.h"
#include "io/error.h"

enum {
    PICTURE_SIDE_MAX = 4096
};

/* A pixel has straight alpha. */
struct pixel {
    uint8_t r, g, b, a;
};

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

/* These go by a file's first bytes, as its name may be wrong. */
bool is_png(struct span file);
bool is_jpeg(struct span file);

/* Returns whether a file's size and header are those of a PNG that a server takes as it is. */
bool is_servable_png(struct span file);

/*
 * Decodes a file. Free `bitmap->pixels`, which is NULL after a failure. A message calls the file
 * "it". Errors: PLAYLOG_INVALID_TITLE, PLAYLOG_NOT_SUPPORTED (by this build), PLAYLOG_NO_MEMORY.
 */
playlog_result picture_read(struct span file, struct bitmap *bitmap, playlog_error *error);

/* Scales a bitmap into the middle of a square. */
void bitmap_fit(struct bitmap source, struct bitmap square);

/* Decodes a file into the middle of a square. Returns false if it is invalid or too large. */
bool picture_decode(struct span file, struct bitmap square);

/* A browser decodes in the background, and picture_decode fails until it has. This counts the
 * pictures that have become ready in that way. */
uint32_t pictures_decoded_late(void);

enum png_effort {
    ENCODE_SMALL,
    ENCODE_QUICKLY,
};

/* These append the bitmap to `png` as a PNG file. They return false if memory ran out. */
bool picture_encode_with(struct bitmap bitmap, enum png_effort effort, struct buffer *png);

static inline bool picture_encode(struct bitmap bitmap, struct buffer *png)
{
    return picture_encode_with(bitmap, ENCODE_SMALL, png);
}

/* Does that after scaling it down, as far as it takes to be within both limits. */
bool picture_encode_within(struct bitmap bitmap, uint32_t side_max, size_t size_max,
                           struct buffer *png);

#endif
