/* Puts the shapes of an avatar together, in its colours. */
#include "guide/paint/avatar/avatar.h"

#include "guide/paint/avatar/art.h"
#include "guide/paint/figure.h"

enum {
    BAND_ROWS = 128 /* A picture is drawn in bands, so that a large one needs little memory. */
};

#define HAIR_SHADOW_DROP 2.0F

static color color_of(const struct avatar *avatar, enum avatar_trait trait)
{
    return avatar_get(avatar, trait) << 8 | 0xff;
}

static color color_from(struct pixel it)
{
    return (color)it.r << 24 | (color)it.g << 16 | (color)it.b << 8 | it.a;
}

/* Returns a colour as it looks through a filter. */
static color shaded(color tint, color filter)
{
    struct pixel a = pixel_of(tint);
    struct pixel b = pixel_of(filter);
    return color_from(
        (struct pixel){share_of(a.r, b.r), share_of(a.g, b.g), share_of(a.b, b.b), a.a});
}

/* Returns a colour under a translucent one. */
static color glazed(color tint, color glaze)
{
    return color_from(pixel_over(pixel_of(glaze), pixel_of(tint)));
}

static color trim_for(color tint)
{
    struct pixel it = pixel_of(tint);
    bool is_pale = 3 * it.r + 6 * it.g + it.b > 1950;
    return is_pale ? 0x3b4a7cff : 0xfff6e8ff;
}

static void fill_palette(const struct avatar *avatar, color palette[INK_COUNT])
{
    const color cool = 0xcdc6dcff;
    color skin = color_of(avatar, TRAIT_SKIN_COLOR);
    color hair = color_of(avatar, TRAIT_HAIR_COLOR);
    color cloth = color_of(avatar, TRAIT_CLOTHES_COLOR);
    color hat = color_of(avatar, TRAIT_HEADWEAR_COLOR);
    color rim = color_of(avatar, TRAIT_GLASSES_COLOR);
    const color inks[INK_COUNT] = {
        [BACKDROP] = color_of(avatar, TRAIT_BACKDROP_COLOR),
        [GLOW] = 0xffffff48,
        [SKIN] = skin,
        [SKIN_SHADE] = shaded(skin, 0xecd3cdff),
        [SKIN_LINE] = shaded(skin, 0xcfa39cff),
        [BLUSH] = 0xff4f5e48,
        [LIPS] = glazed(shaded(skin, 0xf2788cff), 0xc0304c50),
        [HAIR] = hair,
        [HAIR_SHADE] = shaded(hair, 0xcfbcc6ff),
        [HAIR_LIGHT] = glazed(hair, 0xfff0e636),
        [EYEBROW] = shaded(hair, 0xb8a4a8ff),
        [STUBBLE] = with_alpha(shaded(hair, cool), 0x58),
        [IRIS] = color_of(avatar, TRAIT_EYE_COLOR),
        [CLOTH] = cloth,
        [CLOTH_SHADE] = shaded(cloth, cool),
        [CLOTH_TRIM] = trim_for(cloth),
        [HAT] = hat,
        [HAT_SHADE] = shaded(hat, cool),
        [HAT_TRIM] = trim_for(hat),
        [RIM] = rim,
        [TINT] = with_alpha(rim, 0x88),
        [DARK] = 0x241a26ff,
        [LIGHT] = 0xfffdf9ff,
        [GLINT] = 0xffffff50,
        [SHADOW] = 0x3a142e2c,
        [MOUTH] = 0x4a1726ff,
        [TONGUE] = 0xf4707fff,
        [GOLD] = 0xffcf4dff,
        [LEAF] = 0x3aa86bff,
        [PLASTER] = 0xfbe7c6ff,
    };
    memcpy(palette, inks, sizeof inks);
}

static void draw_hair_shadow(struct painter *painter, const struct layer *face,
                             const struct layer *hair)
{
    if (!hair) return;
    struct layer shadow = *hair;
    shadow.ink = SKIN_SHADE;
    shadow.drop = HAIR_SHADOW_DROP;
    painter_draw(painter, face, LAYERS(shadow));
}

static void draw_gamer(struct painter *painter, const struct avatar *avatar)
{
    const struct layer *face = &faces[avatar_get(avatar, TRAIT_FACE)];
    const struct headwear *headwear = &headwear_art[avatar_get(avatar, TRAIT_HEADWEAR)];
    const struct two_sided *beard = &facial_hair_art[avatar_get(avatar, TRAIT_FACIAL_HAIR)];
    const struct two_sided *hair =
        &hair_art[headwear->covers_ears ? HAIR_NONE : avatar_get(avatar, TRAIT_HAIR)];
    /* A beard stands out a little, which also keeps the skin from showing around its edge. */
    struct layer jaw = *face;
    jaw.width = 1.2F;

    painter_draw(painter, headwear->hair_room, hair->behind);
    painter_draw(painter, NULL, neck_art);
    painter_draw(painter, NULL, clothes_art[avatar_get(avatar, TRAIT_CLOTHES)]);
    painter_draw(painter, NULL, headwear->art.behind);
    painter_draw(painter, NULL, headwear->covers_ears ? NULL : ear_art);
    painter_draw(painter, NULL, LAYERS(*face));
    draw_hair_shadow(painter, face, hair->in_front);
    painter_draw(painter, NULL, extra_art[avatar_get(avatar, TRAIT_EXTRA)]);
    painter_draw(painter, &jaw, beard->behind);
    painter_draw(painter, NULL, mouth_art[avatar_get(avatar, TRAIT_MOUTH)]);
    painter_draw(painter, NULL, beard->in_front);
    painter_draw(painter, NULL, nose_art[avatar_get(avatar, TRAIT_NOSE)]);
    painter_draw(painter, NULL, eye_art[avatar_get(avatar, TRAIT_EYES)]);
    painter_draw(painter, NULL, eyebrow_art[avatar_get(avatar, TRAIT_EYEBROWS)]);
    painter_draw(painter, headwear->hair_room, hair->in_front);
    painter_draw(painter, NULL, glasses_art[avatar_get(avatar, TRAIT_GLASSES)]);
    painter_draw(painter, NULL, headwear->art.in_front);
}

static void fill_bitmap(struct bitmap bitmap, color tint)
{
    for (uint32_t x = 0; x < bitmap.width; x++)
        bitmap.pixels[x] = pixel_of(tint);
    for (uint32_t y = 1; y < bitmap.height; y++)
        memcpy(bitmap_row(bitmap, y), bitmap.pixels, bitmap.width * sizeof(struct pixel));
}

static bool draw_in_bands(struct bitmap bitmap, const struct avatar *avatar,
                          struct avatar_view view, bool has_backdrop)
{
    color palette[INK_COUNT];
    fill_palette(avatar, palette);
    fill_bitmap(bitmap, has_backdrop ? palette[BACKDROP] : 0);
    struct painter painter;
    bool is_open = painter_open(&painter, bitmap.width, BAND_ROWS);
    painter.palette = palette;
    painter.scale = (float)bitmap.width / (float)view.side;
    painter.origin_x = (float)bitmap.width / 2;
    for (uint32_t top = 0; is_open && top < bitmap.height; top += BAND_ROWS) {
        uint32_t rows = bitmap.height - top < BAND_ROWS ? bitmap.height - top : BAND_ROWS;
        painter.bitmap =
            (struct bitmap){bitmap_row(bitmap, top), bitmap.width, rows, bitmap.stride};
        painter.origin_y = painter.origin_x - (float)view.y * painter.scale - (float)top;
        if (has_backdrop)
            painter_draw(&painter, NULL, backdrop_art[avatar_get(avatar, TRAIT_BACKDROP)]);
        draw_gamer(&painter, avatar);
    }
    painter_close(&painter);
    return is_open;
}

bool avatar_draw(struct bitmap bitmap, const struct avatar *avatar, struct avatar_view view,
                 playlog_avatar_frame frame)
{
    bool has_backdrop = frame != PLAYLOG_AVATAR_CUT_OUT;
    if (avatar->origin == AVATAR_PORTRAIT) {
        fill_bitmap(bitmap, 0);
        portrait_draw(bitmap, avatar_portrait(avatar), has_backdrop);
    } else if (!draw_in_bands(bitmap, avatar, view, has_backdrop)) {
        return false;
    }
    float radius = frame == PLAYLOG_AVATAR_CIRCLE ? 50 : 28;
    if (frame == PLAYLOG_AVATAR_ROUNDED || frame == PLAYLOG_AVATAR_CIRCLE)
        figure_draw(bitmap, FIGURE(BOX(INK_KEEP, 0, 0, 100, 100, radius)), NULL);
    return true;
}
