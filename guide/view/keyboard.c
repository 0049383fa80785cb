/* A text field over the on-screen keyboard. */
#include "guide/screens/characters.h"
#include "guide/view/widgets.h"

#include <math.h>

#define WIDTH 800.0F
#define MARGIN 32.0F
#define KEY_PITCH 58.0F
#define FIELD_HEIGHT 60.0F
#define FOOTER 60.0F
#define ENDLESS 20000.0F

static struct span shown_text(const struct prompt *prompt, size_t size)
{
    static const char stars[] = "****************************************************************"
                                "****************************************************************"
                                "****************************************************************"
                                "***************************************************************";
    _Static_assert(sizeof stars == PLAYLOG_DIALOG_TEXT_MAX + 1, "a star for each code unit");
    struct span text = {prompt->editor->text.data, size};
    return prompt->is_masked ? (struct span){stars, utf16_units(text)} : text;
}

static bool is_caret_lit(struct stage *stage, const struct editor *editor)
{
    struct motion *motion = &stage->motion;
    motion->blink = motion->caret == editor->caret ? motion->blink + stage->scene->elapsed : 0;
    motion->caret = editor->caret;
    return !stage->scene->is_animated || fmodf(motion->blink, 1) < 0.6F;
}

static void draw_field(struct stage *stage, struct box box, const struct prompt *prompt)
{
    struct canvas *canvas = &stage->canvas;
    const struct editor *editor = prompt->editor;
    canvas_fill(canvas, box, CARD_RADIUS, COLOR_PAGE);
    canvas_outline(canvas, box, CARD_RADIUS, 2, COLOR_FAINT);
    box = inset(box, 18, 4);

    /* It scrolls so that the caret, and a little of what follows it, is in view. */
    struct style style = unshrunk(plain(24, COLOR_TEXT));
    struct box line = {box.x, box.y + box.height / 2, ENDLESS, 0};
    struct span text = shown_text(prompt, editor->text.size);
    float caret = measure_text(stage, shown_text(prompt, editor->caret), line, style).width;
    float whole = measure_text(stage, text, line, style).width;
    line.x -= fmaxf(fminf(caret + 60, whole + 4) - box.width, 0);

    struct edges outer = canvas_clip(canvas, box);
    draw_text(stage, text, line, style);
    if (is_caret_lit(stage, editor))
        canvas_fill(canvas, (struct box){line.x + caret + 1, line.y - 15, 2, 30}, 0, COLOR_LAMP);
    canvas->clip = outer;
}

static void draw_key(struct stage *stage, struct box box, const struct editor *editor, uint32_t key)
{
    struct canvas *canvas = &stage->canvas;
    /* Only a pad needs the focus, and after a click it would show a letter of a password. */
    bool has_focus = stage->scene->uses_pad && key == editor_focused_key(editor);
    color tint = draw_button(stage, box, has_focus, key + 1);
    struct box glyph = middle(box, 28, 28);
    struct span label = key < KEY_SHIFT ? editor_key_text(editor, key) : (struct span){0};
    if (key == KEY_ALPHABET) label = editor_next_alphabet(editor);
    if (key == KEY_DONE) label = say(stage, PHRASE_done);

    if (label.size > 0)
        draw_text(stage, label, inset(box, 4, 10),
                  centred(key < KEY_SHIFT ? plain(22, tint) : bold(19, tint)));
    else if (key == KEY_SHIFT)
        canvas_icon(canvas, glyph, ICON_SHIFT,
                    editor->is_shifted && !has_focus ? COLOR_LAMP : tint);
    else if (key == KEY_SPACE || key == KEY_ERASE)
        canvas_icon(canvas, glyph, key == KEY_SPACE ? ICON_SPACE : ICON_ERASE, tint);
    else if (!has_focus)
        canvas_fill(canvas, box, CARD_RADIUS, with_alpha(COLOR_PANEL, 0xa0));
}

static void draw_keys(struct stage *stage, struct box box, const struct editor *editor)
{
    const float gap = 3;
    box = inset(box, -gap, 0);
    float unit = box.width / KEY_COLUMNS;
    for (uint32_t key = 0; key < KEY_COUNT; key += key < KEY_SHIFT ? 1 : 2) {
        uint32_t row = key / KEY_COLUMNS;
        struct box place = {box.x + unit * (float)(key % KEY_COLUMNS),
                            box.y + KEY_PITCH * (float)row, key < KEY_SHIFT ? unit : 2 * unit,
                            KEY_PITCH};
        draw_key(stage, inset(place, gap, gap), editor, key);
    }
}

/* Returns the room that it takes, and draws only if `box` is given. */
static float put_passage(struct stage *stage, struct span text, struct style style, struct box *box)
{
    if (text.size == 0) return 0;
    struct box room = {box ? box->x : 0, box ? box->y : 0, WIDTH - 2 * MARGIN, 96};
    style = at_top(down_to(style, 14));
    float height = measure_text(stage, text, room, style).height + 8;
    if (box) draw_text(stage, text, room, style);
    if (box) cut_top(box, height);
    return height;
}

static float put_heading(struct stage *stage, const struct prompt *prompt, struct box *box)
{
    float height = put_passage(stage, prompt->title, bold(26, COLOR_TEXT), box);
    return height +
           put_passage(stage, prompt->description, plain(18, prompt->description_tint), box);
}

void draw_prompt(struct stage *stage, const struct prompt *prompt)
{
    const float below_heading = 8;
    const float below_field = 14;
    float height = MARGIN - 4 + put_heading(stage, prompt, NULL) + below_heading + FIELD_HEIGHT +
                   below_field + KEY_ROWS * KEY_PITCH + FOOTER;
    struct box panel = middle(stage_box(), WIDTH, height);
    draw_panel(stage, panel, PANEL_RADIUS);
    struct box box = inset(panel, MARGIN, 0);
    cut_top(&box, MARGIN - 4);
    put_heading(stage, prompt, &box);
    cut_top(&box, below_heading);
    draw_field(stage, cut_top(&box, FIELD_HEIGHT), prompt);
    cut_top(&box, below_field);
    draw_keys(stage, cut_top(&box, KEY_ROWS * KEY_PITCH), prompt->editor);

    const struct hint hints[] = {{ACTION_ERASE, PHRASE_erase},
                                 {ACTION_SPACE, PHRASE_space},
                                 {ACTION_CONFIRM, PHRASE_done},
                                 {ACTION_BACK, PHRASE_cancel}};
    draw_hints(stage, box, hints, COUNT_OF(hints));
}

void draw_keyboard(struct stage *stage)
{
    const struct keyboard *it = &stage->screen->keyboard;
    const struct editor *private_field = stage->scene->private_field;
    struct prompt prompt = {line_span(&it->title), line_span(&it->description), COLOR_MUTED,
                            private_field ? private_field : &it->editor,
                            it->is_password && !stage->scene->shows_password};
    draw_prompt(stage, &prompt);
}
