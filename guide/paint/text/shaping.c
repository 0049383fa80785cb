#include "guide/paint/text/shaping.h"

#include "guide/screens/characters.h"
#include "io/thread.h"

#include <hb.h>
#include <linebreak.h>
#include <stdlib.h>
#include <unicode/ubidi.h>
#include <unicode/utf16.h>

enum {
    COMBINING_MARK = 0x301,
    IDEOGRAPH = 0x4e00,
};

/* It fills a table that all threads share. */
static void start_libunibreak(void)
{
    static struct mutex mutex = MUTEX_INITIALIZER;
    static bool is_started;
    mutex_lock(&mutex);
    if (!is_started) init_linebreak();
    is_started = true;
    mutex_unlock(&mutex);
}

bool shaper_open(struct shaper *shaper, struct span language)
{
    start_libunibreak();
    *shaper = (struct shaper){.guide_language = font_language_of(language),
                              .buffer = hb_buffer_create(),
                              .bidi = ubidi_open()};
    return fonts_open(&shaper->fonts) && hb_buffer_allocation_successful(shaper->buffer) &&
           shaper->bidi;
}

void shaper_close(struct shaper *shaper)
{
    ubidi_close(shaper->bidi);
    hb_buffer_destroy(shaper->buffer);
    fonts_close(&shaper->fonts);
    free(shaper->units.items);
    free(shaper->letters.items);
    free(shaper->break_points.items);
    free(shaper->breaks.items);
    free(shaper->line_levels.items);
    free(shaper->line_order.items);
    free(shaper->line.items);
}

/* Writes a code point's one or two units, and returns their count. */
static uint32_t put_utf16(uint16_t *units, uint32_t point)
{
    uint32_t count = 0;
    U16_APPEND_UNSAFE(units, count, point);
    return count;
}

enum text_direction direction_of(struct span text)
{
    for (size_t at = 0; at < text.size;) {
        uint16_t units[2];
        uint32_t count = put_utf16(units, code_point_next(text, &at));
        UBiDiDirection direction = ubidi_getBaseDirection(units, (int32_t)count);
        if (direction != UBIDI_NEUTRAL)
            return direction == UBIDI_RTL ? TEXT_RIGHT_TO_LEFT : TEXT_LEFT_TO_RIGHT;
    }
    return TEXT_NEUTRAL;
}

static hb_script_t script_of(uint32_t point)
{
    return hb_unicode_script(hb_unicode_funcs_get_default(), point);
}

/* A player's name or message need not be in the Guide's language. Kana and Hangul tell. */
static struct font_language language_of_text(const struct shaper *shaper, struct span text)
{
    for (size_t at = 0; at < text.size;) {
        hb_script_t script = script_of(code_point_next(text, &at));
        if (script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA)
            return font_language_of(span_of("ja"));
        if (script == HB_SCRIPT_HANGUL) return font_language_of(span_of("ko"));
    }
    return shaper->guide_language;
}

/* libunibreak 1.1 aborts on the letters of flags and on U+FFFF, so it gets an ideograph for them.
 */
static uint32_t breakable(uint32_t point)
{
    return is_regional_letter(point) || point == 0xffff ? IDEOGRAPH : point;
}

static void add_character(struct shaper *shaper, struct span character)
{
    uint32_t first = printable(code_point_next(character, &(size_t){0}));
    struct letter letter = {
        .script = script_of(first),
        .font = (uint8_t)fonts_choose(&shaper->fonts, character, &shaper->language,
                                      shaper->face.is_bold),
        .starts_character = true,
    };
    for (size_t at = 0; at < character.size;) {
        uint32_t point = printable(code_point_next(character, &at));
        shaper->units.count += put_utf16(shaper->units.items + shaper->units.count, point);
    }
    while (shaper->letters.count < shaper->units.count) {
        shaper->break_points.items[shaper->letters.count] =
            letter.starts_character ? breakable(first) : COMBINING_MARK;
        array_push(&shaper->letters, letter);
        letter.starts_character = false;
    }
}

static bool is_shared(hb_script_t script)
{
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
           script == HB_SCRIPT_UNKNOWN;
}

/* Spaces, digits and signs are shaped with the letters before them, or else with those after. */
static void settle_scripts(struct letter *letters, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (is_shared(letters[i].script)) letters[i].script = letters[i - 1].script;
    }
    for (uint32_t i = count - 1; i > 0; i--) {
        if (is_shared(letters[i - 1].script)) letters[i - 1].script = letters[i].script;
    }
}

static bool settle_levels(struct shaper *shaper)
{
    const uint16_t *units = shaper->units.items;
    int32_t count = (int32_t)shaper->units.count;
    /* The values in a phrase are isolated. They give it a direction only if it has no letters. */
    bool starts_at_right = ubidi_getBaseDirection(units, count) == UBIDI_RTL;
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(shaper->bidi, units, count,
                  starts_at_right ? UBIDI_DEFAULT_RTL : UBIDI_DEFAULT_LTR, NULL, &status);
    const UBiDiLevel *levels = ubidi_getLevels(shaper->bidi, &status);
    if (U_FAILURE(status)) return false;
    for (int32_t i = 0; i < count; i++)
        shaper->letters.items[i].level = levels[i];
    shaper->is_right_to_left = ubidi_getParaLevel(shaper->bidi) % 2;
    return true;
}

static bool is_one_run(const struct letter *a, const struct letter *b)
{
    return a->font == b->font && a->script == b->script && a->level == b->level;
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
    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_utf16(buffer, shaper->units.items, (int)shaper->units.count, start,
                        (int)(end - start));
    hb_buffer_set_direction(buffer, letter->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, letter->script);
    hb_buffer_set_language(buffer, shaper->language.tag);
    hb_shape(font, buffer, &tabular, shaper->face.is_tabular);
}

static void measure(struct shaper *shaper)
{
    struct letter *letters = shaper->letters.items;
    for (uint32_t start = 0, end = 0; start < shaper->letters.count; start = end) {
        while (end < shaper->letters.count && is_one_run(&letters[start], &letters[end]))
            end++;
        shape_run(shaper, start, end);
        unsigned count = 0;
        const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaper->buffer, &count);
        const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
        for (unsigned i = 0; i < count; i++)
            letters[glyphs[i].cluster].advance += places[i].x_advance;
    }
}

bool shaper_take(struct shaper *shaper, struct span text, struct face_choice face)
{
    shaper->face = face;
    shaper->language = language_of_text(shaper, text);
    shaper->units.count = 0;
    shaper->letters.count = 0;
    if (text.size == 0) return true;
    uint32_t room = (uint32_t)text.size + 1; /* for an ellipsis too */
    if (!array_reserve(&shaper->units, room) || !array_reserve(&shaper->letters, room) ||
        !array_reserve(&shaper->break_points, room) || !array_reserve(&shaper->breaks, room) ||
        !array_reserve(&shaper->line_levels, room) || !array_reserve(&shaper->line_order, room))
        return false;
    for (size_t at = 0, end = 0; at < text.size; at = end) {
        end = character_end(text, at);
        add_character(shaper, (struct span){text.data + at, end - at});
    }
    settle_scripts(shaper->letters.items, shaper->letters.count);
    if (!settle_levels(shaper)) return false;
    set_linebreaks_utf32(shaper->break_points.items, shaper->units.count,
                         shaper->language.system_name, shaper->breaks.items);
    measure(shaper);
    return true;
}

bool shaper_can_break_before(const struct shaper *shaper, uint32_t at)
{
    char after_previous = shaper->breaks.items[at - 1];
    return shaper->letters.items[at].starts_character &&
           (after_previous == LINEBREAK_ALLOWBREAK || after_previous == LINEBREAK_MUSTBREAK);
}

void shaper_put_ellipsis(struct shaper *shaper, uint32_t at)
{
    shaper->units.count = at;
    shaper->letters.count = at;
    add_character(shaper, span_of("…"));
    shaper->letters.items[at].level = shaper->is_right_to_left;
}

static int32_t put_run(struct shaper *shaper, uint32_t start, uint32_t end, int32_t x)
{
    shape_run(shaper, start, end);
    const struct letter *letter = &shaper->letters.items[start];
    bool is_thickened = shaper->face.is_bold && !shaper->fonts.all[letter->font].is_bold;
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    if (!array_reserve(&shaper->line, count)) return x;
    for (unsigned i = 0; i < count; i++) {
        struct shaped_glyph glyph = {
            .id = {(uint16_t)glyphs[i].codepoint, letter->font, 0, is_thickened},
            .x = x + places[i].x_offset,
            .y = -places[i].y_offset,
            .cell = {x, x + places[i].x_advance, glyphs[i].cluster, letter->level % 2},
        };
        array_push(&shaper->line, glyph);
        x = glyph.cell.right;
    }
    return x;
}

int32_t shaper_shape_line(struct shaper *shaper, uint32_t start, uint32_t end)
{
    const struct letter *letters = shaper->letters.items + start;
    int32_t count = (int32_t)(end - start);
    int32_t *order = shaper->line_order.items;
    for (int32_t i = 0; i < count; i++)
        shaper->line_levels.items[i] = letters[i].level;
    ubidi_reorderVisual(shaper->line_levels.items, count, order);

    /* The units of a run stand side by side, forwards or backwards. */
    int32_t x = 0;
    shaper->line.count = 0;
    for (int32_t left = 0, right = 0; left < count; left = ++right) {
        while (right + 1 < count && abs(order[right + 1] - order[right]) == 1 &&
               is_one_run(&letters[order[left]], &letters[order[right + 1]]))
            right++;
        uint32_t first =
            start + (uint32_t)(order[left] < order[right] ? order[left] : order[right]);
        x = put_run(shaper, first, first + (uint32_t)(right - left + 1), x);
    }
    return x;
}
