/*
 * Fills and strokes curves, smoothly at any size.
 *
 * A path is written as in SVG, with absolute coordinates: M x y, L x y, Q with one control point,
 * and C with two. O x y a b is an ellipse with those half axes, which runs clockwise. A fill closes
 * each subpath, and one that runs against another cuts a hole in it.
 */
#ifndef GUIDE_PAINT_AVATAR_PAINTER_H
#define GUIDE_PAINT_AVATAR_PAINTER_H

#include "guide/paint/pixels.h"

enum layer_flag {
    LAYER_FILLS = 1 << 0,
    LAYER_MIRRORS = 1 << 1, /* The path is also drawn with each x negated. */
    LAYER_CLIPS = 1 << 2,   /* It draws nothing, and keeps the next layers within its shape. */
};

struct layer {
    const char *path;
    uint8_t flags;
    uint8_t ink; /* a number in the palette */
    float width; /* of a stroke with round ends, or 0 for none */
    float drop;  /* The path is drawn this much lower. */
};

/* clang-format off */
#define FILL(ink, path)               {path, LAYER_FILLS, ink, 0, 0}
#define STROKE(ink, width, path)      {path, 0, ink, width, 0}
#define ROUNDED(ink, width, path)     {path, LAYER_FILLS, ink, width, 0}
#define CLIP(path)                    {path, LAYER_FILLS | LAYER_CLIPS, 0, 0, 0}
#define FILL_BOTH(ink, path)          {path, LAYER_FILLS | LAYER_MIRRORS, ink, 0, 0}
#define STROKE_BOTH(ink, width, path) {path, LAYER_MIRRORS, ink, width, 0}
#define ROUNDED_BOTH(ink, width, path) {path, LAYER_FILLS | LAYER_MIRRORS, ink, width, 0}
#define CLIP_BOTH(path)               {path, LAYER_FILLS | LAYER_MIRRORS | LAYER_CLIPS, 0, 0, 0}
#define UNCLIP                        {"", LAYER_CLIPS, 0, 0, 0}
#define LAYERS(...)                   (const struct layer[]){__VA_ARGS__, {NULL, 0, 0, 0, 0}}
/* clang-format on */

/* Pixels from `left` and `top` up to, but not including, `right` and `bottom`. */
struct pixel_bounds {
    int32_t left, top, right, bottom;
};

struct painter {
    /* The caller sets these. The bitmap is no larger than what the painter was opened for. */
    struct bitmap bitmap;
    const color *palette;
    float scale;              /* pixels to a unit */
    float origin_x, origin_y; /* The point 0, 0 is at this pixel. */

    /* Each of these has a cell for each pixel, and one more in each row. */
    float *areas;      /* Summed from the left, they give how much of each pixel a fill covers. */
    uint8_t *coverage; /* of the layer */
    uint8_t *clip;
    struct pixel_bounds touched;
    struct pixel_bounds clip_bounds;
    bool is_clipped;
};

/* Makes room for a bitmap of this size. Returns false if memory ran out. Close it either way. */
bool painter_open(struct painter *painter, uint32_t width, uint32_t height);
void painter_close(struct painter *painter);

/* Draws layers over what the bitmap has, at first within the shape of `clip`. Either may be NULL.
 */
void painter_draw(struct painter *painter, const struct layer *clip, const struct layer *layers);

#endif
