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
    [PLAYLOG_ICON_ERROR] = {ICON_ERROR, COLOR_RED},
    [PLAYLOG_ICON_WARNING] = {ICON_WARNING, COLOR_AMBER},
    [PLAYLOG_ICON_ALERT] = {ICON_ALERT, COLOR_BLUE},
};

/* A passage is a text with its largest box. All at their longest still fit the layout. */
struct passage {
    struct span text;
    struct box room;
    struct text_style style;
};

static float height_of(struct ui *ui, struct passage passage, float least)
{
    return fmaxf(measure_text(ui, passage.text, passage.room, passage.style).height, least);
}

/* Draws the passage at the right of the box, centred vertically. */
static void draw_passage(struct ui *ui, struct passage passage, struct box box)
{
    struct box room =
        middle(cut_right(&box, passage.room.width), passage.room.width, passage.room.height);
    draw_text(ui, passage.text, room, passage.style);
}

void draw_dialog(struct ui *ui, const struct dialog *it)
{
    const float inner = WIDTH - 2 * MARGIN;
    struct passage title = {it->title,
                            {0, 0, it->icon ? inner - ICON_ROOM : inner, 112},
                            down_to(bold(26, COLOR_TEXT), 14)};
    struct passage text = {
        it->text, {0, 0, inner, it->text_height_max}, down_to(plain(20, COLOR_MUTED), 14)};
    struct passage buttons[BUTTONS_MAX];
    float heights[BUTTONS_MAX];
    uint32_t button_count = it->button_count;
    float title_height = height_of(ui, title, 44);
    float text_height = height_of(ui, text, 0) + 36;
    float height = MARGIN + title_height + text_height + FOOTER;
    for (uint32_t i = 0; i < button_count; i++) {
        buttons[i] = (struct passage){
            it->buttons[i], {0, 0, inner - 24, 64}, centred(down_to(bold(20, COLOR_TEXT), 12))};
        heights[i] = height_of(ui, buttons[i], 42) + 10;
        height += heights[i] + BUTTON_GAP;
    }

    struct box panel = middle(layout_box(), WIDTH, height);
    draw_panel(ui, panel, PANEL_RADIUS);
    struct box box = inset(panel, MARGIN, 0);
    cut_top(&box, MARGIN - 4);
    struct box heading = cut_top(&box, title_height);
    if (it->icon)
        canvas_icon(&ui->canvas, cut_left(&heading, 44), icons[it->icon].icon,
                    icons[it->icon].tint);
    draw_passage(ui, title, heading);
    draw_passage(ui, text, cut_top(&box, text_height - 4));
    cut_top(&box, 8);
    for (uint32_t i = 0; i < button_count; i++) {
        struct box button = cut_top(&box, heights[i]);
        buttons[i].style.tint = draw_button(ui, button, i == it->focus, TARGET_ROW + i);
        draw_passage(ui, buttons[i], inset(button, 12, 0));
        cut_top(&box, BUTTON_GAP);
    }
    const struct key_hint hints[] = {{ACTION_ACCEPT, PHRASE_select}, {ACTION_BACK, it->back}};
    draw_hints(ui, cut_top(&box, FOOTER - BUTTON_GAP), hints, COUNT_OF(hints));
}

void draw_message_box(struct ui *ui)
{
    const struct message_box *box = &ui->screen->box;
    struct dialog dialog = {
        .icon = box->icon,
        .title = text_span(&box->title),
        .text = text_span(&box->text),
        .text_height_max = 204,
        .button_count = box->button_count,
        .focus = box->focus,
        .back = PHRASE_cancel,
    };
    for (uint32_t i = 0; i < box->button_count; i++)
        dialog.buttons[i] = text_span(&box->buttons[i]);
    if (box->tells_of_no_account) {
        dialog.title = say(ui, PHRASE_offline);
        dialog.text = say(ui, PHRASE_needs_account);
        dialog.buttons[0] = say(ui, PHRASE_close);
        dialog.back = PHRASE_back;
    }
    draw_dialog(ui, &dialog);
}
