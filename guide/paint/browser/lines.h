/*
 * A canvas draws text only a whole line at a time. So here a glyph is an upright strip of a line,
 * which is narrow enough for any atlas.
 */
#ifndef GUIDE_PAINT_BROWSER_LINES_H
#define GUIDE_PAINT_BROWSER_LINES_H

#include "guide/paint/browser/canvas.h"

enum {
    STRIP_WIDTH = 128
};

/* Returns the pen that measures and draws with these fonts. */
uint32_t fonts_pen(const struct fonts *fonts);

/* Keeps a line, and adds its strips to the shaper's glyphs. Returns its width. */
int32_t lines_add(struct shaper *shaper, uint32_t start, uint32_t end);

#endif
