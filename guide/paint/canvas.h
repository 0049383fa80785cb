/* The canvas builds a frame's triangles. Screens are laid out in units, in an area of one size,
 * which the canvas scales, centres and snaps to whole pixels. */
#ifndef GUIDE_PAINT_CANVAS_H
#define GUIDE_PAINT_CANVAS_H

#include "guide/paint/atlas.h"

#define LAYOUT_WIDTH 1000.0F
#define LAYOUT_HEIGHT 700.0F

/* A box is in layout units. */
struct box {
    float x, y, width, height;
};

/* Edges are in pixels. */
struct edges {
    int32_t left, top, right, bottom;
};

struct canvas {
    struct atlas atlas;
    uint32_t width;
    uint32_t height;
    float scale;

    /* Callers set these as they go. */
    float origin_x; /* in pixels */
    float origin_y;
    struct edges clip;
    float opacity;
    bool is_mirrored; /* Boxes are placed from the right. What is in them is not reversed. */

    /* A quad has four: top left, top right, bottom left and bottom right. */
    ARRAY(playlog_vertex) vertices;
    ARRAY(uint32_t) indices; /* They are the same in every frame, and only ever grow. */
    bool has_failed;
};

/* Starts a frame with no triangles. Returns the size of atlas that suits it. */
uint32_t canvas_begin(struct canvas *canvas, uint32_t width, uint32_t height);
void canvas_free(struct canvas *canvas);

/* Returns the whole screen, which may be larger than the layout area on two sides. */
struct box canvas_screen(const struct canvas *canvas);

/* These convert units to pixels. */
struct edges canvas_edges(const struct canvas *canvas, struct box box);
uint32_t canvas_pixels(const struct canvas *canvas, float units);

/* Narrows the clip, and returns the one to put back. */
struct edges canvas_clip(struct canvas *canvas, struct box box);

void canvas_sprite(struct canvas *canvas, struct sprite sprite, int32_t x, int32_t y, color tint);

void canvas_fill(struct canvas *canvas, struct box box, float radius, color tint);
void canvas_outline(struct canvas *canvas, struct box box, float radius, float width, color tint);

/* Draws a shadow that reaches `blur` past the box. */
void canvas_shadow(struct canvas *canvas, struct box box, float radius, float blur, color tint);

/* Draws a square sprite, which `make` paints if it is new. Returns false if there is none. */
typedef bool sprite_maker(struct bitmap bitmap, uint64_t id, const void *context);
bool canvas_square(struct canvas *canvas, struct box box, enum sprite_kind kind, uint64_t id,
                   sprite_maker *make, const void *context, color tint);

struct raster {
    struct bitmap bitmap; /* owned */
    struct buffer drawn;  /* the vertices that it shows */
    playlog_image image;
};

/* Draws a frame's triangles into `image`, if they have changed. Returns false if memory ran out. */
bool raster_update(struct raster *raster, const playlog_frame *frame, uint32_t width,
                   uint32_t height);
void raster_free(struct raster *raster);

#endif
