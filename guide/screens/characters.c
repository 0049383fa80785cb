#include "guide/screens/characters.h"

#include "events/vocabulary.h"

#include <playlog/guide.h>

enum {
    JOINER = 0x200d
};

/* The scripts of India share one layout of 128 code points. */
static bool is_indic_mark(uint32_t point)
{
    if (point < 0x900 || point >= 0xd80) return false;
    uint32_t place = point % 0x80;
    return place <= 0x03 || (place >= 0x3a && place <= 0x57 && place != 0x3d && place != 0x50) ||
           place == 0x62 || place == 0x63;
}

/*
 * Recorded edits must mean the same for ever, so this is a table of our own, and not a library's,
 * which would change with each version of Unicode.
 */
static bool extends_character(uint32_t point)
{
    static const uint32_t ranges[][2] = {
        {0x0300, 0x036f}, {0x0483, 0x0489}, {0x0591, 0x05bd},   {0x05c1, 0x05c2},
        {0x0610, 0x061a}, {0x064b, 0x065f}, {0x0670, 0x0670},   {0x0e31, 0x0e31},
        {0x0e33, 0x0e3a}, {0x0e47, 0x0e4e}, {0x1160, 0x11ff},   {0x1ab0, 0x1aff},
        {0x1dc0, 0x1dff}, {0x200c, JOINER}, {0x20d0, 0x20ff},   {0x3099, 0x309a},
        {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}, {0x1f3fb, 0x1f3ff}, {0xe0020, 0xe01ef},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && point >= ranges[i][0]; i++) {
        if (point <= ranges[i][1]) return true;
    }
    return is_indic_mark(point);
}

bool is_regional_letter(uint32_t point)
{
    return point >= 0x1f1e6 && point <= 0x1f1ff;
}

size_t character_end(struct span text, size_t at)
{
    if (at >= text.size) return text.size;
    uint32_t last = code_point_next(text, &at);
    bool is_half_flag = is_regional_letter(last);
    while (at < text.size) {
        size_t after = at;
        uint32_t point = code_point_next(text, &after);
        bool ends_flag = is_half_flag && is_regional_letter(point);
        if (!extends_character(point) && last != JOINER && !ends_flag) break;
        is_half_flag = false;
        last = point;
        at = after;
    }
    return at;
}

size_t character_start(struct span text, size_t at)
{
    size_t start = 0;
    for (size_t end = character_end(text, 0); end < at; end = character_end(text, end))
        start = end;
    return start;
}

size_t utf16_units(struct span text)
{
    size_t units = 0;
    for (size_t at = 0; at < text.size;)
        units += code_point_next(text, &at) > UINT16_MAX ? 2 : 1;
    return units;
}

bool is_dialog_text(struct span text)
{
    return is_storable_key(text) && utf16_units(text) <= PLAYLOG_DIALOG_TEXT_MAX;
}
