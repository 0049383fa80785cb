/* The Guide's icons. Each is drawn as large as fits its box, in the middle. */
#ifndef GUIDE_PAINT_ICONS_H
#define GUIDE_PAINT_ICONS_H

#include "guide/paint/canvas.h"

enum icon {
    ICON_HOME,
    ICON_TROPHY,
    ICON_PODIUM,
    ICON_PACKAGE,
    ICON_SLIDERS,
    ICON_SCORE,
    ICON_LOCK,
    ICON_SECRET,
    ICON_CHECK,
    ICON_PLUS,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_SHIFT,
    ICON_ERASE,
    ICON_SPACE,
    ICON_ERROR,
    ICON_WARNING,
    ICON_ALERT,
    ICON_PERSON,
    ICON_PEOPLE,
    ICON_LETTER,
    ICON_CLOCK,
    ICON_MICROPHONE,
    ICON_MUTED,
    ICON_SOUND,
    ICON_COUNT,
};

void canvas_icon(struct canvas *canvas, struct box box, enum icon icon, color tint);

/* Draws a share of a ring, from 0 to 1, clockwise from the top. */
void canvas_ring(struct canvas *canvas, struct box box, double share, color tint);

#endif
