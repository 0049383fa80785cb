/* What the screens about a server's people have in common. */
#ifndef GUIDE_VIEW_ONLINE_H
#define GUIDE_VIEW_ONLINE_H

#include "guide/view/widgets.h"

struct remark {
    struct span text;
    color tint;
};

struct remark remark_of_failure(struct stage *stage, playlog_result failure);

/* The same, but in plainer words where the request allows. */
struct remark remark_of_refusal(struct stage *stage, enum service_call request,
                                playlog_result failure);

/* On the screen's errand. It has no text if there is nothing to tell. */
struct remark remark_of_errand(struct stage *stage);

/* How a friend or a member of the party is doing. */
struct remark remark_of_friend(struct stage *stage, const struct friend_row_event *row);

/* What a message or an invitation says. */
struct span say_item(struct stage *stage, const struct event *row);
struct span say_age(struct stage *stage, playlog_ticks time);

/* With a dot between them, unless one is empty. */
struct span say_both(struct stage *stage, struct span first, struct span second);

/* A dot and the text, at the left of the box. */
void draw_remark(struct stage *stage, struct box box, struct remark remark);

/* The field for the screen's question. */
void draw_question(struct stage *stage);

#endif
