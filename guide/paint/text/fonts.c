#include "guide/paint/text/fonts.h"

#include <ft2build.h>
#include FT_FREETYPE_H

/* The build makes these of Inter's files. */
extern const unsigned char inter_regular[];
extern const unsigned char inter_semibold[];
extern const size_t inter_regular_size;
extern const size_t inter_semibold_size;

enum {
    GLYPH_SIZES_MAX = 4 /* No glyph is taller or wider than so many times the font's size. */
};

bool fonts_add(struct fonts *fonts, struct span file)
{
    struct font *font = &fonts->all[fonts->count];
    if (fonts->count == FONTS_MAX || FT_New_Memory_Face(fonts->library, (const FT_Byte *)file.data,
                                                        (FT_Long)file.size, 0, &font->outlines))
        return false;
    if (!FT_IS_SCALABLE(font->outlines) || !FT_IS_SFNT(font->outlines)) {
        FT_Done_Face(font->outlines);
        return false;
    }
    hb_blob_t *blob =
        hb_blob_create(file.data, (unsigned)file.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    font->shaper = hb_font_create(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    fonts->count++;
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
    for (uint32_t i = 0; i < fonts->count; i++)
        hb_font_destroy(fonts->all[i].shaper);
    if (fonts->library) FT_Done_FreeType(fonts->library);
}

static bool has_point(const struct font *font, uint32_t point)
{
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font->shaper, point, &glyph);
}

uint32_t fonts_choose(const struct fonts *fonts, uint32_t preferred, uint32_t point)
{
    if (has_point(&fonts->all[preferred], point)) return preferred;
    for (uint32_t i = FONT_FIRST_FALLBACK; i < fonts->count; i++) {
        if (has_point(&fonts->all[i], point)) return i;
    }
    return preferred;
}

/* Renders a glyph, or returns NULL if it cannot be drawn. */
static FT_GlyphSlot render(FT_Face face, struct glyph_id glyph, uint32_t size)
{
    FT_Vector shift = {glyph.subpixel * 64 / SUBPIXELS, 0};
    FT_Set_Transform(face, NULL, &shift);
    if (FT_Set_Pixel_Sizes(face, 0, size) ||
        FT_Load_Glyph(face, glyph.number,
                      FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP))
        return NULL;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    bool is_usable = bitmap->pixel_mode == FT_PIXEL_MODE_GRAY && bitmap->pitch >= 0 &&
                     bitmap->width <= GLYPH_SIZES_MAX * size &&
                     bitmap->rows <= GLYPH_SIZES_MAX * size;
    return is_usable ? face->glyph : NULL;
}

struct sprite fonts_glyph(struct fonts *fonts, struct atlas *atlas, struct glyph_id glyph,
                          uint32_t size)
{
    uint64_t id = (uint64_t)glyph.font << 24 | (uint64_t)glyph.subpixel << 16 | glyph.number;
    uint64_t key = sprite_key(SPRITE_GLYPH, size, id);
    const struct sprite *known = atlas_find(atlas, key);
    if (known) return *known;

    FT_GlyphSlot slot = render(fonts->all[glyph.font].outlines, glyph, size);
    struct sprite *sprite =
        atlas_add(atlas, key, slot ? slot->bitmap.width : 0, slot ? slot->bitmap.rows : 0);
    if (!sprite || !slot) return (struct sprite){0};
    sprite->left = (int16_t)slot->bitmap_left;
    sprite->top = (int16_t)-slot->bitmap_top;
    struct bitmap place = atlas_bitmap(atlas, sprite);
    for (uint32_t y = 0; y < place.height; y++) {
        for (uint32_t x = 0; x < place.width; x++)
            bitmap_row(place, y)[x].a = slot->bitmap.buffer[y * (size_t)slot->bitmap.pitch + x];
    }
    return *sprite;
}
