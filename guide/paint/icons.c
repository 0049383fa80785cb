#include "guide/paint/icons.h"

#include "guide/paint/figure.h"

static const color white[] = {WHITE};

/* clang-format off */
#define MICROPHONE                                                                       \
    BOX(0, 35, 5, 65, 60, 15), ARC(0, 50, 45, 28, 8, 90, 180), LINE(0, 50, 74, 50, 90, 8), \
    LINE(0, 35, 91, 65, 91, 8)

static const struct shape *const icons[ICON_COUNT] = {
    [ICON_HOME] = FIGURE(
        TRIANGLE(0, 50, 10, 8, 48, 92, 48), BOX(0, 20, 42, 80, 90, 7),
        BOX(INK_ERASE, 41, 60, 59, 100, 6)),
    [ICON_TROPHY] = FIGURE(
        ARC(0, 25, 33, 14, 7, 0, 360), ARC(0, 75, 33, 14, 7, 0, 360),
        BOX(0, 25, -20, 75, 64, 25), BOX(INK_ERASE, 0, -30, 100, 10, 0),
        LINE(0, 50, 60, 50, 84, 11), BOX(0, 29, 79, 71, 91, 5)),
    [ICON_PODIUM] = FIGURE(
        BOX(0, 7, 42, 31, 88, 5), BOX(0, 38, 12, 62, 88, 5), BOX(0, 69, 56, 93, 88, 5)),
    [ICON_PACKAGE] = FIGURE(
        BOX(0, 12, 12, 45, 45, 8), BOX(0, 12, 55, 45, 88, 8), BOX(0, 55, 55, 88, 88, 8),
        LINE(0, 71.5F, 16, 71.5F, 41, 9), LINE(0, 59, 28.5F, 84, 28.5F, 9)),
    [ICON_SLIDERS] = FIGURE(
        LINE(0, 12, 30, 88, 30, 9), LINE(0, 12, 70, 88, 70, 9),
        DISC(0, 35, 30, 16), DISC(INK_ERASE, 35, 30, 7),
        DISC(0, 65, 70, 16), DISC(INK_ERASE, 65, 70, 7)),
    [ICON_SCORE] = FIGURE(
        DISC(0, 50, 50, 48),
        DISC(INK_ERASE, 1, 1, 46), DISC(INK_ERASE, 99, 1, 46),
        DISC(INK_ERASE, 1, 99, 46), DISC(INK_ERASE, 99, 99, 46), DISC(0, 50, 50, 20)),
    [ICON_LOCK] = FIGURE(
        BOX(0, 27, 8, 73, 80, 23), BOX(INK_ERASE, 37, 18, 63, 70, 13),
        BOX(0, 17, 43, 83, 92, 11), LINE(INK_ERASE, 50, 62, 50, 73, 11)),
    [ICON_SECRET] = FIGURE(
        ARC(0, 50, 33, 19, 12, 280, 235), LINE(0, 58, 50, 50, 57, 12), LINE(0, 50, 57, 50, 62, 12),
        DISC(0, 50, 84, 8)),
    [ICON_CHECK] = FIGURE(LINE(0, 17, 53, 40, 75, 14), LINE(0, 40, 75, 84, 27, 14)),
    [ICON_PLUS] = FIGURE(LINE(0, 50, 16, 50, 84, 13), LINE(0, 16, 50, 84, 50, 13)),
    [ICON_LEFT] = FIGURE(LINE(0, 64, 17, 32, 50, 14), LINE(0, 32, 50, 64, 83, 14)),
    [ICON_RIGHT] = FIGURE(LINE(0, 36, 17, 68, 50, 14), LINE(0, 68, 50, 36, 83, 14)),
    [ICON_SHIFT] = FIGURE(TRIANGLE(0, 50, 14, 12, 54, 88, 54), BOX(0, 33, 48, 67, 86, 5)),
    [ICON_ERASE] = FIGURE(
        TRIANGLE(0, 4, 50, 32, 21.5F, 32, 78.5F), BOX(0, 30, 20, 60, 80, 1), BOX(0, 40, 20, 97, 80, 9),
        LINE(INK_ERASE, 50, 39, 72, 61, 8), LINE(INK_ERASE, 72, 39, 50, 61, 8)),
    [ICON_SPACE] = FIGURE(
        LINE(0, 8, 46, 8, 68, 9), LINE(0, 8, 68, 92, 68, 9), LINE(0, 92, 68, 92, 46, 9)),
    [ICON_ERROR] = FIGURE(
        DISC(0, 50, 50, 47), LINE(INK_ERASE, 34, 34, 66, 66, 10), LINE(INK_ERASE, 66, 34, 34, 66, 10)),
    [ICON_WARNING] = FIGURE(
        TRIANGLE(0, 50, 15, 10, 84, 90, 84), LINE(0, 50, 15, 10, 84, 16),
        LINE(0, 50, 15, 90, 84, 16), LINE(0, 10, 84, 90, 84, 16),
        LINE(INK_ERASE, 50, 35, 50, 58, 10), DISC(INK_ERASE, 50, 75, 6)),
    [ICON_ALERT] = FIGURE(
        DISC(0, 50, 50, 47), DISC(INK_ERASE, 50, 28, 6.5F), LINE(INK_ERASE, 50, 47, 50, 73, 11)),
    [ICON_PERSON] = FIGURE(
        BOX(0, 14, 58, 86, 130, 30), BOX(INK_ERASE, 0, 91, 100, 140, 0), DISC(0, 50, 29, 21)),
    [ICON_PEOPLE] = FIGURE(
        BOX(0, 44, 54, 100, 120, 24), DISC(0, 72, 31, 15), BOX(INK_ERASE, -6, 48, 71, 130, 32),
        BOX(0, 1, 55, 64, 120, 26), DISC(0, 32, 29, 18), BOX(INK_ERASE, -9, 86, 109, 140, 0)),
    [ICON_CLOCK] = FIGURE(
        DISC(0, 50, 50, 44), LINE(INK_ERASE, 50, 26, 50, 52, 9), LINE(INK_ERASE, 50, 52, 67, 63, 9)),
    [ICON_MICROPHONE] = FIGURE(MICROPHONE),
    [ICON_MUTED] = FIGURE(
        MICROPHONE, LINE(INK_ERASE, 20, 8, 92, 80, 10), LINE(0, 14, 14, 86, 86, 9)),
    [ICON_SOUND] = FIGURE(
        BOX(0, 4, 36, 28, 64, 5), TRIANGLE(0, 12, 50, 48, 15, 48, 85),
        ARC(0, 46, 50, 22, 9, 50, 80), ARC(0, 46, 50, 43, 9, 45, 90)),
    [ICON_LETTER] = FIGURE(
        BOX(0, 6, 18, 94, 82, 11),
        LINE(INK_ERASE, 19, 33, 50, 56, 8), LINE(INK_ERASE, 50, 56, 81, 33, 8)),
};
/* clang-format on */

static bool make_icon(struct bitmap bitmap, uint64_t icon, const void *context)
{
    (void)context;
    figure_draw(bitmap, icons[icon], white);
    return true;
}

void canvas_icon(struct canvas *canvas, struct box box, enum icon icon, color tint)
{
    if (canvas->is_mirrored && (icon == ICON_LEFT || icon == ICON_RIGHT))
        icon = icon == ICON_LEFT ? ICON_RIGHT : ICON_LEFT;
    canvas_square(canvas, box, SPRITE_ICON, icon, make_icon, NULL, tint);
}

static bool make_ring(struct bitmap bitmap, uint64_t degrees, const void *context)
{
    (void)context;
    figure_draw(bitmap, FIGURE(ARC(0, 50, 50, 44, 10, 0, (float)degrees)), white);
    return true;
}

void canvas_ring(struct canvas *canvas, struct box box, double share, color tint)
{
    if (share > 0)
        canvas_square(canvas, box, SPRITE_RING, (uint64_t)(share * 360), make_ring, NULL, tint);
}
