/* A text field over the on-screen keyboard. */
#include "guide/answers.h"
#include "guide/screens/sign_in.h"
#include "guide/view/widgets.h"

#define WIDTH 800.0F
#define MARGIN 32.0F
#define KEY_SPACING 58.0F
#define FIELD_HEIGHT 60.0F
#define FOOTER 60.0F

struct prompt {
    struct span title;
    struct span description;
    color description_tint;
    const struct editor *editor;
    bool is_masked;
};

static void draw_key(struct ui *ui, struct box box, const struct editor *editor, uint32_t key)
{
    struct canvas *canvas = &ui->canvas;
    /* Only a pad needs the focus, and after a click it would show a letter of a password. */
    bool has_focus = ui->scene->uses_pad && key == editor_focused_key(editor);
    color tint = draw_button(ui, box, has_focus, key + 1);
    struct box glyph = middle(box, 28, 28);
    struct span label = key < KEY_SHIFT ? editor_key_text(editor, key) : (struct span){0};
    if (key == KEY_ALPHABET) label = editor_next_alphabet(editor);
    if (key == KEY_DONE) label = say(ui, PHRASE_done);

    if (label.size > 0)
        draw_text(ui, label, inset(box, 4, 10),
                  centred(key < KEY_SHIFT ? plain(22, tint) : bold(19, tint)));
    else if (key == KEY_SHIFT)
        canvas_icon(canvas, glyph, ICON_SHIFT,
                    editor->is_shifted && !has_focus ? COLOR_ACCENT : tint);
    else if (key == KEY_SPACE || key == KEY_ERASE)
        canvas_icon(canvas, glyph, key == KEY_SPACE ? ICON_SPACE : ICON_ERASE, tint);
}

static void draw_keys(struct ui *ui, struct box box, const struct editor *editor)
{
    const float gap = 3;
    ui->canvas.is_mirrored = false; /* A keyboard has one order in every language. */
    box = inset(box, -gap, 0);
    float unit = box.width / KEY_COLUMNS;
    for (uint32_t key = 0; key < KEY_COUNT; key += key < KEY_SHIFT ? 1 : 2) {
        uint32_t row = key / KEY_COLUMNS;
        struct box place = {box.x + unit * (float)(key % KEY_COLUMNS),
                            box.y + KEY_SPACING * (float)row, key < KEY_SHIFT ? unit : 2 * unit,
                            KEY_SPACING};
        draw_key(ui, inset(place, gap, gap), editor, key);
    }
    ui->canvas.is_mirrored = ui->is_mirrored;
}

/* Returns the height that the text takes, and draws it only if `box` is given. */
static float put_passage(struct ui *ui, struct span text, struct text_style style, struct box *box)
{
    if (text.size == 0) return 0;
    struct box room = {box ? box->x : 0, box ? box->y : 0, WIDTH - 2 * MARGIN, 96};
    style = at_top(down_to(style, 14));
    float height = measure_text(ui, text, room, style).height + 8;
    if (box) draw_text(ui, text, room, style);
    if (box) cut_top(box, height);
    return height;
}

static float put_heading(struct ui *ui, const struct prompt *prompt, struct box *box)
{
    float height = put_passage(ui, prompt->title, bold(26, COLOR_TEXT), box);
    return height + put_passage(ui, prompt->description, plain(18, prompt->description_tint), box);
}

static void draw_prompt(struct ui *ui, const struct prompt *prompt)
{
    const float below_heading = 8;
    const float below_field = 14;
    float keys_height = ui->scene->has_keyboard ? 0 : KEY_ROWS * KEY_SPACING;
    float height = MARGIN - 4 + put_heading(ui, prompt, NULL) + below_heading + FIELD_HEIGHT +
                   below_field + keys_height + FOOTER;
    struct box panel = middle(layout_box(), WIDTH, height);
    draw_panel(ui, panel, PANEL_RADIUS);
    struct box box = inset(panel, MARGIN, 0);
    cut_top(&box, MARGIN - 4);
    put_heading(ui, prompt, &box);
    cut_top(&box, below_heading);
    draw_field(ui, cut_top(&box, FIELD_HEIGHT), prompt->editor, prompt->is_masked);
    cut_top(&box, below_field);
    if (keys_height > 0) draw_keys(ui, cut_top(&box, keys_height), prompt->editor);

    const struct key_hint hints[] = {{ACTION_ERASE, PHRASE_erase},
                                     {ACTION_SPACE, PHRASE_space},
                                     {ACTION_CONFIRM, PHRASE_done},
                                     {ACTION_BACK, PHRASE_cancel}};
    draw_hints(ui, box, hints, COUNT_OF(hints));
}

void draw_keyboard(struct ui *ui)
{
    const struct keyboard *it = &ui->screen->keyboard;
    const struct editor *private_field = ui->scene->private_field;
    struct prompt prompt = {text_span(&it->title), text_span(&it->description), COLOR_MUTED,
                            private_field ? private_field : &it->editor,
                            it->is_password && !ui->scene->shows_password};
    draw_prompt(ui, &prompt);
}

static struct span say_recipients(struct ui *ui)
{
    uint32_t count = ui->screen->system.recipients;
    if (count > 1) return say_count(ui, PHRASE_message_to_many, count);
    if (!ui->scene->recipient) return say(ui, PHRASE_new_message);
    return say_with(ui, PHRASE_message_to, span_of(ui->scene->recipient));
}

/* A text that is only unfinished is not yet wrong. Nor is a refused one, once it has been edited.
 */
static void word_form(struct ui *ui, struct prompt *prompt, bool fits)
{
    const struct screen *screen = ui->screen;
    const struct form_answers *answers = &account_texts(ui)->answers;
    const struct seat *owner = player_seat(ui->viewer.session, screen->player);
    enum question_id question = screen->question;
    struct span typed = text_span(&prompt->editor->text);
    if (question == QUESTION_OWN_GAMERTAG && owner)
        prompt->description = say_with(ui, PHRASE_type_own_gamertag, span_of(owner->gamertag));
    if (question == QUESTION_NEW_PASSWORD && screen->form.id == FORM_PASSWORD)
        prompt->description = say(ui, PHRASE_password_ends_others);

    bool is_unedited =
        prompt->is_masked ? typed.size == 0 : span_equal(typed, text_span(&answers->name));
    if (screen->form.is_retry && is_unedited)
        prompt->description = status_of_call(ui).text;
    else if (question == QUESTION_REPEAT_PASSWORD && !fits &&
             typed.size >= answers->new_password.size)
        prompt->description = say(ui, PHRASE_passwords_differ);
    else if (question == QUESTION_NEW_PASSWORD && typed.size > PLAYLOG_PASSWORD_MAX)
        prompt->description = say(ui, PHRASE_too_long);
    else if (fits || typed.size == 0 || prompt->is_masked || question == QUESTION_OWN_GAMERTAG)
        return;
    prompt->description_tint = COLOR_BAD;
}

void draw_question(struct ui *ui)
{
    static const enum phrase phrases[QUESTION_COUNT][2] = {
        [QUESTION_PROFILE_NAME] = {PHRASE_new_profile, PHRASE_name_rule},
        [QUESTION_NEW_NAME] = {PHRASE_change_name, PHRASE_name_rule},
        [QUESTION_USERNAME] = {PHRASE_username, PHRASE_username_hint},
        [QUESTION_PASSWORD] = {PHRASE_password, PHRASE_password_hint},
        [QUESTION_FRIEND] = {PHRASE_add_friend, PHRASE_gamertag_hint},
        [QUESTION_INVITEE] = {PHRASE_invite_to_match, PHRASE_gamertag_hint},
        [QUESTION_RECIPIENT] = {PHRASE_new_message, PHRASE_gamertag_hint},
        [QUESTION_MESSAGE] = {PHRASE_new_message, PHRASE_message_hint},
        [QUESTION_PLAYER_REPORT] = {PHRASE_report_player, PHRASE_report_player_hint},
        [QUESTION_DESCRIPTION] = {PHRASE_describe, PHRASE_describe_to_save},
        [QUESTION_NEW_GAMERTAG] = {PHRASE_pick_gamertag, PHRASE_gamertag_rule},
        [QUESTION_CODE] = {PHRASE_enter_code, PHRASE_code_hint},
        [QUESTION_NEW_USERNAME] = {PHRASE_username, PHRASE_username_rule},
        [QUESTION_NEW_PASSWORD] = {PHRASE_new_password, PHRASE_password_rule},
        [QUESTION_REPEAT_PASSWORD] = {PHRASE_new_password, PHRASE_repeat_password},
        [QUESTION_CURRENT_PASSWORD] = {PHRASE_current_password, PHRASE_password_hint},
        [QUESTION_OWN_GAMERTAG] = {PHRASE_delete_account, PHRASE_type_own_gamertag},
    };
    enum question_id question = ui->screen->question;
    const struct session *session = ui->viewer.session;
    const struct editor unrecorded = {.key = KEY_COLUMNS};
    const struct editor *editor = ui->scene->private_field ? ui->scene->private_field : &unrecorded;
    struct prompt prompt = {say(ui, phrases[question][0]), say(ui, phrases[question][1]),
                            COLOR_MUTED, editor, asks_for_password(question)};
    if (question == QUESTION_MESSAGE) prompt.title = say_recipients(ui);
    if (question == QUESTION_DESCRIPTION && ui->screen->report.sender)
        prompt.description = say(ui, PHRASE_describe_to_send);
    bool fits = fits_question(session, question, editor, &account_texts(ui)->answers);
    if (ui->screen->form.id != FORM_NONE) {
        word_form(ui, &prompt, fits);
    } else if (asks_for_name(question)) {
        struct span name = trimmed_name(editor);
        if (is_name_taken(session, name))
            prompt.description =
                say(ui, question == QUESTION_NEW_NAME ? PHRASE_name_taken : PHRASE_name_in_use);
        if (name.size > 0 && !fits) prompt.description_tint = COLOR_BAD;
    } else if (editor->text.size > 0 && !fits) {
        bool is_text = question == QUESTION_MESSAGE || question == QUESTION_PLAYER_REPORT;
        prompt.description = say(ui, is_text ? PHRASE_too_long : PHRASE_not_a_gamertag);
        prompt.description_tint = COLOR_BAD;
    }
    draw_prompt(ui, &prompt);
}
