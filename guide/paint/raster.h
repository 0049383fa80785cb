/* A frame of the canvas as one picture, for engines with no adapter and for screenshots. */
#ifndef GUIDE_PAINT_RASTER_H
#define GUIDE_PAINT_RASTER_H

#include "guide/paint/canvas.h"

struct raster {
    struct bitmap bitmap; /* owned */
    struct buffer drawn;  /* the vertices that it shows */
    playlog_image image;
};

/* Brings `image` up to date, drawing only if the frame differs. False if memory ran out. */
bool raster_update(struct raster *raster, const playlog_frame *frame, uint32_t width,
                   uint32_t height);
void raster_free(struct raster *raster);

#endif
