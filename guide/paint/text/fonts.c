#include "guide/paint/text/fonts.h"

#include "guide/screens/characters.h"
#include "io/system/fonts.h"
#include "io/system/handle.h"

#include <ft2build.h>
#include FT_COLOR_H
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include <hb-ot.h>

/* The build makes these of Inter's files. */
extern const unsigned char inter_regular[];
extern const unsigned char inter_semibold[];
extern const size_t inter_regular_size;
extern const size_t inter_semibold_size;

#define AS_TEXT "\xef\xb8\x8e"  /* U+FE0E */
#define AS_EMOJI "\xef\xb8\x8f" /* U+FE0F */

enum {
    NO_FONT = FONTS_MAX,
    SEMIBOLD_WEIGHT = 600,
};

static bool load_font(FT_Library library, struct span file, uint32_t index, struct font *font)
{
    FT_Face face = NULL;
    if (FT_New_Memory_Face(library, (const FT_Byte *)file.data, (FT_Long)file.size, (FT_Long)index,
                           &face))
        return false;
    if (!FT_IS_SFNT(face) || !(FT_IS_SCALABLE(face) || FT_HAS_COLOR(face))) {
        FT_Done_Face(face);
        return false;
    }
    hb_blob_t *blob =
        hb_blob_create(file.data, (unsigned)file.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, index);
    const TT_OS2 *metrics = FT_Get_Sfnt_Table(face, FT_SFNT_OS2);
    font->face = face;
    font->is_bold = (face->style_flags & FT_STYLE_FLAG_BOLD) ||
                    (metrics && metrics->usWeightClass >= SEMIBOLD_WEIGHT);
    font->code_pages = metrics ? (uint32_t)metrics->ulCodePageRange1 : 0;
    font->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    return true;
}

bool fonts_add(struct fonts *fonts, struct span file)
{
    if (fonts->count == FONTS_MAX || !load_font(fonts->library, file, 0, &fonts->all[fonts->count]))
        return false;
    fonts->own_count = ++fonts->count;
    return true;
}

bool fonts_open(struct fonts *fonts)
{
    *fonts = (struct fonts){0};
    return FT_Init_FreeType(&fonts->library) == 0 &&
           fonts_add(fonts, (struct span){(const char *)inter_regular, inter_regular_size}) &&
           fonts_add(fonts, (struct span){(const char *)inter_semibold, inter_semibold_size});
}

void fonts_close(struct fonts *fonts)
{
    if (fonts->library) FT_Done_FreeType(fonts->library);
    for (struct font *font = fonts->all; font < fonts->all + fonts->count; font++) {
        hb_font_destroy(font->shaper);
        if (font->mapping) handle_unmap(font->mapping, font->mapping_size);
    }
    system_fonts_close(fonts->system);
    names_free(&fonts->system_files);
}

/* A glyph's number is its font's, so nothing is kept for it. */
void fonts_forget_glyphs(struct fonts *fonts)
{
    (void)fonts;
}

struct font_language font_language_of(struct span tag)
{
    /* The bits are those of the code pages in a font's table OS/2. */
    static const struct {
        const char *system_name;
        hb_tag_t opentype_tag;
        uint32_t code_pages;
    } han_languages[] = {
        {"ja", HB_TAG('J', 'A', 'N', ' '), 1U << 17},
        {"zh-cn", HB_TAG('Z', 'H', 'S', ' '), 1U << 18},
        {"ko", HB_TAG('K', 'O', 'R', ' '), 1U << 19 | 1U << 21},
        {"zh-tw", HB_TAG('Z', 'H', 'T', ' '), 1U << 20},
        {"zh-hk", HB_TAG('Z', 'H', 'H', ' '), 1U << 20},
        {"zh-hk", HB_TAG('Z', 'H', 'T', 'M'), 1U << 20},
    };
    struct font_language language = {hb_language_from_string(tag.data, (int)tag.size), "en", 0};
    if (!language.tag) return language;
    language.system_name = hb_language_to_string(language.tag);
    hb_tag_t opentype_tag = HB_TAG_NONE;
    unsigned count = 1;
    hb_ot_tags_from_script_and_language(HB_SCRIPT_HAN, language.tag, NULL, NULL, &count,
                                        &opentype_tag);
    for (size_t i = 0; i < COUNT_OF(han_languages); i++) {
        if (han_languages[i].opentype_tag != opentype_tag) continue;
        language.system_name = han_languages[i].system_name;
        language.code_pages = han_languages[i].code_pages;
    }
    return language;
}

static hb_unicode_general_category_t category_of(uint32_t point)
{
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), point);
}

/* Controls, joiners and variation selectors need no glyph. */
static bool is_invisible(uint32_t point)
{
    hb_unicode_general_category_t category = category_of(point);
    return category == HB_UNICODE_GENERAL_CATEGORY_CONTROL ||
           category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || (point >= 0xfe00 && point <= 0xfe0f) ||
           (point >= 0xe0100 && point <= 0xe01ef);
}

/* FreeType draws colour from bitmaps and from plain layers. A glyph that has only gradients or SVG
 * would be blank. */
static bool can_draw(FT_Face face, hb_codepoint_t glyph)
{
    if (!FT_HAS_COLOR(face) || !FT_IS_SCALABLE(face)) return true;
    FT_LayerIterator layers = {0};
    FT_UInt layer = 0;
    FT_UInt ink = 0;
    return FT_Get_Color_Glyph_Layer(face, glyph, &layer, &ink, &layers) ||
           (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) == 0 && face->glyph->outline.n_points > 0);
}

static bool has_character(const struct font *font, struct span character)
{
    if (!font->face) return false;
    for (size_t at = 0; at < character.size;) {
        uint32_t point = code_point_next(character, &at);
        hb_codepoint_t glyph = 0;
        bool has_glyph =
            hb_font_get_nominal_glyph(font->shaper, point, &glyph) && can_draw(font->face, glyph);
        if (!has_glyph && !is_invisible(point)) return false;
    }
    return true;
}

bool fonts_have_own(const struct fonts *fonts, struct span character)
{
    for (uint32_t i = 0; i < fonts->own_count; i++) {
        if (has_character(&fonts->all[i], character)) return true;
    }
    return false;
}

struct font_request {
    struct span character;
    const struct font_language *language;
    bool is_bold;
};

/* The right language counts most, then the right weight, and then the title's order. */
static uint32_t find_in_title(const struct fonts *fonts, struct font_request request,
                              bool is_colored)
{
    uint32_t best = NO_FONT;
    int best_score = -1;
    for (uint32_t i = FONT_FIRST_FALLBACK; i < fonts->own_count; i++) {
        const struct font *font = &fonts->all[i];
        bool suits_language = font->code_pages & request.language->code_pages;
        int score = 2 * suits_language + (font->is_bold == request.is_bold);
        if (score <= best_score || (bool)FT_HAS_COLOR(font->face) != is_colored ||
            !has_character(font, request.character))
            continue;
        best = i;
        best_score = score;
    }
    return best;
}

/* A font can have tens of megabytes, of which a screen needs a few pages. */
static void map_font(FT_Library library, const struct font_file *file, struct font *font)
{
    file_handle handle = NO_FILE_HANDLE;
    if (handle_open(file->path.text, OPEN_TO_READ, &handle) != 0) return;
    struct file_status status;
    if (handle_status(handle, &status) == 0 && status.size <= INT32_MAX &&
        handle_map_to_read(handle, (size_t)status.size, &font->mapping) == 0) {
        font->mapping_size = (size_t)status.size;
        load_font(library, (struct span){font->mapping, font->mapping_size}, file->index, font);
        /* The system has chosen the weight of a variable font, so that is never thickened. */
        if (font->face && FT_IS_NAMED_INSTANCE(font->face)) font->is_bold = true;
    }
    handle_close(handle);
}

static uint32_t open_system_font(struct fonts *fonts, const struct font_file *file)
{
    struct buffer key = {0};
    put_bytes(&key, &file->index, sizeof file->index);
    put_bytes(&key, file->path.text, strlen(file->path.text));
    uint32_t number = key.failed ? 0 : names_find(&fonts->system_files, buffer_span(&key));
    if (number == 0 && !key.failed && fonts->count < FONTS_MAX) {
        number = names_add(&fonts->system_files, buffer_span(&key));
        if (number > 0) map_font(fonts->library, file, &fonts->all[fonts->count++]);
    }
    buffer_free(&key);
    return number > 0 ? fonts->own_count + number - 1 : NO_FONT;
}

static uint32_t find_in_system(struct fonts *fonts, struct font_request request, bool is_colored)
{
    if (!fonts->has_opened_system) fonts->system = system_fonts_open();
    fonts->has_opened_system = true;
    for (size_t at = 0; fonts->system && at < request.character.size;) {
        struct font_query query = {code_point_next(request.character, &at),
                                   request.language->system_name, request.is_bold, is_colored};
        struct font_file file;
        if (is_invisible(query.point) || !system_fonts_find(fonts->system, query, &file)) continue;
        uint32_t font = open_system_font(fonts, &file);
        if (font != NO_FONT && has_character(&fonts->all[font], request.character)) return font;
    }
    return NO_FONT;
}

static bool has_selector(struct span character, const char *selector)
{
    return character.size > strlen(selector) && span_find(character, span_of(selector)) != SIZE_MAX;
}

static uint32_t find_font(struct fonts *fonts, struct font_request request)
{
    uint32_t font = NO_FONT;
    if (has_selector(request.character, AS_EMOJI)) {
        font = find_in_title(fonts, request, true);
        if (font == NO_FONT) font = find_in_system(fonts, request, true);
        if (font != NO_FONT) return font;
    }
    uint32_t built_in = request.is_bold ? FONT_BOLD : FONT_REGULAR;
    if (has_character(&fonts->all[built_in], request.character)) return built_in;

    uint32_t point = code_point_next(request.character, &(size_t){0});
    bool prefers_color = category_of(point) == HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL &&
                         !has_selector(request.character, AS_TEXT);
    font = find_in_title(fonts, request, prefers_color);
    if (font == NO_FONT) font = find_in_title(fonts, request, !prefers_color);
    if (font == NO_FONT) font = find_in_system(fonts, request, prefers_color);
    if (font == NO_FONT) font = find_in_system(fonts, request, !prefers_color);
    return font;
}

bool fonts_have_any(struct fonts *fonts, struct span character,
                    const struct font_language *language)
{
    return find_font(fonts, (struct font_request){character, language, false}) != NO_FONT;
}

uint32_t fonts_choose(struct fonts *fonts, struct span character,
                      const struct font_language *language, bool is_bold)
{
    uint32_t font = find_font(fonts, (struct font_request){character, language, is_bold});
    if (font != NO_FONT) return font;

    /* A letter can still be read if its marks are missing. */
    struct span letter = {character.data, 0};
    code_point_next(character, &letter.size);
    if (letter.size < character.size) return fonts_choose(fonts, letter, language, is_bold);
    return is_bold ? FONT_BOLD : FONT_REGULAR;
}
