#include "guide/paint/text/shaping.h"

#include "guide/screens/characters.h"

#include <stdlib.h>

enum {
    ELLIPSIS = 0x2026
};

bool shaper_open(struct shaper *shaper)
{
    *shaper = (struct shaper){.buffer = hb_buffer_create()};
    return fonts_open(&shaper->fonts) && hb_buffer_allocation_successful(shaper->buffer);
}

void shaper_close(struct shaper *shaper)
{
    hb_buffer_destroy(shaper->buffer);
    fonts_close(&shaper->fonts);
    free(shaper->points.items);
    free(shaper->letters.items);
    free(shaper->line.items);
}

static bool is_neutral(hb_script_t script)
{
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
           script == HB_SCRIPT_UNKNOWN;
}

static struct letter letter_of(const struct shaper *shaper, uint32_t point)
{
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), point);
    if (point >= '0' && point <= '9') script = HB_SCRIPT_LATIN; /* Numbers run from the left. */
    return (struct letter){
        .script = script,
        .font = (uint8_t)fonts_choose(&shaper->fonts, shaper->face.is_bold, point),
        .is_right_to_left = hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL,
        .starts_character = true,
    };
}

/* Applies the core of Unicode's rules for direction: the first letter sets that of the text, and
 * spaces and marks go with the letters around them if those agree, or else with the text. */
static void settle_neutrals(struct shaper *shaper)
{
    struct letter *letters = shaper->letters.items;
    uint32_t count = shaper->letters.count;
    const struct letter *before = NULL;
    shaper->is_right_to_left = false;
    for (uint32_t start = 0, end = 0; start < count; start = end + 1) {
        for (end = start; end < count && is_neutral(letters[end].script);)
            end++;
        const struct letter *after = end < count ? &letters[end] : NULL;
        if (!before && after) shaper->is_right_to_left = after->is_right_to_left;
        bool agree = before && after && before->is_right_to_left == after->is_right_to_left;
        bool is_right_to_left = agree ? after->is_right_to_left : shaper->is_right_to_left;
        const struct letter *like =
            before && before->is_right_to_left == is_right_to_left ? before : after;
        for (uint32_t i = start; i < end; i++) {
            letters[i].is_right_to_left = is_right_to_left;
            if (like) letters[i].script = like->script;
        }
        before = after;
    }
}

static bool is_one_run(const struct letter *a, const struct letter *b)
{
    return a->font == b->font && a->script == b->script &&
           a->is_right_to_left == b->is_right_to_left;
}

/* Leaves the glyphs in the buffer, from left to right. */
static void shape_run(struct shaper *shaper, uint32_t start, uint32_t end)
{
    static const hb_feature_t tabular = {HB_TAG('t', 'n', 'u', 'm'), 1, HB_FEATURE_GLOBAL_START,
                                         HB_FEATURE_GLOBAL_END};
    const struct letter *letter = &shaper->letters.items[start];
    hb_font_t *font = shaper->fonts.all[letter->font].shaper;
    int scale = (int)shaper->face.size * PIXEL;
    hb_font_set_scale(font, scale, scale);
    hb_buffer_clear_contents(shaper->buffer);
    hb_buffer_add_codepoints(shaper->buffer, shaper->points.items, (int)shaper->points.count, start,
                             (int)(end - start));
    hb_buffer_set_direction(shaper->buffer,
                            letter->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(shaper->buffer, letter->script);
    hb_shape(font, shaper->buffer, &tabular, shaper->face.is_tabular);
}

static uint32_t run_end(const struct shaper *shaper, uint32_t start, uint32_t limit)
{
    const struct letter *letters = shaper->letters.items;
    uint32_t end = start + 1;
    while (end < limit && is_one_run(&letters[start], &letters[end]))
        end++;
    return end;
}

static void measure(struct shaper *shaper)
{
    for (uint32_t start = 0, end = 0; start < shaper->letters.count; start = end) {
        end = run_end(shaper, start, shaper->letters.count);
        shape_run(shaper, start, end);
        unsigned count = 0;
        const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaper->buffer, &count);
        const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
        for (unsigned i = 0; i < count; i++)
            shaper->letters.items[glyphs[i].cluster].advance += places[i].x_advance;
    }
}

static uint32_t printable(uint32_t point)
{
    bool is_control = (point < ' ' && point != '\n') || (point >= 0x7f && point < 0xa0);
    return is_control ? ' ' : point;
}

bool shaper_take(struct shaper *shaper, struct span text, struct face_choice face)
{
    shaper->face = face;
    shaper->points.count = 0;
    shaper->letters.count = 0;
    uint32_t room = (uint32_t)text.size + 1; /* for an ellipsis too */
    if (!array_reserve(&shaper->points, room) || !array_reserve(&shaper->letters, room))
        return false;
    for (size_t at = 0; at < text.size;) {
        size_t end = character_end(text, at);
        uint32_t point = printable(code_point_next(text, &at));
        struct letter letter = letter_of(shaper, point);
        array_push(&shaper->points, point);
        array_push(&shaper->letters, letter);
        letter.starts_character = false;
        while (at < end) {
            array_push(&shaper->points, printable(code_point_next(text, &at)));
            array_push(&shaper->letters, letter);
        }
    }
    settle_neutrals(shaper);
    measure(shaper);
    return true;
}

void shaper_put_ellipsis(struct shaper *shaper, uint32_t at)
{
    shaper->points.count = at;
    shaper->letters.count = at;
    struct letter letter = letter_of(shaper, ELLIPSIS);
    letter.is_right_to_left = shaper->is_right_to_left;
    array_push(&shaper->points, ELLIPSIS);
    array_push(&shaper->letters, letter);
}

static int32_t put_run(struct shaper *shaper, uint32_t start, uint32_t end, int32_t x)
{
    shape_run(shaper, start, end);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    if (!array_reserve(&shaper->line, count)) return x;
    for (unsigned i = 0; i < count; i++) {
        struct glyph_id id = {(uint16_t)glyphs[i].codepoint, shaper->letters.items[start].font, 0};
        array_push(&shaper->line,
                   (struct shaped_glyph){id, x + places[i].x_offset, -places[i].y_offset});
        x += places[i].x_advance;
    }
    return x;
}

/* Puts code points of one direction. Their runs go in order, or in reverse if it is leftward. */
static int32_t put_stretch(struct shaper *shaper, uint32_t start, uint32_t end, int32_t x)
{
    if (start == end) return x;
    uint32_t split = run_end(shaper, start, end);
    if (shaper->letters.items[start].is_right_to_left)
        return put_run(shaper, start, split, put_stretch(shaper, split, end, x));
    return put_stretch(shaper, split, end, put_run(shaper, start, split, x));
}

int32_t shaper_shape_line(struct shaper *shaper, uint32_t start, uint32_t end)
{
    const struct letter *letters = shaper->letters.items;
    int32_t x = 0;
    shaper->line.count = 0;
    while (start < end) {
        uint32_t from = shaper->is_right_to_left ? end - 1 : start;
        uint32_t to = from + 1;
        bool is_right_to_left = letters[from].is_right_to_left;
        while (from > start && letters[from - 1].is_right_to_left == is_right_to_left)
            from--;
        while (to < end && letters[to].is_right_to_left == is_right_to_left)
            to++;
        x = put_stretch(shaper, from, to, x);
        if (shaper->is_right_to_left)
            end = from;
        else
            start = to;
    }
    return x;
}
