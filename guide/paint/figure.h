/* A figure is a few plain shapes on a square of 100 by 100, and is smooth at any size. */
#ifndef GUIDE_PAINT_FIGURE_H
#define GUIDE_PAINT_FIGURE_H

#include "guide/paint/pixels.h"

enum shape_kind {
    SHAPE_END,
    SHAPE_BOX,
    SHAPE_OVAL,
    SHAPE_LINE,
    SHAPE_ARC,
    SHAPE_TRIANGLE,
};

/* An ink is a number in the figure's palette, or one of these. */
enum {
    INK_ERASE = 254,
    INK_KEEP = 255, /* It erases all that is outside the shape. */
};

struct shape {
    uint8_t kind;
    uint8_t ink;
    float values[6];
};

/* Angles are degrees, clockwise from the top. Lines and arcs have round ends. */
/* clang-format off */
#define BOX(ink, left, top, right, bottom, radius) {SHAPE_BOX, ink, {left, top, right, bottom, radius}}
#define OVAL(ink, x, y, half_width, half_height) {SHAPE_OVAL, ink, {x, y, half_width, half_height}}
#define DISC(ink, x, y, radius) OVAL(ink, x, y, radius, radius)
#define LINE(ink, x1, y1, x2, y2, width) {SHAPE_LINE, ink, {x1, y1, x2, y2, width}}
#define ARC(ink, x, y, radius, width, start, sweep) {SHAPE_ARC, ink, {x, y, radius, width, start, sweep}}
#define TRIANGLE(ink, x1, y1, x2, y2, x3, y3) {SHAPE_TRIANGLE, ink, {x1, y1, x2, y2, x3, y3}}
#define FIGURE(...) (const struct shape[]){__VA_ARGS__, {SHAPE_END, 0, {0}}}
/* clang-format on */

/* Draws the shapes up to SHAPE_END over what the square bitmap has. NULL draws nothing. */
void figure_draw(struct bitmap bitmap, const struct shape *shapes, const color *palette);

/* Returns a point's distance from a rounded box centred on 0, 0. It is negative inside. */
float box_distance(float x, float y, float half_width, float half_height, float radius);

/* Returns how much of a pixel is covered, from its centre's distance to an edge. */
uint8_t coverage_at(float distance);

#endif
