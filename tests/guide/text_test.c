/* The order of glyphs, and where lines end. */
#include "tests/engine/game.h"
#include "tests/guide/typesetting.h"

#include <hb.h>

/* These are escaped, so that no editor reorders them. */
#define MEEM "\u0645"
#define NOON "\u0646"
#define ALEF "\u05d0"
#define BET "\u05d1"
#define ARABIC_123 "\u0661\u0662\u0663"
#define WIDE 1000.0F

static void open_with_dejavu(void)
{
    typesetting_open("en", (const char *const[]){DEJAVU, NULL});
}

TestSuite(text, .init = open_with_dejavu, .fini = typesetting_close, .timeout = TIMEOUT_SECONDS);

Test(text, numbers_keep_their_order_and_their_place_in_text_from_the_right)
{
    assert_text(as_drawn(ARABIC_123, WIDE), ARABIC_123);
    assert_text(as_drawn(MEEM NOON " " ARABIC_123, WIDE), ARABIC_123 " " NOON MEEM);
    assert_text(as_drawn("3 " MEEM NOON " 12", WIDE), "12 " NOON MEEM " 3");
    assert_text(as_drawn(ALEF BET " 1:21.5", WIDE), "1:21.5 " BET ALEF);
    assert_text(as_drawn("-5", WIDE), "-5");
}

Test(text, words_of_the_other_direction_are_set_in_as_a_whole)
{
    assert_text(as_drawn("go " ALEF " " BET " on!", WIDE), "go " BET " " ALEF " on!");
    assert_text(as_drawn(ALEF " go on " BET "!", WIDE), "!" BET " go on " ALEF);
}

Test(text, a_letter_that_the_built_in_font_lacks_comes_from_the_titles)
{
    set_text(ALEF " 12", WIDE);
    const struct placed_glyph *glyphs = typesetter.glyphs.items;
    hb_codepoint_t alef = 0;
    hb_font_get_nominal_glyph(typesetter.shaper.fonts.all[FONT_FIRST_FALLBACK].shaper, 0x5d0,
                              &alef);
    cr_assert_eq(typesetter.glyphs.count, 4);
    cr_expect(glyphs[0].id.font == FONT_REGULAR && glyphs[3].id.font == FONT_FIRST_FALLBACK);
    cr_expect(alef != 0 && glyphs[3].id.number == alef);
    cr_expect(!typesetter.shaper.fonts.has_opened_system);
}

Test(text, lines_end_between_words_and_a_last_one_in_an_ellipsis)
{
    struct box word = set_text("harbour", WIDE);
    struct box narrow = {0, 0, 1.6F * word.width, 0};
    struct box wrapped = set_text("harbour harbour\n\nharbour", narrow.width);
    cr_expect(wrapped.width == word.width && wrapped.height == 4 * word.height);
    struct box cut = text_measure(&typesetter, &canvas, span_of("harbour harbour"), narrow,
                                  (struct text_style){.size = 20});
    cr_expect(cut.width <= narrow.width && cut.height == word.height);
    assert_text(as_drawn("on harbour !", word.width + 36), "on|harbour !");
    assert_text(as_drawn("harbour -12345", narrow.width), "harbour|-12345");
}

Test(text, lines_from_the_right_are_filled_in_reading_order_and_start_at_the_right)
{
    float width = set_text(ALEF ALEF ALEF " 1", WIDE).width;
    assert_text(as_drawn(ALEF ALEF ALEF " 1 " BET, width + 2), "1 " ALEF ALEF ALEF "|" BET);
    cr_expect_gt(canvas.vertices.items[canvas.vertices.count - 1].x, width - 4);
}

static struct text_part part_of(const char *text, size_t start, size_t end)
{
    return text_find_part(&typesetter, &canvas, span_of(text), (struct box){0, 0, WIDE, 0},
                          (struct text_style){.size = 20}, start, end);
}

Test(text, a_caret_stands_after_its_letter_in_that_letters_direction)
{
    const char *text = "a" ALEF BET;
    struct text_part latin = part_of(text, 0, 1);
    struct text_part alef = part_of(text, 1, 3);
    struct text_part bet = part_of(text, 3, 5);
    cr_expect(part_of(text, 0, 0).caret == 0 && latin.caret == latin.right);
    cr_expect(latin.right == bet.left && bet.right == alef.left && alef.left < alef.right);
    cr_expect(alef.caret == alef.left && bet.caret == bet.left);
    cr_expect_eq(part_of("", 0, 0).caret, 0);
}
