/* A text field, with its caret and what an input method is composing there. */
#include "guide/screens/characters.h"
#include "guide/view/widgets.h"

#include <math.h>

#define ENDLESS 40000.0F

/* This is the field's text with the composition in it. Places are in bytes. */
struct shown_text {
    char data[2 * PLAYLOG_ANSWER_SIZE];
    size_t size;
    size_t composition_start, caret, composition_end;
};

/* Appends a part of a text, or a star for each of its code units. Returns the new size. */
static size_t show(struct shown_text *shown, const struct dialog_text *text, size_t start,
                   size_t end, bool is_masked)
{
    struct span part = {text->data + start, end - start};
    size_t size = is_masked ? utf16_units(part) : part.size;
    if (is_masked)
        memset(shown->data + shown->size, '*', size);
    else
        memcpy(shown->data + shown->size, part.data, size);
    shown->size += size;
    return shown->size;
}

static void show_all(struct shown_text *shown, const struct editor *editor,
                     const struct composition *composition, bool is_masked)
{
    static const struct composition none;
    if (!composition) composition = &none;
    const struct dialog_text *composed = &composition->text;
    shown->size = 0;
    shown->composition_start = show(shown, &editor->text, 0, editor->caret, is_masked);
    shown->caret = show(shown, composed, 0, composition->caret, is_masked);
    shown->composition_end = show(shown, composed, composition->caret, composed->size, is_masked);
    show(shown, &editor->text, editor->caret, editor->text.size, is_masked);
}

static bool is_caret_lit(struct ui *ui, uint32_t caret)
{
    struct motion *motion = &ui->motion;
    motion->blink = motion->caret == caret ? motion->blink + ui->scene->elapsed : 0;
    motion->caret = caret;
    return !ui->scene->is_animated || fmodf(motion->blink, 1) < 0.6F;
}

static void draw_line(struct ui *ui, struct box box, const struct shown_text *shown)
{
    struct canvas *canvas = &ui->canvas;
    struct span text = {shown->data, shown->size};
    struct text_style style = unshrunk(plain(24, COLOR_TEXT));
    struct box line = {box.x + 2, box.y + box.height / 2, ENDLESS, 0};
    float caret = text_find_part(&ui->typesetter, canvas, text, line, style, 0, shown->caret).caret;

    /* It scrolls so that the caret, and a little of what follows it, is in view. */
    float whole = measure_text(ui, text, line, style).width;
    line.x -= fmaxf(fminf(caret + 60, whole + 6) - box.width, 0);
    draw_text(ui, text, line, style);

    if (shown->composition_start < shown->composition_end) {
        struct text_part part = text_find_part(&ui->typesetter, canvas, text, line, style,
                                               shown->composition_start, shown->composition_end);
        struct box underline = {line.x + part.left, line.y + 16, part.right - part.left, 2};
        canvas_fill(canvas, underline, 0, COLOR_TEXT);
    }
    if (is_caret_lit(ui, (uint32_t)shown->caret))
        canvas_fill(canvas, (struct box){line.x + caret - 1, line.y - 15, 2, 30}, 0, COLOR_ACCENT);
    ui->caret = canvas_edges(canvas, (struct box){line.x + caret, box.y, 2, box.height});
}

void draw_field(struct ui *ui, struct box box, const struct editor *editor, bool is_masked)
{
    struct canvas *canvas = &ui->canvas;
    canvas_fill(canvas, box, CARD_RADIUS, COLOR_PAGE);
    canvas_outline(canvas, box, CARD_RADIUS, 2, COLOR_FAINT);
    box = inset(box, 16, 4);
    struct shown_text shown;
    show_all(&shown, editor, ui->scene->composition, is_masked);

    /* The text starts on its own side. A field is centred, so its box is the same either way. */
    enum text_direction direction = direction_of((struct span){shown.data, shown.size});
    ui->is_field_right_to_left = direction == TEXT_RIGHT_TO_LEFT;
    if (direction != TEXT_NEUTRAL) canvas->is_mirrored = ui->is_field_right_to_left;
    struct edges outer = canvas_clip(canvas, box);
    draw_line(ui, box, &shown);
    canvas->clip = outer;
    canvas->is_mirrored = ui->is_mirrored;
}
