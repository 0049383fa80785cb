/* PNG files: a title's pictures coming in, and screenshots going out. */
#ifndef GUIDE_PAINT_PICTURE_H
#define GUIDE_PAINT_PICTURE_H

#include "guide/paint/pixels.h"

enum {
    PICTURE_SIDE_MAX = 4096
};

/* Fits it into the middle of a square. False if it is no PNG, or too large. */
bool picture_decode(struct span png, struct bitmap square);

/* Appends it to `png`. False if memory ran out. */
bool picture_encode(struct bitmap bitmap, struct buffer *png);

#endif
