/* Text in a box. It wraps, then shrinks, then ends in an ellipsis, and so never leaves the box. */
#ifndef GUIDE_PAINT_TEXT_TEXT_H
#define GUIDE_PAINT_TEXT_TEXT_H

#include "events/util/names.h"
#include "guide/paint/canvas.h"
#include "guide/paint/text/shaping.h"

/* As with boxes, left and right change places on a mirrored canvas. */
enum align {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT,
};

struct text_style {
    float size;
    color tint;
    float smallest; /* It may shrink to this size. 0 keeps it as it is. */
    enum align align;
    bool is_bold;
    bool is_tabular;
    bool is_at_top; /* and not in the middle of the box */
};

struct placed_glyph {
    struct glyph_id id;
    int32_t x, y;
    struct sprite sprite; /* once its paragraph has been drawn */
    struct glyph_cell cell;
};

struct paragraph {
    uint32_t first_glyph, end_glyph;
    uint32_t size, width, height; /* in pixels */
    enum align align;             /* of its lines, on the screen */
    bool is_cut;
    bool has_sprites;
};

/* Each text is laid out once, so that a frame which shows it again only copies quads. */
struct typesetter {
    struct shaper shaper;
    struct names keys;
    ARRAY(struct paragraph) paragraphs; /* by key, from 0 */
    ARRAY(struct placed_glyph) glyphs;
    struct buffer key;
};

void typesetter_free(struct typesetter *typesetter);

/* Forgets every layout. Call it when the atlas has been cleared. */
void typesetter_forget(struct typesetter *typesetter);

/* Returns the part of the box that the text would take. A box with no height holds one line. */
struct box text_measure(struct typesetter *typesetter, struct canvas *canvas, struct span text,
                        struct box box, struct text_style style);

/* Draws the text, and returns the part of the box that it takes. */
struct box text_draw(struct typesetter *typesetter, struct canvas *canvas, struct span text,
                     struct box box, struct text_style style);

/* These are in units from the left of the text's box. */
struct text_part {
    float left, right;
    float caret; /* It stands after the part, which is at its left in text from the right. */
};

/* Finds where the bytes from `start` to `end` are, in a text of one line that is aligned left. */
struct text_part text_find_part(struct typesetter *typesetter, struct canvas *canvas,
                                struct span text, struct box box, struct text_style style,
                                size_t start, size_t end);

#endif
