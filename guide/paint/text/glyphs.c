#include "guide/paint/text/glyphs.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <math.h>
#include <stdlib.h>

enum {
    GLYPH_SIZES_MAX = 4 /* No glyph is taller or wider than so many times the font's size. */
};

/* A font of bitmaps has them in a few sizes. The largest scales down best. */
static FT_Error select_largest_size(FT_Face face)
{
    FT_Int largest = 0;
    for (FT_Int i = 1; i < face->num_fixed_sizes; i++) {
        if (face->available_sizes[i].y_ppem > face->available_sizes[largest].y_ppem) largest = i;
    }
    return FT_Select_Size(face, largest);
}

/* Renders a glyph into the face's slot, and returns whether there is something to draw. */
static bool render(FT_Face face, struct glyph_id glyph, uint32_t size)
{
    FT_Vector shift = {glyph.subpixel * 64 / SUBPIXELS, 0};
    FT_Set_Transform(face, NULL, &shift);
    bool has_outlines = FT_IS_SCALABLE(face);
    FT_Int32 flags = FT_LOAD_TARGET_LIGHT | FT_LOAD_COLOR;
    if (has_outlines) flags |= FT_LOAD_NO_BITMAP;
    if ((has_outlines ? FT_Set_Pixel_Sizes(face, 0, size) : select_largest_size(face)) ||
        FT_Load_Glyph(face, glyph.number, flags))
        return false;
    if (glyph.is_thickened) /* by a 32nd of its size across, and half of that down */
        FT_Outline_EmboldenXY(&face->glyph->outline, 2 * (FT_Pos)size, (FT_Pos)size);
    if (FT_Render_Glyph(face->glyph, FT_RENDER_MODE_LIGHT)) return false;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    uint32_t side_max = GLYPH_SIZES_MAX * (uint32_t)face->size->metrics.y_ppem;
    bool is_coverage = bitmap->pixel_mode == FT_PIXEL_MODE_GRAY && has_outlines;
    return (is_coverage || bitmap->pixel_mode == FT_PIXEL_MODE_BGRA) && bitmap->pitch > 0 &&
           bitmap->rows > 0 && bitmap->width <= side_max && bitmap->rows <= side_max;
}

static struct sprite *add_coverage(struct atlas *atlas, uint64_t key, FT_GlyphSlot slot)
{
    struct sprite *sprite = atlas_add(atlas, key, slot->bitmap.width, slot->bitmap.rows);
    if (!sprite) return NULL;
    sprite->left = (int16_t)slot->bitmap_left;
    sprite->top = (int16_t)-slot->bitmap_top;
    struct bitmap place = atlas_bitmap(atlas, sprite);
    for (uint32_t y = 0; y < place.height; y++) {
        for (uint32_t x = 0; x < place.width; x++)
            bitmap_row(place, y)[x].a = slot->bitmap.buffer[y * (size_t)slot->bitmap.pitch + x];
    }
    return sprite;
}

/* FreeType's colours are blue, green and red, each multiplied by the alpha that follows. */
static struct pixel straight_pixel(const uint8_t *bgra)
{
    uint8_t alpha = bgra[3];
    if (alpha == 0) return (struct pixel){0};
    return (struct pixel){(uint8_t)(bgra[2] * 255 / alpha), (uint8_t)(bgra[1] * 255 / alpha),
                          (uint8_t)(bgra[0] * 255 / alpha), alpha};
}

static struct sprite *add_colors(struct atlas *atlas, uint64_t key, FT_GlyphSlot slot, float scale)
{
    const FT_Bitmap *drawn = &slot->bitmap;
    struct bitmap source = {NULL, drawn->width, drawn->rows, drawn->width};
    source.pixels = calloc((size_t)source.width * source.height, sizeof *source.pixels);
    float width = scale * (float)source.width;
    float height = scale * (float)source.height;
    float side = ceilf(fmaxf(width, height));
    struct sprite *sprite =
        source.pixels ? atlas_add(atlas, key, (uint32_t)side, (uint32_t)side) : NULL;
    if (sprite) {
        for (size_t y = 0; y < source.height; y++) {
            for (size_t x = 0; x < source.width; x++)
                source.pixels[y * source.width + x] =
                    straight_pixel(drawn->buffer + y * (size_t)drawn->pitch + 4 * x);
        }
        bitmap_fit(source, atlas_bitmap(atlas, sprite));
        sprite->left = (int16_t)lrintf(scale * (float)slot->bitmap_left - (side - width) / 2);
        sprite->top = (int16_t)lrintf(-scale * (float)slot->bitmap_top - (side - height) / 2);
        sprite->is_colored = true;
    }
    free(source.pixels);
    return sprite;
}

struct sprite glyph_sprite(const struct fonts *fonts, struct atlas *atlas, struct glyph_id glyph,
                           uint32_t size)
{
    FT_Face face = fonts->all[glyph.font].face;
    if (!FT_IS_SCALABLE(face)) glyph.subpixel = 0;
    if (FT_HAS_COLOR(face)) glyph.is_thickened = false;
    uint64_t id = (uint64_t)glyph.is_thickened << 32 | (uint64_t)glyph.font << 24 |
                  (uint64_t)glyph.subpixel << 16 | glyph.number;
    uint64_t key = sprite_key(SPRITE_GLYPH, size, id);
    const struct sprite *sprite = atlas_find(atlas, key);
    if (sprite) return *sprite;

    if (!render(face, glyph, size))
        sprite = atlas_add(atlas, key, 0, 0);
    else if (face->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY)
        sprite = add_coverage(atlas, key, face->glyph);
    else
        sprite =
            add_colors(atlas, key, face->glyph, (float)size / (float)face->size->metrics.y_ppem);
    return sprite ? *sprite : (struct sprite){0};
}
