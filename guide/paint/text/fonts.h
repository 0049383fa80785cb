/* The built-in font in two weights, then the title's fonts, then the system's that were needed. */
#ifndef GUIDE_PAINT_TEXT_FONTS_H
#define GUIDE_PAINT_TEXT_FONTS_H

#include "events/util/names.h"

enum {
    FONT_REGULAR,
    FONT_BOLD,
    FONT_FIRST_FALLBACK,
    FONTS_MAX = 128,
};

struct font {
    struct FT_FaceRec_ *face; /* NULL for a file of the system's that cannot be used */
    struct hb_font_t *shaper;
    bool is_bold;
    uint32_t code_pages; /* those that it is made for */
    char *mapping;       /* of a file of the system's */
    size_t mapping_size;
};

struct fonts {
    struct FT_LibraryRec_ *library;
    struct font all[FONTS_MAX];
    uint32_t count;
    uint32_t own_count; /* Those after the built-in ones and the title's are the system's. */

    struct system_fonts *system;
    bool has_opened_system;
    struct names system_files; /* by font, from `own_count` */
};

/* Loads the built-in fonts. Returns false if memory ran out. Close them in any case. */
bool fonts_open(struct fonts *fonts);
void fonts_close(struct fonts *fonts);

/* Adds a font of the title's, before any is chosen. Its file must outlast it, and must be TrueType
 * or OpenType with outlines or in colour. */
bool fonts_add(struct fonts *fonts, struct span file);

/* Says that no glyph which has been shaped so far will be drawn again. */
void fonts_forget_glyphs(struct fonts *fonts);

/* Returns whether a built-in font or one of the title's draws this character. */
bool fonts_have_own(const struct fonts *fonts, struct span character);

/* This is what fonts need to know of a language, to give it its own forms of shared letters. */
struct font_language {
    const struct hb_language_impl_t *tag;
    const char *system_name;
    uint32_t code_pages; /* of which a font that is made for it has one; 0 if any font will do */
};

struct font_language font_language_of(struct span tag);

/* Returns whether any font, the system's included, draws this character. */
bool fonts_have_any(struct fonts *fonts, struct span character,
                    const struct font_language *language);

/* Returns the font for a character with its marks. If none has it, that is the built-in one. */
uint32_t fonts_choose(struct fonts *fonts, struct span character,
                      const struct font_language *language, bool is_bold);

#endif
