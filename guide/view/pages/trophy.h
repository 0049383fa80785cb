/* An achievement, wherever it is shown. */
#ifndef GUIDE_VIEW_PAGES_TROPHY_H
#define GUIDE_VIEW_PAGES_TROPHY_H

#include "guide/screens/pages/achievements.h"
#include "guide/view/widgets.h"

/* Unless it is lit, it is grey. */
void draw_trophy_picture(struct stage *stage, struct box box, const struct trophy *trophy,
                         bool is_lit);

bool trophy_shows_progress(const struct trophy *trophy);

/* A bar with its numbers, on one line. */
void draw_trophy_progress(struct stage *stage, struct box box, const struct trophy *trophy);

struct span say_trophy_name(const struct stage *stage, const struct trophy *trophy);

/* What it was for, or while it is locked how to earn it. */
struct span say_trophy_text(const struct stage *stage, const struct trophy *trophy);

/* For one that is earned. */
struct span say_trophy_age(struct stage *stage, const struct trophy *trophy);

/* On a card of 60 units or more. */
void draw_trophy_row(struct stage *stage, struct box box, const struct trophy *trophy);

#endif
