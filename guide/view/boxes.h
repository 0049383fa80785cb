/* Laying out by cutting pieces off a box. */
#ifndef GUIDE_VIEW_BOXES_H
#define GUIDE_VIEW_BOXES_H

#include "guide/paint/canvas.h"

static inline struct box cut_left(struct box *box, float width)
{
    box->x += width;
    box->width -= width;
    return (struct box){box->x - width, box->y, width, box->height};
}

static inline struct box cut_right(struct box *box, float width)
{
    box->width -= width;
    return (struct box){box->x + box->width, box->y, width, box->height};
}

static inline struct box cut_top(struct box *box, float height)
{
    box->y += height;
    box->height -= height;
    return (struct box){box->x, box->y - height, box->width, height};
}

static inline struct box cut_bottom(struct box *box, float height)
{
    box->height -= height;
    return (struct box){box->x, box->y + box->height, box->width, height};
}

static inline struct box inset(struct box box, float across, float down)
{
    return (struct box){box.x + across, box.y + down, box.width - 2 * across,
                        box.height - 2 * down};
}

static inline struct box middle(struct box box, float width, float height)
{
    return inset(box, (box.width - width) / 2, (box.height - height) / 2);
}

static inline struct box layout_box(void)
{
    return (struct box){0, 0, LAYOUT_WIDTH, LAYOUT_HEIGHT};
}

#endif
