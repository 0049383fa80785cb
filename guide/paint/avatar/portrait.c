/* The parts of a portrait. Players chose them in release one, so they must stay as they are. */
#include "guide/screens/portrait.h"
#include "guide/paint/avatar/avatar.h"
#include "guide/paint/figure.h"

enum portrait_ink {
    BACK,
    GLOW,
    SKIN,
    SHADE,
    HAIR,
    SHIRT,
    DARK,
    LIGHT,
    ROSE,
    GOLD,
    INK_COUNT,
};

/* clang-format off */
static const color backdrops[PART_KINDS] = {
    0x5bb8f0ff, 0xf5a524ff, 0x5fd6b0ff, 0xff8f7aff, 0xa892f7ff, 0xf595c8ff, 0xb4d862ff, 0x8fa3c4ff};
static const color skins[PART_KINDS] = {
    0xffe0c7ff, 0xf8cba6ff, 0xebb58aff, 0xd99d6eff, 0xc08354ff, 0xa56a42ff, 0x8a5536ff, 0x74462fff};
static const color hair_colors[PART_KINDS] = {
    0x23202bff, 0x3b2219ff, 0x5f3518ff, 0xc9552bff, 0xf0d283ff, 0xe4e6eeff, 0x3558d4ff, 0xb8327fff};
static const color shirts[PART_KINDS] = {
    0x24304fff, 0xd6403fff, 0x1d7f62ff, 0xf3f1ecff, 0x6a3fc4ff, 0xe57a17ff, 0x1f66c9ff, 0x2a2a31ff};

static const struct shape *const scenery = FIGURE(
    BOX(BACK, -9, -9, 109, 109, 0), DISC(GLOW, 50, 54, 44));

static const struct shape *const body = FIGURE(
    OVAL(SHIRT, 50, 106, 39, 27), BOX(SKIN, 41, 62, 59, 88, 9), BOX(SHADE, 41, 62, 59, 81, 9),
    DISC(SKIN, 26, 53, 5.5F), DISC(SKIN, 74, 53, 5.5F), BOX(SKIN, 26, 22, 74, 76, 23));

static const struct shape *const nose = FIGURE(LINE(SHADE, 49, 57.5F, 51, 57.5F, 3.5F));

static const struct shape *const hair_behind[PART_KINDS] = {
    [1] = FIGURE(BOX(HAIR, 19, 15, 81, 76, 27), BOX(HAIR, 19, 50, 81, 76, 9)),
    [2] = FIGURE(DISC(HAIR, 50, 36, 29), DISC(HAIR, 27, 30, 12), DISC(HAIR, 73, 30, 12),
                 DISC(HAIR, 22, 45, 10), DISC(HAIR, 78, 45, 10), DISC(HAIR, 40, 17, 12),
                 DISC(HAIR, 60, 17, 12)),
    [3] = FIGURE(DISC(HAIR, 50, 14, 10)),
    [5] = FIGURE(BOX(HAIR, 20, 15, 80, 120, 28)),
    [6] = FIGURE(DISC(HAIR, 22, 26, 11), DISC(HAIR, 78, 26, 11)),
};

#define CAP_OF_HAIR ARC(HAIR, 50, 45, 22, 9, 272, 176)

static const struct shape *const hair_in_front[PART_KINDS] = {
    FIGURE(CAP_OF_HAIR, OVAL(HAIR, 45, 26, 20, 10), OVAL(HAIR, 63, 27, 11, 7)),
    FIGURE(CAP_OF_HAIR, BOX(HAIR, 28, 22, 72, 38, 5)),
    FIGURE(DISC(HAIR, 31, 31, 8), DISC(HAIR, 43, 26, 9), DISC(HAIR, 57, 26, 9), DISC(HAIR, 69, 31, 8)),
    FIGURE(CAP_OF_HAIR, OVAL(HAIR, 50, 26, 18, 7)),
    FIGURE(CAP_OF_HAIR, TRIANGLE(HAIR, 27, 17, 29, 36, 46, 26), TRIANGLE(HAIR, 41, 9, 35, 31, 56, 30),
           TRIANGLE(HAIR, 59, 9, 44, 30, 65, 31), TRIANGLE(HAIR, 73, 17, 54, 26, 71, 36)),
    FIGURE(CAP_OF_HAIR, LINE(HAIR, 48, 24, 29, 39, 11), LINE(HAIR, 54, 24, 71, 37, 10)),
    FIGURE(CAP_OF_HAIR, OVAL(HAIR, 39, 29, 12, 8), OVAL(HAIR, 61, 29, 12, 8)),
    FIGURE(BOX(HAIR, 43, 11, 57, 33, 7)),
};

#define OPEN_EYE(x) OVAL(DARK, x, 50, 2.9F, 3.5F), DISC(LIGHT, x + 1, 48.7F, 1)

static const struct shape *const eyes[PART_KINDS] = {
    FIGURE(OPEN_EYE(39), OPEN_EYE(61)),
    FIGURE(ARC(DARK, 39, 52, 4, 2.2F, 285, 150), ARC(DARK, 61, 52, 4, 2.2F, 285, 150)),
    FIGURE(OPEN_EYE(39), ARC(DARK, 61, 52, 4, 2.2F, 285, 150)),
    FIGURE(DISC(LIGHT, 39, 50, 5), DISC(LIGHT, 61, 50, 5), DISC(DARK, 40, 50, 2.8F), DISC(DARK, 62, 50, 2.8F)),
    FIGURE(OPEN_EYE(39), OPEN_EYE(61), LINE(DARK, 35, 42, 43, 44, 2), LINE(DARK, 65, 42, 57, 44, 2)),
    FIGURE(OPEN_EYE(39), OPEN_EYE(61), LINE(DARK, 37, 48, 33.5F, 46, 1.6F), LINE(DARK, 63, 48, 66.5F, 46, 1.6F)),
    FIGURE(ARC(DARK, 39, 48, 4, 2.2F, 105, 150), ARC(DARK, 61, 48, 4, 2.2F, 105, 150)),
    FIGURE(OPEN_EYE(39), OPEN_EYE(61), ARC(DARK, 39, 48, 6, 1.8F, 320, 80), ARC(DARK, 61, 48, 6, 1.8F, 320, 80)),
};

static const struct shape *const mouths[PART_KINDS] = {
    FIGURE(ARC(DARK, 50, 59, 8, 2.2F, 130, 100)),
    FIGURE(OVAL(DARK, 50, 63, 8, 8), BOX(SKIN, 40, 53, 60, 62.5F, 0), OVAL(ROSE, 50, 68.4F, 4, 2.2F)),
    FIGURE(LINE(DARK, 45, 66, 55, 66, 2.2F)),
    FIGURE(OVAL(DARK, 50, 66.5F, 3, 3.6F)),
    FIGURE(ARC(DARK, 50, 57, 9.5F, 2.2F, 125, 70)),
    FIGURE(ARC(DARK, 50, 55, 11.5F, 7, 148, 64), ARC(LIGHT, 50, 55, 11.5F, 4, 148, 64)),
    FIGURE(ARC(DARK, 46.5F, 63.5F, 3.5F, 2, 95, 150), ARC(DARK, 53.5F, 63.5F, 3.5F, 2, 115, 150)),
    FIGURE(BOX(ROSE, 48, 65.5F, 55, 72, 3.5F), ARC(DARK, 50, 56, 10, 2.2F, 135, 90)),
};

static const struct shape *const extras[PART_KINDS] = {
    [1] = FIGURE(ARC(DARK, 39, 50, 8, 1.8F, 0, 360), ARC(DARK, 61, 50, 8, 1.8F, 0, 360),
                 LINE(DARK, 47, 49, 53, 49, 1.8F)),
    [2] = FIGURE(OVAL(SHADE, 33, 60, 4.5F, 3), OVAL(SHADE, 67, 60, 4.5F, 3)),
    [3] = FIGURE(ARC(DARK, 50, 47, 29, 3.5F, 270, 180), BOX(DARK, 18, 42, 28, 62, 5),
                 BOX(DARK, 72, 42, 82, 62, 5), LINE(GOLD, 21, 49, 21, 55, 2), LINE(GOLD, 79, 49, 79, 55, 2)),
    [4] = FIGURE(BOX(DARK, 30, 44.5F, 47.5F, 56, 4.5F), BOX(DARK, 52.5F, 44.5F, 70, 56, 4.5F),
                 LINE(DARK, 27, 46, 73, 46, 2.4F), LINE(GLOW, 35, 52, 38, 48, 2), LINE(GLOW, 57, 52, 60, 48, 2)),
    [5] = FIGURE(ARC(GOLD, 25, 61, 3.5F, 1.8F, 0, 360), ARC(GOLD, 75, 61, 3.5F, 1.8F, 0, 360)),
    [6] = FIGURE(LINE(HAIR, 48, 60.5F, 42, 62, 4), LINE(HAIR, 52, 60.5F, 58, 62, 4)),
    [7] = FIGURE(TRIANGLE(GOLD, 50, 91, 40, 86.5F, 40, 95.5F), TRIANGLE(GOLD, 50, 91, 60, 86.5F, 60, 95.5F)),
};
/* clang-format on */

void portrait_draw(struct bitmap bitmap, uint32_t portrait, bool has_backdrop)
{
    const color palette[INK_COUNT] = {
        [BACK] = backdrops[portrait_part(portrait, PART_BACKDROP)],
        [GLOW] = 0xffffff38,
        [SKIN] = skins[portrait_part(portrait, PART_SKIN)],
        [SHADE] = 0x8c2f1a38,
        [HAIR] = hair_colors[portrait_part(portrait, PART_HAIR_COLOR)],
        [SHIRT] = shirts[portrait_part(portrait, PART_SHIRT)],
        [DARK] = 0x1d1822ff,
        [LIGHT] = WHITE,
        [ROSE] = 0xf0707fff,
        [GOLD] = 0xffd45eff,
    };
    uint32_t hair = portrait_part(portrait, PART_HAIR);
    const struct shape *const layers[] = {
        has_backdrop ? scenery : NULL,
        hair_behind[hair],
        body,
        mouths[portrait_part(portrait, PART_MOUTH)],
        nose,
        eyes[portrait_part(portrait, PART_EYES)],
        hair_in_front[hair],
        extras[portrait_part(portrait, PART_EXTRA)],
    };
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        figure_draw(bitmap, layers[i], palette);
}
