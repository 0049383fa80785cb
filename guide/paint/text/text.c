#include "guide/paint/text/text.h"

#include "guide/screens/characters.h"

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
    fonts_forget_glyphs(&typesetter->shaper.fonts);
    names_free(&typesetter->keys);
    typesetter->paragraphs.count = 0;
    typesetter->glyphs.count = 0;
}

/* This and the text decide a paragraph's layout. Lengths are in pixels. */
struct text_layout {
    uint32_t size, width, lines, align, is_bold, is_tabular, is_mirrored;
};

static uint32_t line_height(uint32_t size)
{
    return (uint32_t)((float)size * LINE_SPACING);
}

/* Returns where the line that starts here ends. It has at least one character, or is empty. */
static uint32_t line_end(const struct shaper *shaper, uint32_t start, int32_t width,
                         bool keeps_words)
{
    const struct letter *letters = shaper->letters.items;
    uint32_t word = start;
    uint32_t character = start;
    for (uint32_t at = start; at < shaper->units.count; at++) {
        uint16_t unit = shaper->units.items[at];
        if (unit == '\n') return at;
        if (letters[at].starts_character) character = at;
        if (keeps_words && at > start && shaper_can_break_before(shaper, at)) word = at;
        width -= letters[at].advance;
        if (width < 0 && character > start && (unit != ' ' || !keeps_words))
            return word > start ? word : character;
    }
    return shaper->units.count;
}

static uint32_t without_last_spaces(const struct shaper *shaper, uint32_t start, uint32_t end)
{
    while (end > start && shaper->units.items[end - 1] == ' ')
        end--;
    return end;
}

static enum align on_screen(enum align align, bool is_mirrored)
{
    return is_mirrored ? (enum align)(ALIGN_RIGHT - align) : align;
}

/* Each line's glyphs stand relative to the paragraph's left edge, middle or right edge. */
static bool put_line(struct typesetter *typesetter, struct paragraph *paragraph, uint32_t start,
                     uint32_t end)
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
                                      .x = x / PIXEL - pixels * (int32_t)paragraph->align / 2,
                                      .y = baseline + glyph.y / PIXEL,
                                      .cell = glyph.cell};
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
    /* Plain lines start on the side that their text is read from, wherever the paragraph stands. */
    enum align align = (enum align)layout.align;
    paragraph->align =
        on_screen(align, align == ALIGN_LEFT ? shaper->is_right_to_left : layout.is_mirrored);
    int32_t width = (int32_t)layout.width * PIXEL;
    for (uint32_t line = 1, start = 0; start < shaper->units.count; line++) {
        uint32_t end = line_end(shaper, start, width, true);
        uint32_t next = end + (end < shaper->units.count && shaper->units.items[end] == '\n');
        if (line == layout.lines && next < shaper->units.count) {
            end = line_end(shaper, start, width - (int32_t)layout.size * PIXEL, false);
            shaper_put_ellipsis(shaper, without_last_spaces(shaper, start, end));
            paragraph->is_cut = true;
            end = next = shaper->units.count;
        } else if (next < shaper->units.count) {
            end = without_last_spaces(shaper, start, end);
        }
        if (!put_line(typesetter, paragraph, start, end)) return false;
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
                                     style.is_tabular,
                                     canvas->is_mirrored};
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
    int32_t width = (int32_t)paragraph->width;
    origin.left += width * (int32_t)paragraph->align / 2 -
                   width * (int32_t)on_screen(style.align, canvas->is_mirrored) / 2;
    color untinted = with_alpha(WHITE, pixel_of(style.tint).a);
    for (uint32_t i = paragraph->first_glyph; i < paragraph->end_glyph; i++) {
        struct placed_glyph *glyph = &typesetter->glyphs.items[i];
        if (!paragraph->has_sprites)
            glyph->sprite =
                glyph_sprite(&typesetter->shaper.fonts, &canvas->atlas, glyph->id, paragraph->size);
        canvas_sprite(canvas, glyph->sprite, origin.left + glyph->x + glyph->sprite.left,
                      origin.top + glyph->y + glyph->sprite.top,
                      glyph->sprite.is_colored ? untinted : style.tint);
    }
    paragraph->has_sprites = true;
    return extent;
}

/* Returns the unit at which the glyphs start that come last before `end`. */
static uint32_t last_cell_before(const struct placed_glyph *glyphs, uint32_t count, size_t end)
{
    uint32_t last = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (glyphs[i].cell.unit < end && glyphs[i].cell.unit > last) last = glyphs[i].cell.unit;
    }
    return last;
}

/* Joins the cells of the glyphs from the unit `first` to the unit `last`. */
static struct glyph_cell join_cells(const struct placed_glyph *glyphs, uint32_t count, size_t first,
                                    size_t last)
{
    struct glyph_cell joined = {0};
    bool is_empty = true;
    for (uint32_t i = 0; i < count; i++) {
        struct glyph_cell cell = glyphs[i].cell;
        if (cell.unit < first || cell.unit > last) continue;
        if (is_empty) joined = cell;
        joined.right = cell.right;
        is_empty = false;
    }
    return joined;
}

struct text_part text_find_part(struct typesetter *typesetter, struct canvas *canvas,
                                struct span text, struct box box, struct text_style style,
                                size_t start, size_t end)
{
    const struct paragraph *paragraph = fit(typesetter, canvas, text, box, style);
    if (!paragraph || paragraph->end_glyph == paragraph->first_glyph) return (struct text_part){0};
    const struct placed_glyph *glyphs = typesetter->glyphs.items + paragraph->first_glyph;
    uint32_t count = paragraph->end_glyph - paragraph->first_glyph;
    uint32_t last = last_cell_before(glyphs, count, utf16_units((struct span){text.data, end}));
    struct glyph_cell whole =
        join_cells(glyphs, count, utf16_units((struct span){text.data, start}), last);
    struct glyph_cell ending = join_cells(glyphs, count, last, last);
    bool is_caret_at_left = ending.is_right_to_left == (end > 0);

    float unit = PIXEL * canvas->scale;
    struct text_part part = {(float)whole.left / unit, (float)whole.right / unit,
                             (float)(is_caret_at_left ? ending.left : ending.right) / unit};
    if (!canvas->is_mirrored) return part;
    float width = (float)paragraph->width / canvas->scale;
    return (struct text_part){width - part.right, width - part.left, width - part.caret};
}
