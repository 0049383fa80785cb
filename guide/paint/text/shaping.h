/* From text to glyphs. ICU gives the directions, libunibreak the places where a line may end, and
 * HarfBuzz the glyphs of each run. Places in a text are counted in UTF-16 units, as ICU does.
 * In a browser, guide/paint/browser/ has the canvas do all that, and the work of fonts and glyphs.
 */
#ifndef GUIDE_PAINT_TEXT_SHAPING_H
#define GUIDE_PAINT_TEXT_SHAPING_H

#include "guide/paint/text/glyphs.h"

/* Lengths within a line are in 64ths of a pixel. */
enum {
    PIXEL = 64
};

/* A letter holds what is known of one unit. */
struct letter {
    uint32_t script; /* an hb_script_t */
    int32_t advance;
    uint8_t font;
    uint8_t level; /* It is odd for text that runs from the right. */
    bool starts_character;
};

/* This is the part of a line that a glyph takes, and the first unit that it stands for. */
struct glyph_cell {
    int32_t left, right;
    uint32_t unit;
    bool is_right_to_left;
};

struct shaped_glyph {
    struct glyph_id id;
    int32_t x, y; /* from the left end of its line */
    struct glyph_cell cell;
};

struct face_choice {
    uint32_t size; /* in pixels */
    bool is_bold;
    bool is_tabular; /* Its digits are all as wide. */
};

/* A shaper works on one text at a time. */
struct shaper {
    struct fonts fonts;
    struct font_language guide_language;
    struct hb_buffer_t *buffer;
    struct UBiDi *bidi;

    struct face_choice face;
    struct font_language language;
    bool is_right_to_left;
    ARRAY(uint16_t) units;
    ARRAY(struct letter) letters;
    ARRAY(uint32_t) break_points; /* A character is its first code point, and then marks. */
    ARRAY(char) breaks;

    ARRAY(uint8_t) line_levels;
    ARRAY(int32_t) line_order;
    ARRAY(struct shaped_glyph) line;
};

/* Returns a space for each control character but the line feed. */
static inline uint32_t printable(uint32_t point)
{
    bool is_control = (point < ' ' && point != '\n') || (point >= 0x7f && point < 0xa0);
    return is_control ? ' ' : point;
}

/* Opens the fonts. Returns false if memory ran out. Close the shaper in any case. */
bool shaper_open(struct shaper *shaper, struct span language);
void shaper_close(struct shaper *shaper);

/* Fills `units` and `letters`. Control characters but the line feed become spaces. */
bool shaper_take(struct shaper *shaper, struct span text, struct face_choice face);

/* Returns whether a line may start at this place, which is not the first. */
bool shaper_can_break_before(const struct shaper *shaper, uint32_t at);

/* Ends the text with an ellipsis at this place, which may be its end. */
void shaper_put_ellipsis(struct shaper *shaper, uint32_t at);

/* Fills `line` with the glyphs of these units from left to right, and returns their width. */
int32_t shaper_shape_line(struct shaper *shaper, uint32_t start, uint32_t end);

enum text_direction {
    TEXT_NEUTRAL,
    TEXT_LEFT_TO_RIGHT,
    TEXT_RIGHT_TO_LEFT,
};

/* Returns the direction of the first letter that has one. */
enum text_direction direction_of(struct span text);

#endif
