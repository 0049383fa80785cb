/* Draws a font's glyphs into the atlas, from outlines or in colour. */
#ifndef GUIDE_PAINT_TEXT_GLYPHS_H
#define GUIDE_PAINT_TEXT_GLYPHS_H

#include "guide/paint/atlas.h"
#include "guide/paint/text/fonts.h"

enum {
    SUBPIXELS = 4
};

struct glyph_id {
    uint32_t number;
    uint8_t font;
    uint8_t subpixel;  /* how far right of a whole pixel it stands */
    bool is_thickened; /* The text is bold, and the font is not. */
};

/* Returns a glyph's sprite, which it draws into the atlas if it is new. */
struct sprite glyph_sprite(const struct fonts *fonts, struct atlas *atlas, struct glyph_id glyph,
                           uint32_t size);

#endif
