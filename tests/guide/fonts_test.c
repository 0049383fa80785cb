/* Which of the title's fonts and the system's draws a character. fontconfig sees only these. */
#include "io/digest.h"
#include "tests/guide/player.h"
#include "tests/guide/typesetting.h"
#include "tests/replay/tool.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <stdio.h>
#include <stdlib.h>
#include <unicode/utf8.h>

#define JAPANESE FONT_FOLDER "/vlgothic/VL-Gothic-Regular.ttf"
#define CHINESE FONT_FOLDER "/wqy/wqy-microhei.ttc"
#define EMOJI FONT_FOLDER "/noto/NotoColorEmoji.ttf"
#define NO_FONTS ((const char *const[]){NULL})

#define AS_EMOJI "\ufe0f"
#define AS_TEXT "\ufe0e"

SANDBOXED_SUITE(fonts);

static void install(const char *const *fonts)
{
    write_text("fonts.conf", "<fontconfig><dir prefix='cwd'>installed</dir>"
                             "<cachedir>~/cache</cachedir><alias><family>sans-serif</family>"
                             "<prefer><family>VL Gothic</family></prefer></alias></fontconfig>");
    playlog_error error;
    struct path path;
    for (size_t i = 0; fonts[i]; i++) {
        struct buffer font = {0};
        assert_ok(file_read(fonts[i], SIZE_MAX, &font, &error));
        assert_ok(path_format(&path, &error, "installed/%zu.ttf", i));
        write_file(path.text, buffer_span(&font));
        buffer_free(&font);
    }
    assert_ok(path_resolve("fonts.conf", &path, &error));
    setenv("FONTCONFIG_FILE", path.text, 1);
}

/* Draws a text, and returns the name of the font of its first glyph. */
static const char *font_of(const char *text)
{
    set_text(text, 1000);
    struct glyph_id glyph = typesetter.glyphs.items[0].id;
    if (glyph.number == 0) return "none";
    cr_assert_gt(canvas.vertices.count, 0);
    return typesetter.shaper.fonts.all[glyph.font].face->family_name;
}

static void expect_forms_of_each_language(const char *const *title_fonts)
{
    typesetting_open("ja-JP", title_fonts);
    assert_text(font_of("直"), "VL Gothic");
    assert_text(font_of("这"), "WenQuanYi Micro Hei");
    typesetting_close();
    typesetting_open("zh-Hans", title_fonts);
    assert_text(font_of("直"), "WenQuanYi Micro Hei");
    assert_text(font_of("直す"), "VL Gothic");
    assert_text(font_of("a"), "Inter");
    typesetting_close();
}

Test(fonts, the_systems_are_chosen_by_language)
{
    install((const char *const[]){JAPANESE, CHINESE, NULL});
    expect_forms_of_each_language(NO_FONTS);
}

Test(fonts, the_titles_are_chosen_by_language)
{
    install(NO_FONTS);
    expect_forms_of_each_language((const char *const[]){JAPANESE, CHINESE, NULL});
}

Test(fonts, the_titles_come_before_the_systems_and_what_none_has_is_a_box)
{
    install((const char *const[]){CHINESE, NULL});
    typesetting_open("zh-CN", (const char *const[]){JAPANESE, NULL});
    assert_text(font_of("直"), "VL Gothic");
    assert_text(font_of("这"), "WenQuanYi Micro Hei");
    assert_text(font_of("ก"), "none");
    assert_text(font_of("直\u0e31"), "VL Gothic");
    typesetting_close();
}

/* Returns how much ink a character takes, and gives its glyph. */
static uint32_t ink_of(const char *text, bool is_bold, struct glyph_id *glyph)
{
    typesetter_forget(&typesetter);
    text_draw(&typesetter, &canvas, span_of(text), (struct box){0, 0, 100, 100},
              (struct text_style){.size = 40, .is_bold = is_bold});
    *glyph = typesetter.glyphs.items[0].id;
    struct bitmap bitmap = atlas_bitmap(&canvas.atlas, &typesetter.glyphs.items[0].sprite);
    uint32_t ink = 0;
    for (uint32_t i = 0; i < bitmap.width * bitmap.height; i++)
        ink += bitmap_row(bitmap, i / bitmap.width)[i % bitmap.width].a;
    return ink;
}

Test(fonts, bold_text_takes_a_bold_font_or_else_is_thickened)
{
    const char *const fonts[] = {DEJAVU, FONT_FOLDER "/dejavu/DejaVuSans-Bold.ttf", JAPANESE, NULL};
    typesetting_open("en", fonts);
    struct glyph_id plain;
    struct glyph_id bold;
    const char *const texts[] = {"a", "\u05d0", "海"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        uint32_t plain_ink = ink_of(texts[i], false, &plain);
        cr_expect_gt(ink_of(texts[i], true, &bold), plain_ink + plain_ink / 10);
        cr_expect_eq(bold.is_thickened, i == 2);
        cr_expect_eq(bold.font, plain.font + !bold.is_thickened);
    }
    typesetting_close();
}

Test(fonts, an_emoji_is_one_glyph_in_its_own_colours_and_of_the_texts_size)
{
    install((const char *const[]){DEJAVU, EMOJI, NULL});
    typesetting_open("en", NO_FONTS);
    const char *const emoji[] = {"😀",        "🇳🇴",         "👩\u200d🚀",
                                 "👍🏽", "♥" AS_EMOJI, "1" AS_EMOJI "\u20e3"};
    for (size_t i = 0; i < COUNT_OF(emoji); i++) {
        assert_text(font_of(emoji[i]), "Noto Color Emoji");
        cr_expect_eq(canvas.vertices.count, 4, "%s", emoji[i]);
    }
    assert_text(font_of("♥"), "Inter");
    assert_text(font_of("😀" AS_TEXT), "DejaVu Sans");

    set_text("🟥", 1000);
    struct sprite sprite = typesetter.glyphs.items[0].sprite;
    struct pixel middle = bitmap_row(atlas_bitmap(&canvas.atlas, &sprite), 12)[12];
    cr_expect(sprite.width >= 20 && sprite.width <= 26);
    cr_expect(middle.r > 200 && middle.b < 100 && middle.a == 255);
    cr_expect_arr_eq(canvas.vertices.items[0].color, "\xff\xff\xff\xff", 4);
    typesetting_close();
}

Test(fonts, japanese_lines_neither_start_with_a_closing_mark_nor_end_with_an_opening_one)
{
    install(NO_FONTS);
    typesetting_open("ja", (const char *const[]){JAPANESE, NULL});
    assert_text(as_drawn("灯台を守る。", 101), "灯台を守|る。");
    assert_text(as_drawn("灯台を守「海」", 101), "灯台を守|「海」");
    assert_text(as_drawn("あのスカイダイビング", 101), "あのスカイ|ダイビング");
    typesetting_close();
}

static struct hex picture_in(const char *language)
{
    struct game game = {0};
    playlog_options options = game_options(&game);
    options.language = language;
    game_open_with(&game, options);
    assert_ok(playlog_guide_set_switches(game.client, PLAYLOG_REDUCED_MOTION));
    begin_box(&game, "Stay", NULL, NULL);
    const playlog_image *image = NULL;
    assert_ok(playlog_guide_draw_image(game.client, 400, 300, &image));
    struct digest digest = digest_of((struct span){(const char *)image->pixels, 400 * 300 * 4});
    game_close(&game);
    return digest_hex(&digest);
}

Test(fonts, the_guide_is_in_english_where_no_font_has_its_translations_script)
{
    install((const char *const[]){JAPANESE, NULL});
    struct hex english = picture_in("en");
    struct hex japanese = picture_in("ja");
    struct hex chinese = picture_in("zh-CN");
    cr_expect_str_neq(japanese.text, english.text);
    cr_expect_str_eq(chinese.text, english.text);
}

/* Another player can send any of them. */
Test(fonts, each_code_point_of_the_first_two_planes_can_be_shaped)
{
    install(NO_FONTS);
    typesetting_open("en", NO_FONTS);
    for (uint32_t block = 0; block < 0x20000; block += 256) {
        uint8_t text[4 * 256];
        size_t size = 0;
        if (U_IS_SURROGATE(block)) continue;
        for (uint32_t point = block; point < block + 256; point++)
            U8_APPEND_UNSAFE(text, size, point);
        struct shaper *shaper = &typesetter.shaper;
        cr_assert(shaper_take(shaper, (struct span){(char *)text, size},
                              (struct face_choice){.size = 20}));
        cr_assert_eq(shaper->units.count, block <= UINT16_MAX ? 256 : 512);
        cr_assert_geq(shaper_shape_line(shaper, 0, shaper->units.count), 0);
    }
    typesetting_close();
}

Test(fonts, check_names_the_characters_that_the_titles_fonts_lack)
{
    install((const char *const[]){DEJAVU, NULL});
    game_write(GAME_CATALOG, "[{'key': 'a', 'score': 1, 'name': 'Zoë 海\\n海', 'translations':"
                             " {'he': {'name': '\u05d0'}, 'de': {'name': 'Größe'}}}]");
    game_write(GAME_BOARDS, "[{'key': 'lap', 'title': '👍🏽'}]");
    expect_json(tool_json("check", "title"), "missingCharacters",
                "[{'language':'default','characters':['海','👍🏽']},"
                "{'language':'he','characters':['\u05d0']}]");

    cr_assert_eq(rename("installed/0.ttf", "title/hebrew.ttf"), 0);
    game_write("title/GamerServices/Guide.json",
               "{'fonts': ['hebrew.ttf'], 'translations': {'ja': {'title': '灯'}}}");
    const char *report = tool_output("check", "title");
    assert_contains(report, "  default: 海 👍🏽\n  ja: 灯 ");
    assert_contains(report, "more, which --json lists");
    cr_expect_null(strstr(report, "  he:"));
}
