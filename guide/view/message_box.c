/* The message box, which is as tall as its texts need. */
#include "guide/view/widgets.h"

#include <math.h>

#define WIDTH 660.0F
#define MARGIN 32.0F
#define ICON_ROOM 60.0F
#define BUTTON_GAP 8.0F
#define FOOTER 56.0F

static const struct {
    enum icon icon;
    color tint;
} icons[] = {
    [PLAYLOG_ICON_ERROR] = {ICON_ERROR, COLOR_BAD},
    [PLAYLOG_ICON_WARNING] = {ICON_WARNING, COLOR_LAMP},
    [PLAYLOG_ICON_ALERT] = {ICON_ALERT, COLOR_CALM},
};

/* A text, with the most room that it may have. All at their longest still fit the stage. */
struct passage {
    struct span text;
    struct box room;
    struct style style;
};

static float height_of(struct stage *stage, struct passage passage, float least)
{
    return fmaxf(measure_text(stage, passage.text, passage.room, passage.style).height, least);
}

/* In the middle of the box's height, and at its right. */
static void draw_passage(struct stage *stage, struct passage passage, struct box box)
{
    struct box room =
        middle(cut_right(&box, passage.room.width), passage.room.width, passage.room.height);
    draw_text(stage, passage.text, room, passage.style);
}

void draw_message_box(struct stage *stage)
{
    const struct message_box *it = &stage->screen->box;
    const float inner = WIDTH - 2 * MARGIN;
    struct passage title = {line_span(&it->title),
                            {0, 0, it->icon ? inner - ICON_ROOM : inner, 112},
                            down_to(bold(26, COLOR_TEXT), 14)};
    struct passage text = {
        line_span(&it->text), {0, 0, inner, 204}, down_to(plain(20, COLOR_MUTED), 14)};
    struct passage buttons[BUTTONS_MAX];
    float heights[BUTTONS_MAX];
    uint32_t button_count = it->button_count;
    float title_height = height_of(stage, title, 44);
    float text_height = height_of(stage, text, 0) + 36;
    float height = MARGIN + title_height + text_height + FOOTER;
    for (uint32_t i = 0; i < button_count; i++) {
        buttons[i] = (struct passage){line_span(&it->buttons[i]),
                                      {0, 0, inner - 24, 64},
                                      centred(down_to(bold(20, COLOR_TEXT), 12))};
        heights[i] = height_of(stage, buttons[i], 42) + 10;
        height += heights[i] + BUTTON_GAP;
    }

    struct box panel = middle(stage_box(), WIDTH, height);
    draw_panel(stage, panel, PANEL_RADIUS);
    struct box box = inset(panel, MARGIN, 0);
    cut_top(&box, MARGIN - 4);
    struct box heading = cut_top(&box, title_height);
    if (it->icon)
        canvas_icon(&stage->canvas, cut_left(&heading, 44), icons[it->icon].icon,
                    icons[it->icon].tint);
    draw_passage(stage, title, heading);
    draw_passage(stage, text, cut_top(&box, text_height - 4));
    cut_top(&box, 8);
    for (uint32_t i = 0; i < button_count; i++) {
        struct box button = cut_top(&box, heights[i]);
        buttons[i].style.tint = draw_button(stage, button, i == it->focus, TARGET_ROW + i);
        draw_passage(stage, buttons[i], inset(button, 12, 0));
        cut_top(&box, BUTTON_GAP);
    }
    const struct hint hints[] = {{ACTION_ACCEPT, PHRASE_select}, {ACTION_BACK, PHRASE_cancel}};
    draw_hints(stage, cut_top(&box, FOOTER - BUTTON_GAP), hints, COUNT_OF(hints));
}
