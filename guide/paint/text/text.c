#include "guide/paint/text/text.h"

#include <stdlib.h>

#define LINE_SPACING 1.3F
#define CAPITAL_HEIGHT 0.73F /* Inter's, as a share of its size */

enum {
    SUBPIXELS_BELOW = 32, /* Larger text looks even on whole pixels. */
};

void typesetter_free(struct typesetter *typesetter)
{
    shaper_close(&typesetter->shaper);
    names_free(&typesetter->keys);
    free(typesetter->paragraphs.items);
    free(typesetter->glyphs.items);
    buffer_free(&typesetter->key);
}

void typesetter_forget(struct typesetter *typesetter)
{
    names_free(&typesetter->keys);
    typesetter->paragraphs.count = 0;
    typesetter->glyphs.count = 0;
}

/* This and the text decide a paragraph's layout. Lengths are in pixels. */
struct text_layout {
    uint32_t size, width, lines, align, is_bold, is_tabular;
};

static uint32_t line_height(uint32_t size)
{
    return (uint32_t)((float)size * LINE_SPACING);
}

/* Chinese and Japanese break anywhere, but not in front of their closing marks. */
static bool is_ideograph(uint32_t point)
{
    return (point >= 0x3040 && point <= 0x9fff) || (point >= 0x20000 && point <= 0x3ffff);
}

static bool can_break_before(const struct shaper *shaper, uint32_t at)
{
    uint32_t before = shaper->points.items[at - 1];
    uint32_t point = shaper->points.items[at];
    return point != ' ' && (before == ' ' || before == '-' || before == '/' || is_ideograph(point));
}

/* Returns where the line that starts here ends. It has at least one character, or is empty. */
static uint32_t line_end(const struct shaper *shaper, uint32_t start, int32_t width,
                         bool keeps_words)
{
    const struct letter *letters = shaper->letters.items;
    uint32_t word = start;
    uint32_t character = start;
    for (uint32_t at = start; at < shaper->points.count; at++) {
        uint32_t point = shaper->points.items[at];
        if (point == '\n') return at;
        if (letters[at].starts_character) character = at;
        if (keeps_words && at == character && at > start && can_break_before(shaper, at)) word = at;
        width -= letters[at].advance;
        if (width < 0 && character > start && (point != ' ' || !keeps_words))
            return word > start ? word : character;
    }
    return shaper->points.count;
}

static uint32_t without_last_spaces(const struct shaper *shaper, uint32_t start, uint32_t end)
{
    while (end > start && shaper->points.items[end - 1] == ' ')
        end--;
    return end;
}

/* Each line's glyphs stand relative to the box's left edge, middle or right edge. */
static bool put_line(struct typesetter *typesetter, struct paragraph *paragraph, enum align align,
                     uint32_t start, uint32_t end)
{
    struct shaper *shaper = &typesetter->shaper;
    int32_t width = shaper_shape_line(shaper, start, end);
    if (!array_reserve(&typesetter->glyphs, shaper->line.count)) return false;
    uint32_t height = line_height(paragraph->size);
    int32_t baseline =
        (int32_t)(paragraph->height +
                  (height + (uint32_t)((float)paragraph->size * CAPITAL_HEIGHT) + 1) / 2);
    int32_t step = paragraph->size < SUBPIXELS_BELOW ? PIXEL / SUBPIXELS : PIXEL;
    int32_t pixels = (width + PIXEL - 1) / PIXEL;
    for (uint32_t i = 0; i < shaper->line.count; i++) {
        struct shaped_glyph glyph = shaper->line.items[i];
        int32_t x = glyph.x < 0 ? 0 : (glyph.x + step / 2) / step * step;
        glyph.id.subpixel = (uint8_t)(x % PIXEL * SUBPIXELS / PIXEL);
        struct placed_glyph placed = {.id = glyph.id,
                                      .x = x / PIXEL - pixels * (int32_t)align / 2,
                                      .y = baseline + glyph.y / PIXEL};
        array_push(&typesetter->glyphs, placed);
    }
    paragraph->end_glyph = typesetter->glyphs.count;
    paragraph->height += height;
    if ((uint32_t)pixels > paragraph->width) paragraph->width = (uint32_t)pixels;
    return true;
}

static bool lay_out(struct typesetter *typesetter, struct span text, struct text_layout layout,
                    struct paragraph *paragraph)
{
    struct shaper *shaper = &typesetter->shaper;
    if (!shaper_take(shaper, text,
                     (struct face_choice){layout.size, layout.is_bold, layout.is_tabular}))
        return false;
    int32_t width = (int32_t)layout.width * PIXEL;
    for (uint32_t line = 1, start = 0; start < shaper->points.count; line++) {
        uint32_t end = line_end(shaper, start, width, true);
        uint32_t next = end + (end < shaper->points.count && shaper->points.items[end] == '\n');
        if (line == layout.lines && next < shaper->points.count) {
            end = line_end(shaper, start, width - (int32_t)layout.size * PIXEL, false);
            shaper_put_ellipsis(shaper, without_last_spaces(shaper, start, end));
            paragraph->is_cut = true;
            end = next = shaper->points.count;
        } else if (next < shaper->points.count) {
            end = without_last_spaces(shaper, start, end);
        }
        if (!put_line(typesetter, paragraph, (enum align)layout.align, start, end)) return false;
        start = next;
    }
    return true;
}

/* Returns the text's paragraph, which it lays out if it is new, or NULL if memory ran out. */
static struct paragraph *find_paragraph(struct typesetter *typesetter, struct span text,
                                        struct text_layout layout)
{
    struct buffer *key = &typesetter->key;
    buffer_rewind(key, 0);
    put_bytes(key, &layout, sizeof layout);
    put_bytes(key, text.data, text.size);
    if (key->failed) return NULL;
    uint32_t number = names_find(&typesetter->keys, buffer_span(key));
    if (number) return &typesetter->paragraphs.items[number - 1];

    uint32_t first = typesetter->glyphs.count;
    struct paragraph paragraph = {.first_glyph = first, .end_glyph = first, .size = layout.size};
    if (!lay_out(typesetter, text, layout, &paragraph) ||
        !array_reserve(&typesetter->paragraphs, 1) ||
        !names_add(&typesetter->keys, buffer_span(key)))
        return NULL;
    array_push(&typesetter->paragraphs, paragraph);
    return &typesetter->paragraphs.items[typesetter->paragraphs.count - 1];
}

static struct paragraph *fit(struct typesetter *typesetter, struct canvas *canvas, struct span text,
                             struct box box, struct text_style style)
{
    enum {
        SHRINK_STEP = 2
    };
    for (int size = (int)style.size;; size -= SHRINK_STEP) {
        /* Lines are counted in units, so that as many fit on every screen. */
        uint32_t lines = (uint32_t)(box.height / ((float)size * LINE_SPACING));
        struct text_layout layout = {canvas_pixels(canvas, (float)size),
                                     canvas_pixels(canvas, box.width),
                                     lines > 0 ? lines : 1,
                                     style.align,
                                     style.is_bold,
                                     style.is_tabular};
        struct paragraph *paragraph = find_paragraph(typesetter, text, layout);
        if (!paragraph) canvas->has_failed = true;
        if (!paragraph || !paragraph->is_cut || style.smallest <= 0 ||
            (float)(size - SHRINK_STEP) < style.smallest)
            return paragraph;
    }
}

static struct box extent_of(const struct canvas *canvas, const struct paragraph *paragraph,
                            struct box box, struct text_style style)
{
    float width = paragraph ? (float)paragraph->width / canvas->scale : 0;
    float height = paragraph ? (float)paragraph->height / canvas->scale : 0;
    return (struct box){box.x + (box.width - width) * (float)style.align / 2,
                        style.is_at_top ? box.y : box.y + (box.height - height) / 2, width, height};
}

struct box text_measure(struct typesetter *typesetter, struct canvas *canvas, struct span text,
                        struct box box, struct text_style style)
{
    return extent_of(canvas, fit(typesetter, canvas, text, box, style), box, style);
}

struct box text_draw(struct typesetter *typesetter, struct canvas *canvas, struct span text,
                     struct box box, struct text_style style)
{
    struct paragraph *paragraph = fit(typesetter, canvas, text, box, style);
    struct box extent = extent_of(canvas, paragraph, box, style);
    if (!paragraph) return extent;

    struct box anchor = {box.x + box.width * (float)style.align / 2, extent.y, 0, 0};
    struct edges origin = canvas_edges(canvas, anchor);
    for (uint32_t i = paragraph->first_glyph; i < paragraph->end_glyph; i++) {
        struct placed_glyph *glyph = &typesetter->glyphs.items[i];
        if (!paragraph->has_sprites)
            glyph->sprite =
                fonts_glyph(&typesetter->shaper.fonts, &canvas->atlas, glyph->id, paragraph->size);
        canvas_sprite(canvas, glyph->sprite, origin.left + glyph->x + glyph->sprite.left,
                      origin.top + glyph->y + glyph->sprite.top, style.tint);
    }
    paragraph->has_sprites = true;
    return extent;
}
