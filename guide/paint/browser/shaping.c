/* The shaper of a browser, whose canvas orders and joins the letters of each line by itself. */
#include "guide/paint/browser/lines.h"
#include "guide/screens/characters.h"

#include <stdlib.h>

enum {
    ELLIPSIS = 0x2026,
    FIRST_PAIRED = 0x10000, /* From here on, a code point takes two units. */
};

void shaper_close(struct shaper *shaper)
{
    fonts_close(&shaper->fonts);
    free(shaper->units.items);
    free(shaper->letters.items);
    free(shaper->breaks.items);
    free(shaper->line.items);
}

enum text_direction direction_of(struct span text)
{
    return playlog_text_direction(text.data, text.size, false);
}

static void add_unit(struct shaper *shaper, uint32_t unit, bool starts_character)
{
    array_push(&shaper->units, (uint16_t)unit);
    array_push(&shaper->letters, (struct letter){.starts_character = starts_character});
}

static void add_character(struct shaper *shaper, struct span character)
{
    for (size_t at = 0; at < character.size;) {
        bool is_first = at == 0;
        uint32_t point = printable(code_point_next(character, &at));
        if (point < FIRST_PAIRED) {
            add_unit(shaper, point, is_first);
        } else {
            add_unit(shaper, 0xd800 + (point - FIRST_PAIRED) / 0x400, is_first);
            add_unit(shaper, 0xdc00 + point % 0x400, false);
        }
    }
}

static bool measure_letters(struct shaper *shaper)
{
    uint32_t count = shaper->units.count;
    int32_t *advances = calloc(count, sizeof *advances);
    if (!advances) return false;
    uint32_t pen = fonts_pen(&shaper->fonts);
    playlog_pen_choose(pen, shaper->face.size, shaper->face.is_bold, shaper->is_right_to_left);
    playlog_pen_analyse(pen, shaper->units.items, count, advances, shaper->breaks.items);
    for (uint32_t i = 0; i < count; i++)
        shaper->letters.items[i].advance = advances[i];
    free(advances);
    return true;
}

bool shaper_take(struct shaper *shaper, struct span text, struct face_choice face)
{
    shaper->face = face;
    shaper->units.count = 0;
    shaper->letters.count = 0;
    if (text.size == 0) return true;
    uint32_t room = (uint32_t)text.size + 1; /* for an ellipsis too */
    if (!array_reserve(&shaper->units, room) || !array_reserve(&shaper->letters, room) ||
        !array_reserve(&shaper->breaks, room))
        return false;
    for (size_t at = 0, end = 0; at < text.size; at = end) {
        end = character_end(text, at);
        add_character(shaper, (struct span){text.data + at, end - at});
    }
    /* The values in a phrase are isolated. They give it a direction only if it has no letters. */
    enum text_direction direction = playlog_text_direction(text.data, text.size, true);
    if (direction == TEXT_NEUTRAL) direction = direction_of(text);
    shaper->is_right_to_left = direction == TEXT_RIGHT_TO_LEFT;
    return measure_letters(shaper);
}

bool shaper_can_break_before(const struct shaper *shaper, uint32_t at)
{
    return shaper->letters.items[at].starts_character && shaper->breaks.items[at];
}

void shaper_put_ellipsis(struct shaper *shaper, uint32_t at)
{
    shaper->units.count = at;
    shaper->letters.count = at;
    add_unit(shaper, ELLIPSIS, true);
}

/* A canvas does not tell where it has put each letter, so all count as running the line's way. */
static void add_cells(struct shaper *shaper, uint32_t start, uint32_t end)
{
    if (!array_reserve(&shaper->line, end - start)) return;
    bool is_reversed = shaper->is_right_to_left;
    int32_t x = 0;
    for (uint32_t i = 0; i < end - start; i++) {
        uint32_t unit = is_reversed ? end - 1 - i : start + i;
        int32_t right = x + shaper->letters.items[unit].advance;
        array_push(&shaper->line, (struct shaped_glyph){.cell = {x, right, unit, is_reversed}});
        x = right;
    }
}

int32_t shaper_shape_line(struct shaper *shaper, uint32_t start, uint32_t end)
{
    shaper->line.count = 0;
    add_cells(shaper, start, end);
    return lines_add(shaper, start, end);
}
