#include "guide/view/widgets.h"

#include <math.h>

#define ROW_GAP 3.0F /* above and below each */

void draw_panel(struct ui *ui, struct box box, float radius)
{
    struct canvas *canvas = &ui->canvas;
    canvas_shadow(canvas, (struct box){box.x, box.y + 6, box.width, box.height}, radius, 16,
                  COLOR_SHADOW);
    canvas_fill(canvas, box, radius, COLOR_PANEL);
    canvas_outline(canvas, box, radius, 1, COLOR_EDGE);
    ui_hotspot(ui, box, 0, ACTION_NONE, 0);
}

void draw_card(struct ui *ui, struct box box, bool has_focus)
{
    canvas_fill(&ui->canvas, box, CARD_RADIUS, has_focus ? COLOR_RAISED : COLOR_CARD);
    if (has_focus) canvas_outline(&ui->canvas, box, CARD_RADIUS, 2.5F, COLOR_ACCENT);
}

color draw_button(struct ui *ui, struct box box, bool has_focus, uint32_t target)
{
    canvas_fill(&ui->canvas, box, CARD_RADIUS, has_focus ? COLOR_ACCENT : COLOR_CARD);
    ui_hotspot(ui, box, CARD_RADIUS, ACTION_ACCEPT, target);
    return has_focus ? COLOR_ON_ACCENT : COLOR_TEXT;
}

void draw_framed_icon(struct ui *ui, struct box box, float margin, enum icon icon)
{
    canvas_outline(&ui->canvas, box, 11, 1.5F, COLOR_FAINT);
    canvas_icon(&ui->canvas, inset(box, margin, margin), icon, COLOR_ACCENT);
}

void draw_bar(struct ui *ui, struct box box, double share)
{
    canvas_fill(&ui->canvas, box, box.height / 2, COLOR_TRACK);
    box.width = fmaxf(box.width * (float)share, box.height);
    if (share > 0) canvas_fill(&ui->canvas, box, box.height / 2, COLOR_GOOD);
}

void draw_score(struct ui *ui, struct box *box, int64_t score, float size, color tint)
{
    struct box line = middle(*box, box->width, 0);
    struct box drawn = draw_text(ui, say_number(ui, score), line, as_figures(bold(size, tint)));
    cut_right(box, drawn.width + size / 4);
    canvas_icon(&ui->canvas, cut_right(box, size), ICON_SCORE,
                tint == COLOR_TEXT ? COLOR_ACCENT : tint);
}

void draw_empty(struct ui *ui, struct box box, enum icon icon, enum phrase title, enum phrase hint)
{
    box = middle(box, box.width - 80, 200);
    struct box badge = middle(cut_top(&box, 96), 88, 88);
    canvas_fill(&ui->canvas, badge, 44, COLOR_CARD);
    canvas_icon(&ui->canvas, inset(badge, 23, 23), icon, COLOR_FAINT);
    draw_text(ui, say(ui, title), cut_top(&box, 48), centred(bold(22, COLOR_TEXT)));
    draw_text(ui, say(ui, hint), box, at_top(centred(plain(17, COLOR_MUTED))));
}

/* An action is on this key and this button. The four face buttons have a colour. */
static const struct binding {
    const char *key;
    const char *button;
    color tint;
} bindings[] = {
    [ACTION_ACCEPT] = {"Enter", "A", COLOR_GREEN},
    [ACTION_BACK] = {"Esc", "B", COLOR_RED},
    [ACTION_NEXT] = {"Tab", "RB", 0},
    [ACTION_CONFIRM] = {"Enter", "Start", 0},
    [ACTION_ERASE] = {NULL, "X", COLOR_BLUE},
    [ACTION_SPACE] = {NULL, "Y", COLOR_AMBER},
    [ACTION_UNDO] = {"Backspace", "X", COLOR_BLUE},
    [ACTION_SHUFFLE] = {NULL, "Y", COLOR_AMBER},
};

static void draw_binding(struct ui *ui, struct box *box, const struct binding *binding)
{
    const float height = 26;
    bool uses_pad = ui->scene->uses_pad;
    bool is_round = uses_pad && binding->tint;
    struct span name = span_of(uses_pad ? binding->button : binding->key);
    struct text_style style = centred(bold(14, is_round ? COLOR_INK : COLOR_TEXT));
    float width = is_round ? height : measure_text(ui, name, layout_box(), style).width + 18;
    struct box cap = middle(cut_right(box, width), width, height);
    canvas_fill(&ui->canvas, cap, uses_pad ? height / 2 : 6,
                is_round ? binding->tint : COLOR_RAISED);
    draw_text(ui, name, cap, style);
}

void draw_hints(struct ui *ui, struct box box, const struct key_hint *hints, size_t count)
{
    const float gap = 12;
    float label_width = box.width / (float)count - 80;
    for (size_t i = count; i-- > 0;) {
        const struct binding *binding = &bindings[hints[i].action];
        if (!(ui->scene->uses_pad ? binding->button : binding->key)) continue;
        float right = box.x + box.width;
        struct box label = {right - label_width, box.y + box.height / 2, label_width, 0};
        label = draw_text(ui, say(ui, hints[i].phrase), label, to_right(plain(16, COLOR_MUTED)));
        cut_right(&box, label.width + 8);
        draw_binding(ui, &box, binding);
        float left = box.x + box.width;
        struct box whole = {left - gap / 2, box.y, right - left + gap, box.height};
        ui_hotspot(ui, middle(whole, whole.width, 36), 10, hints[i].action, 0);
        cut_right(&box, 2 * gap);
    }
}

void draw_scroll_bar(struct ui *ui, struct box box, float top, struct extent extent,
                     uint32_t target)
{
    if (extent.rows <= extent.visible) return;
    struct box track = inset((struct box){box.x + box.width, box.y, 20, box.height}, 0, ROW_GAP);
    float length = fmaxf(track.height * (float)extent.visible / (float)extent.rows, 28);
    float above = (track.height - length) * fminf(top / (float)(extent.rows - extent.visible), 1);
    canvas_fill(&ui->canvas, inset(track, 8, 0), 2, COLOR_CARD);
    ui_hotspot(ui, cut_top(&track, above), 0, ACTION_PAGE_UP, target);
    canvas_fill(&ui->canvas, inset(cut_top(&track, length), 8, 0), 2, COLOR_FAINT);
    ui_hotspot(ui, track, 0, ACTION_PAGE_DOWN, target);
}

static float scroll_of(const struct ui *ui, const struct rows *rows)
{
    float goal = (float)rows->list.top;
    if (!rows->scroll) return goal;
    /* The list jumps if it is far away, or if the position was another page's. */
    if (fabsf(*rows->scroll - goal) > 2 * (float)rows->extent.visible || *rows->scroll < 0)
        *rows->scroll = goal;
    return ui_ease(ui, rows->scroll, goal);
}

void draw_rows(struct ui *ui, struct box box, struct rows rows, row_drawer *draw,
               const void *context)
{
    rows.list = list_fit(rows.list, rows.extent);
    float top = scroll_of(ui, &rows);
    float spacing = box.height / (float)rows.extent.visible;
    struct edges outer = canvas_clip(&ui->canvas, box);
    for (uint32_t number = (uint32_t)top;
         number < rows.extent.rows && (float)number < top + (float)rows.extent.visible; number++) {
        struct box place = {box.x, box.y + ((float)number - top) * spacing, box.width, spacing};
        struct list_row row = {inset(place, 0, ROW_GAP), number,
                               rows.has_focus && number == rows.list.focus};
        draw_card(ui, row.box, row.has_focus);
        ui_hotspot(ui, row.box, CARD_RADIUS, ACTION_ACCEPT, rows.target + TARGET_ROW + number);
        draw(ui, row, context);
    }
    ui->canvas.clip = outer;
    draw_scroll_bar(ui, box, top, rows.extent, rows.target);
}
