#include "events/display_name.h"

#include "events/util/index.h"

enum {
    ACCENTED_FIRST = 0xc0,
    ACCENTED_END = 0x180,
    DIGITS = 8,
    STEM_MAX = PLAYLOG_PROFILE_NAME_MAX - 1 - DIGITS,
};

static bool is_within(uint32_t point, const uint32_t (*ranges)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (point >= ranges[i][0] && point <= ranges[i][1]) return true;
    }
    return false;
}

/* These would break a line, or reorder the text around the name. */
static bool is_control(uint32_t point)
{
    static const uint32_t ranges[][2] = {
        {0, 0x1f}, {0x7f, 0x9f}, {0x2028, 0x202e}, {0x2066, 0x2069}};
    return is_within(point, ranges, COUNT_OF(ranges));
}

static bool is_blank(uint32_t point)
{
    static const uint32_t ranges[][2] = {
        {0x20, 0x20},     {0xa0, 0xa0},     {0xad, 0xad},     {0x115f, 0x1160},
        {0x2000, 0x200f}, {0x202f, 0x202f}, {0x205f, 0x2064}, {0x3000, 0x3000},
        {0x3164, 0x3164}, {0xfe00, 0xfe0f}, {0xfeff, 0xfeff},
    };
    return is_within(point, ranges, COUNT_OF(ranges));
}

bool is_display_name(struct span text)
{
    if (text.size >= PLAYLOG_DISPLAY_NAME_SIZE || !span_is_utf8(text)) return false;
    uint32_t count = 0;
    bool shows = false;
    for (size_t at = 0; at < text.size; count++) {
        uint32_t point = code_point_next(text, &at);
        if (is_control(point)) return false;
        shows |= !is_blank(point);
    }
    return shows && count <= PLAYLOG_DISPLAY_NAME_MAX && span_trim(text).size == text.size;
}

struct display_name display_name_of(struct span text, playlog_ticks renamed)
{
    struct display_name name = {.renamed = renamed};
    if (is_display_name(text)) memcpy(name.text, text.data, text.size);
    return name;
}

/* Returns a letter or digit without its accent, a space for punctuation, or 0 for anything else. */
static char plain_form(uint32_t point)
{
    static const char letters[ACCENTED_END - ACCENTED_FIRST + 1] =
        "AAAAAAACEEEEIIIIDNOOOOO OUUUUYTsaaaaaaaceeeeiiiidnooooo ouuuuyty"
        "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
        "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";
    if (point >= ACCENTED_FIRST && point < ACCENTED_END) return letters[point - ACCENTED_FIRST];
    if (point >= 0x80) return 0;
    const char word[] = {'A', (char)point};
    if (!is_profile_name((struct span){word, sizeof word})) return ' ';
    return (char)point;
}

/* Writes as much of the name as fits `room`. Returns false unless all of it has a plain form. */
static bool put_plain(struct buffer *out, struct span name, size_t room)
{
    for (size_t at = 0; at < name.size;) {
        uint32_t point = code_point_next(name, &at);
        bool is_accent = point >= 0x300 && point < 0x370;
        char plain = plain_form(point);
        if (!plain && !is_accent) return false;
        bool is_spare = plain == ' ' && (out->size == 0 || out->data[out->size - 1] == ' ');
        if (plain && !is_spare && out->size < room) put_byte(out, (uint8_t)plain);
    }
    out->size = span_trim(buffer_span(out)).size;
    return is_profile_name(buffer_span(out));
}

static void put_stem_and_digits(struct buffer *out, struct span name, uint32_t attempt)
{
    if (!put_plain(out, name, STEM_MAX)) {
        buffer_rewind(out, 0);
        put_text(out, "player");
    }
    uint32_t number = hash_number(attempt);
    for (size_t i = 0; i < name.size; i++)
        number = hash_number((uint64_t)number << 8 | (uint8_t)name.data[i]);
    put_byte(out, ' ');
    for (uint32_t i = 0; i < DIGITS; i++, number /= 10)
        put_byte(out, (uint8_t)('0' + number % 10));
}

struct derived_gamertag gamertag_derive(struct span name, uint32_t attempt)
{
    struct derived_gamertag gamertag = {{0}};
    struct buffer text = buffer_over(gamertag.text, sizeof gamertag.text);
    if (attempt == 0 && is_profile_name(name))
        put_plain(&text, name, PLAYLOG_PROFILE_NAME_MAX);
    else
        put_stem_and_digits(&text, name, attempt);
    gamertag.text[0] = (char)(ascii_lower(gamertag.text[0]) - 'a' + 'A');
    gamertag.text[text.size] = '\0';
    return gamertag;
}
