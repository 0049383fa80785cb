#include "tests/guide/typesetting.h"

#include "guide/screens/characters.h"
#include "tests/support/sandbox.h"

struct typesetter typesetter;
struct canvas canvas;
static struct buffer files[4];

void typesetting_open(const char *language, const char *const *fonts)
{
    typesetter = (struct typesetter){0};
    canvas = (struct canvas){0};
    cr_assert(shaper_open(&typesetter.shaper, span_of(language)));
    for (size_t i = 0; fonts[i]; i++) {
        playlog_error error;
        assert_ok(file_read(fonts[i], SIZE_MAX, &files[i], &error));
        cr_assert(fonts_add(&typesetter.shaper.fonts, buffer_span(&files[i])));
    }
    cr_assert(atlas_clear(&canvas.atlas, canvas_begin(&canvas, 1000, 700)));
}

void typesetting_close(void)
{
    typesetter_free(&typesetter);
    canvas_free(&canvas);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        buffer_free(&files[i]);
}

struct box set_text(const char *text, float width)
{
    typesetter_forget(&typesetter);
    canvas_begin(&canvas, 1000, 700);
    struct text_style style = {.size = 20, .tint = 0x0000ffff, .is_at_top = true};
    return text_draw(&typesetter, &canvas, span_of(text), (struct box){0, 0, width, 700}, style);
}

static struct span character_at_unit(struct span text, uint32_t unit)
{
    size_t at = 0;
    while (utf16_units((struct span){text.data, at}) < unit)
        at = character_end(text, at);
    return (struct span){text.data + at, character_end(text, at) - at};
}

const char *as_drawn(const char *text, float width)
{
    static char drawn[512];
    size_t size = 0;
    set_text(text, width);
    const struct placed_glyph *glyphs = typesetter.glyphs.items;
    for (uint32_t i = 0; i < typesetter.glyphs.count; i++) {
        struct span character = character_at_unit(span_of(text), glyphs[i].cell.unit);
        cr_assert_lt(size + character.size + 1, sizeof drawn);
        if (i > 0 && glyphs[i].y > glyphs[i - 1].y + 20) drawn[size++] = '|';
        memcpy(drawn + size, character.data, character.size);
        size += character.size;
    }
    drawn[size] = '\0';
    return drawn;
}
