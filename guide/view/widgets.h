/* The pieces that screens have in common. */
#ifndef GUIDE_VIEW_WIDGETS_H
#define GUIDE_VIEW_WIDGETS_H

#include "guide/paint/avatar/avatar.h"
#include "guide/view/ui.h"

/* Draws the background of a screen or a toast, with its shadow. It takes the clicks on it. */
void draw_panel(struct ui *ui, struct box box, float radius);

/* Draws the background of a row or a tile. */
void draw_card(struct ui *ui, struct box box, bool has_focus);

/* Draws a card that lights up whole. Returns the colour for its label. */
color draw_button(struct ui *ui, struct box box, bool has_focus, uint32_t target);

/* Draws an icon in an outline, for a row that has no gamer's picture. */
void draw_framed_icon(struct ui *ui, struct box box, float margin, enum icon icon);

/* Draws a text field that is centred across the layout. */
void draw_field(struct ui *ui, struct box box, const struct editor *editor, bool is_masked);

/* Draws a progress bar, for a share of 0 to 1. */
void draw_bar(struct ui *ui, struct box box, double share);

/* Draws a score with its star at the right of the box, and cuts that part off. */
void draw_score(struct ui *ui, struct box *box, int64_t score, float size, color tint);

/* Draws what stands in place of an empty list. */
void draw_empty(struct ui *ui, struct box box, enum icon icon, enum phrase title, enum phrase hint);

/* A hint says what a key or button does here. A click on it does the same. */
struct key_hint {
    enum guide_action action;
    enum phrase phrase;
};

/* Draws hints at the right of the box, except those with no action or no key on this device. */
void draw_hints(struct ui *ui, struct box box, const struct key_hint *hints, size_t count);

/* A dialog is a title and a text over a column of buttons. */
struct dialog {
    playlog_icon icon;
    struct span title;
    struct span text;
    float text_height_max;
    struct span buttons[BUTTONS_MAX];
    uint32_t button_count;
    uint32_t focus;
    enum phrase back; /* the hint for backing out */
};

void draw_dialog(struct ui *ui, const struct dialog *it);

struct list_row {
    struct box box;
    uint32_t number;
    bool has_focus;
};

struct rows {
    struct list_position list;
    struct extent extent;
    bool has_focus;
    uint32_t target; /* This is added to the target of each row. */
    float *scroll;   /* the animated position, or NULL for a list that jumps */
};

/* Draws each visible row on a card, and a scroll bar just right of the box. */
typedef void row_drawer(struct ui *ui, struct list_row row, const void *context);
void draw_rows(struct ui *ui, struct box box, struct rows rows, row_drawer *draw,
               const void *context);
void draw_scroll_bar(struct ui *ui, struct box box, float top, struct extent extent,
                     uint32_t target);

/* These draw a picture of the title or of the server, in grey unless it is lit. They return false
 * if there is no such picture. */
bool draw_catalog_picture(struct ui *ui, struct box box, struct span key, bool is_lit);
bool draw_served_picture(struct ui *ui, struct box box, uint32_t seat, struct span hash,
                         bool is_lit);

/* These draw an avatar with round corners: all of it, or a part. */
void draw_avatar(struct ui *ui, struct box box, const struct avatar *avatar);
void draw_avatar_part(struct ui *ui, struct box box, const struct avatar *avatar,
                      struct avatar_view view);

/* These draw a gamer's picture, if the account in `seat` may see one, or else their avatar. The
 * second is for someone who is, or was, signed in here. */
void draw_face(struct ui *ui, struct box box, uint32_t seat, struct span gamertag);
void draw_seat_face(struct ui *ui, struct box box, const struct seat *seat);

struct status_text {
    struct span text; /* It is empty if there is nothing to tell. */
    color tint;
};

/* These explain a failure. The second is more precise where the call allows. */
struct status_text status_of_failure(struct ui *ui, playlog_result failure);
struct status_text status_of_refusal(struct ui *ui, enum service_call request,
                                     playlog_result failure);

/* These say how the screen's pending call stands, and how a friend or party member is doing. */
struct status_text status_of_call(struct ui *ui);
struct status_text status_of_friend(struct ui *ui, const struct friend_row_event *row);

/* Draws a dot and the text, at the left of the box. */
void draw_status(struct ui *ui, struct box box, struct status_text status);

/* These return the text and the age of a message or an invitation. */
struct span say_item(struct ui *ui, const struct event *row);
struct span say_item_age(struct ui *ui, const struct event *row);

#endif
