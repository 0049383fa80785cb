/* The browser's fonts, and the lines that they draw into the atlas. */
#include "guide/paint/browser/lines.h"

#include "io/digest.h"

#include <stdlib.h>

enum {
    OVERHANG = 4,        /* A line's ink may reach past its ends by its size divided by this. */
    ASCENT_SIZES_MAX = 2 /* Stacked accents are cut off at so many times the font's size. */
};

/* A line is kept as this header, and then its units. */
struct line_header {
    struct line_extent extent;
    uint32_t is_bold, is_right_to_left;
};

struct line_strip {
    uint32_t line;
    int32_t left; /* in pixels from the line's start */
    uint32_t width;
    uint32_t draws_emoji; /* They keep their colours, so they are a sprite of their own. */
};

struct system_fonts {
    uint32_t pen;
    struct names lines;
    ARRAY(struct line_strip) strips; /* by glyph number, from 1 */
    struct buffer scratch;
};

bool shaper_open(struct shaper *shaper, struct span language)
{
    struct system_fonts *system = calloc(1, sizeof *system);
    *shaper = (struct shaper){.fonts.system = system};
    if (system) system->pen = playlog_pen_open(language.data, language.size);
    return system && system->pen;
}

void fonts_close(struct fonts *fonts)
{
    struct system_fonts *system = fonts->system;
    if (!system) return;
    playlog_pen_close(system->pen);
    names_free(&system->lines);
    free(system->strips.items);
    buffer_free(&system->scratch);
    free(system);
}

uint32_t fonts_pen(const struct fonts *fonts)
{
    return fonts->system->pen;
}

bool fonts_add(struct fonts *fonts, struct span file)
{
    return playlog_pen_add_font(fonts_pen(fonts), file.data, file.size);
}

/* A page is not told which characters the browser has. It shows the player's language, at least. */
bool fonts_have_any(struct fonts *fonts, struct span character,
                    const struct font_language *language)
{
    (void)fonts;
    (void)character;
    (void)language;
    return true;
}

bool fonts_have_own(const struct fonts *fonts, struct span character)
{
    (void)fonts;
    (void)character;
    return false;
}

void fonts_forget_glyphs(struct fonts *fonts)
{
    names_free(&fonts->system->lines);
    fonts->system->strips.count = 0;
}

static int32_t at_most(int32_t value, int32_t limit)
{
    return value < limit ? value : limit;
}

static void add_strip(struct shaper *shaper, struct line_strip strip, int32_t overhang)
{
    struct system_fonts *system = shaper->fonts.system;
    if (!array_reserve(&system->strips, 1) || !array_reserve(&shaper->line, 1)) return;
    array_push(&system->strips, strip);
    struct shaped_glyph glyph = {.id.number = system->strips.count,
                                 .x = (strip.left + overhang) * PIXEL,
                                 .cell.unit = UINT32_MAX};
    array_push(&shaper->line, glyph);
}

int32_t lines_add(struct shaper *shaper, uint32_t start, uint32_t end)
{
    struct system_fonts *system = shaper->fonts.system;
    const uint16_t *units = shaper->units.items + start;
    int32_t size = (int32_t)shaper->face.size;
    struct line_header header = {.is_bold = shaper->face.is_bold, shaper->is_right_to_left};
    struct line_extent *extent = &header.extent;
    playlog_pen_measure(system->pen, units, end - start, extent);
    extent->ascent = at_most(extent->ascent, ASCENT_SIZES_MAX * size);
    extent->descent = at_most(extent->descent, size);

    buffer_rewind(&system->scratch, 0);
    put_bytes(&system->scratch, &header, sizeof header);
    put_bytes(&system->scratch, units, (end - start) * sizeof *units);
    uint32_t line =
        system->scratch.failed ? 0 : names_intern(&system->lines, buffer_span(&system->scratch));
    int32_t overhang = size / OVERHANG;
    int32_t right = extent->width / PIXEL + 1 + overhang;
    for (int32_t left = -overhang; line && left < right; left += STRIP_WIDTH) {
        uint32_t width = (uint32_t)at_most(right - left, STRIP_WIDTH);
        for (uint32_t emoji = 0; emoji <= extent->has_emoji; emoji++)
            add_strip(shaper, (struct line_strip){line, left, width, emoji}, overhang);
    }
    return extent->width;
}

/* Sprites outlast the numbers of lines, so a key comes from the line itself. */
static uint64_t key_of(struct span line, struct line_strip strip, uint32_t size)
{
    const size_t id_size = 6;
    struct digest digest = digest_of(line);
    uint64_t part = 2 * (uint64_t)(strip.left + STRIP_WIDTH) + strip.draws_emoji;
    uint64_t id = (load_fixed(digest.bytes, id_size) + part) % (UINT64_C(1) << 8 * id_size);
    return sprite_key(SPRITE_GLYPH, size, id);
}

struct sprite glyph_sprite(const struct fonts *fonts, struct atlas *atlas, struct glyph_id glyph,
                           uint32_t size)
{
    if (glyph.number == 0) return (struct sprite){0};
    struct line_strip strip = fonts->system->strips.items[glyph.number - 1];
    struct span line = names_get(&fonts->system->lines, strip.line);
    uint64_t key = key_of(line, strip, size);
    const struct sprite *found = atlas_find(atlas, key);
    if (found) return *found;

    struct line_header header;
    memcpy(&header, line.data, sizeof header);
    int32_t height = header.extent.ascent + header.extent.descent;
    struct sprite *sprite = atlas_add(atlas, key, strip.width, (uint32_t)height);
    if (!sprite) return (struct sprite){0};
    sprite->left = (int16_t) - (int32_t)(size / OVERHANG);
    sprite->top = (int16_t)-header.extent.ascent;
    sprite->is_colored = strip.draws_emoji;

    struct bitmap place = atlas_bitmap(atlas, sprite);
    uint32_t count = (uint32_t)((line.size - sizeof header) / sizeof(uint16_t));
    playlog_pen_choose(fonts_pen(fonts), size, header.is_bold, header.is_right_to_left);
    playlog_pen_draw(fonts_pen(fonts), line.data + sizeof header, count, -strip.left,
                     header.extent.ascent, strip.draws_emoji, &place);
    return *sprite;
}
