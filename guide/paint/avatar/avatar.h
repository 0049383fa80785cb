/* Draws avatars. They are laid out on a square of 100 by 100, with x = 0 down its middle. */
#ifndef GUIDE_PAINT_AVATAR_AVATAR_H
#define GUIDE_PAINT_AVATAR_AVATAR_H

#include "events/avatar.h"
#include "guide/paint/pixels.h"

#include <playlog/avatars.h>

/* A view is the part of that square that a picture shows: its centre's y, and its side. */
struct avatar_view {
    uint8_t y;
    uint8_t side;
};

#define WHOLE_AVATAR ((struct avatar_view){50, 100})

/* Fills a square bitmap. A portrait is always drawn whole. Returns false if memory ran out. */
bool avatar_draw(struct bitmap bitmap, const struct avatar *avatar, struct avatar_view view,
                 playlog_avatar_frame frame);

/* Draws a portrait of release one over what the bitmap has. */
void portrait_draw(struct bitmap bitmap, uint32_t portrait, bool has_backdrop);

#endif
