/* From text to glyphs: the choice of fonts, the direction of each run, and HarfBuzz. */
#ifndef GUIDE_PAINT_TEXT_SHAPING_H
#define GUIDE_PAINT_TEXT_SHAPING_H

#include "guide/paint/text/fonts.h"

/* Lengths within a line are in 64ths of a pixel. */
enum {
    PIXEL = 64
};

/* A letter holds what is known of one code point. */
struct letter {
    hb_script_t script;
    int32_t advance;
    uint8_t font;
    bool is_right_to_left;
    bool starts_character;
};

struct shaped_glyph {
    struct glyph_id id;
    int32_t x, y; /* from the start of its line */
};

struct face_choice {
    uint32_t size; /* in pixels */
    bool is_bold;
    bool is_tabular; /* Its digits are all as wide. */
};

/* A shaper works on one text at a time. */
struct shaper {
    struct fonts fonts;
    hb_buffer_t *buffer;
    struct face_choice face;
    bool is_right_to_left;
    ARRAY(uint32_t) points;
    ARRAY(struct letter) letters;
    ARRAY(struct shaped_glyph) line;
};

/* Opens the fonts. Returns false if memory ran out. Close the shaper in any case. */
bool shaper_open(struct shaper *shaper);
void shaper_close(struct shaper *shaper);

/* Fills `points` and `letters`. Control characters but the line feed become spaces. */
bool shaper_take(struct shaper *shaper, struct span text, struct face_choice face);

/* Makes the code point at this place an ellipsis. The place may be the end. */
void shaper_put_ellipsis(struct shaper *shaper, uint32_t at);

/* Fills `line` with the glyphs of these code points from left to right, and returns their width. */
int32_t shaper_shape_line(struct shaper *shaper, uint32_t start, uint32_t end);

#endif
