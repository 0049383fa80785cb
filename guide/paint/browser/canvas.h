/* What canvas.js does for the Guide. Texts are UTF-16 units, and a pen is a canvas with its fonts.
 */
#ifndef GUIDE_PAINT_BROWSER_CANVAS_H
#define GUIDE_PAINT_BROWSER_CANVAS_H

#include "guide/paint/text/shaping.h"

/* Returns a new pen for a language, or 0 if the browser has no OffscreenCanvas. */
uint32_t playlog_pen_open(const char *language, size_t size);
void playlog_pen_close(uint32_t pen);

/* Adds a font for what the browser's own lacks. Returns false if the browser refuses the file. */
bool playlog_pen_add_font(uint32_t pen, const char *file, size_t size);

/* Chooses how the pen measures and draws from now on. */
void playlog_pen_choose(uint32_t pen, uint32_t size, bool is_bold, bool is_right_to_left);

/* Gives each unit's advance in 64ths of a pixel, and whether a line may start with it. */
void playlog_pen_analyse(uint32_t pen, const uint16_t *units, uint32_t count, int32_t *advances,
                         char *breaks);

/* The width is in 64ths of a pixel. The ink reaches so many pixels above and below the baseline. */
struct line_extent {
    int32_t width, ascent, descent;
    uint32_t has_emoji;
};

void playlog_pen_measure(uint32_t pen, const void *units, uint32_t count,
                         struct line_extent *extent);

/* Draws a line with its baseline starting at x, y: either its letters in white, or its emoji. */
void playlog_pen_draw(uint32_t pen, const void *units, uint32_t count, int32_t x, int32_t y,
                      bool draws_emoji, const struct bitmap *bitmap);

/* Returns the direction of the first letter that has one, in UTF-8. It may skip isolated parts. */
enum text_direction playlog_text_direction(const char *text, size_t size, bool skips_isolated);

/* Draws the file with this name into a square. Returns false if it is invalid, or not yet decoded.
 */
bool playlog_picture_draw(const char *name, const char *file, size_t size,
                          const struct bitmap *square);
uint32_t playlog_pictures_decoded(void);

#endif
