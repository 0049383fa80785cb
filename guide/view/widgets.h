/* The pieces that screens have in common. */
#ifndef GUIDE_VIEW_WIDGETS_H
#define GUIDE_VIEW_WIDGETS_H

#include "guide/view/stage.h"

void draw_panel(struct stage *stage, struct box box, float radius);
void draw_card(struct stage *stage, struct box box, bool has_focus);

/* A card that lights up whole. Returns the colour for what is on it. */
color draw_button(struct stage *stage, struct box box, bool has_focus, uint32_t target);

void draw_bar(struct stage *stage, struct box box, double share);

/* A score with its star, at the right of the box, which loses that much. */
void draw_score(struct stage *stage, struct box *box, struct span score, float size, color tint);

void draw_empty(struct stage *stage, struct box box, enum icon icon, enum phrase title,
                enum phrase hint);

/* What a key or button does here. A click on it does the same. */
struct hint {
    enum guide_action action;
    enum phrase phrase;
};

/* At the right of the box. Those with no action, or with no key on this device, are left out. */
void draw_hints(struct stage *stage, struct box box, const struct hint *hints, size_t count);

struct list_row {
    struct box box;
    uint32_t number;
    bool has_focus;
};

struct rows {
    struct list list;
    struct extent extent;
    bool has_focus;
    uint32_t target; /* is added to that of each row */
    float *scroll;   /* where it glides; NULL if it jumps */
    void (*draw)(struct stage *stage, struct list_row row, const void *context);
    const void *context;
};

/* Each row in view on a card, and a scroll bar just right of the box. */
void draw_rows(struct stage *stage, struct box box, struct rows rows);

void draw_scroll_bar(struct stage *stage, struct box box, float top, struct extent extent,
                     uint32_t target);

#endif
