/* The built-in font in two weights, and the title's fallbacks. */
#ifndef GUIDE_PAINT_TEXT_FONTS_H
#define GUIDE_PAINT_TEXT_FONTS_H

#include "guide/paint/atlas.h"

#include <hb.h>

enum {
    FONT_REGULAR,
    FONT_BOLD,
    FONT_FIRST_FALLBACK,
    FONTS_MAX = FONT_FIRST_FALLBACK + 8,
    SUBPIXELS = 4,
};

struct font {
    struct FT_FaceRec_ *outlines;
    hb_font_t *shaper;
};

struct fonts {
    struct FT_LibraryRec_ *library;
    struct font all[FONTS_MAX];
    uint32_t count;
};

/* Loads the built-in fonts. Returns false if memory ran out. Close them in any case. */
bool fonts_open(struct fonts *fonts);
void fonts_close(struct fonts *fonts);

/* Adds a font, whose file must outlast it. It must be TrueType or OpenType with outlines. */
bool fonts_add(struct fonts *fonts, struct span file);

/* Returns the font for a code point: `preferred`, unless only a fallback has it. */
uint32_t fonts_choose(const struct fonts *fonts, uint32_t preferred, uint32_t point);

struct glyph_id {
    uint16_t number;
    uint8_t font;
    uint8_t subpixel; /* how far right of a whole pixel it stands */
};

/* Returns a glyph's sprite, which it draws into the atlas if it is new. */
struct sprite fonts_glyph(struct fonts *fonts, struct atlas *atlas, struct glyph_id glyph,
                          uint32_t size);

#endif
