/* The Account page, and the pages with its codes and its export. */
#include "guide/screens/pages/account.h"
#include "guide/screens/pages/sign_ins.h"
#include "guide/view/pages/pages.h"

struct account_menu {
    struct owner owner;
    struct menu menu;
};

static struct span value_of(struct ui *ui, struct owner owner, enum phrase label)
{
    switch (label) {
    case PHRASE_change_gamertag:
        return span_of(owner.seat->gamertag);
    case PHRASE_change_name:
        return seat_shown_name(ui->viewer.session, owner.seat);
    case PHRASE_change_username:
        return span_of(account_texts(ui)->username);
    case PHRASE_recovery_codes:
        return say_with(ui, PHRASE_codes_left,
                        say_number(ui, account_of_owner(owner).recovery_codes));
    case PHRASE_sign_ins:
        return say_number(ui, sign_ins_count(owner));
    default:
        return (struct span){0};
    }
}

static void draw_row(struct ui *ui, struct list_row row, const void *context)
{
    const struct account_menu *it = context;
    const struct menu_action *action = &it->menu.actions[row.number];
    struct box box = middle(row.box, row.box.width - 36, 26);
    if (action->kind == MENU_OPEN) {
        canvas_icon(&ui->canvas, cut_right(&box, 16), ICON_RIGHT, COLOR_MUTED);
        cut_right(&box, 12);
    }
    struct span value = value_of(ui, it->owner, action->label);
    if (value.size > 0)
        draw_text(ui, value, cut_right(&box, 280), unshrunk(to_right(plain(17, COLOR_MUTED))));
    color tint = action->label == PHRASE_delete_account ? COLOR_BAD : COLOR_TEXT;
    draw_text(ui, say(ui, action->label), box, plain(18, tint));
}

static void draw_risk(struct ui *ui, struct box box)
{
    box = inset(box, 4, 2);
    canvas_icon(&ui->canvas, middle(cut_left(&box, 36), 22, 22), ICON_WARNING, COLOR_ACCENT);
    cut_left(&box, 6);
    draw_text(ui, say(ui, PHRASE_account_at_risk), box, down_to(plain(15, COLOR_MUTED), 12));
}

void draw_account(struct ui *ui, struct page_frame *page)
{
    struct account_menu it = {page->owner, menu_of(page->owner, page->id)};
    if (!account_is_known(page->owner)) {
        const struct latest_answer *latest =
            remote_latest(ui->viewer.session, owner_gamer(page->owner), CALL_GET_ACCOUNT);
        page->rows.extent.visible = page->rows.extent.rows;
        draw_unanswered(ui, draw_menu(ui, page), latest->waiting ? PLAYLOG_OK : latest->outcome);
        return;
    }
    struct account_row_event account = account_of_owner(page->owner);
    if (!account.has_password && !account.has_token && account.recovery_codes == 0)
        draw_risk(ui, cut_top(&page->body, 44));
    draw_rows(ui, page->body, page->rows, draw_row, &it);
}

static void draw_hint(struct ui *ui, struct box box, struct span text, color tint)
{
    draw_text(ui, text, inset(box, 4, 0), at_top(down_to(plain(18, tint), 13)));
}

static void draw_code(struct ui *ui, struct box box, uint32_t number, float size)
{
    canvas_fill(&ui->canvas, box, CARD_RADIUS, COLOR_PANEL);
    draw_text(ui, say_private(account_texts(ui)->codes[number]), inset(box, 12, 2),
              centred(down_to(bold(size, COLOR_TEXT), 12)));
}

void draw_link_code(struct ui *ui, struct page_frame *page)
{
    struct box box = draw_menu(ui, page);
    draw_hint(ui, cut_top(&box, 76),
              say_with(ui, PHRASE_link_code_hint, say(ui, PHRASE_enter_code)), COLOR_MUTED);
    if (!account_shows_codes(ui->screen)) return;
    uint32_t age = account_texts(ui)->code_age_seconds;
    if (age >= PLAYLOG_LINK_CODE_SECONDS) {
        draw_text(ui, say(ui, PHRASE_code_expired), box, centred(plain(20, COLOR_BAD)));
        return;
    }
    box = middle(box, box.width, 160);
    draw_code(ui, middle(cut_top(&box, 116), 520, 116), 0, 60);
    struct span left = say_count(ui, PHRASE_minutes, (PLAYLOG_LINK_CODE_SECONDS - age + 59) / 60);
    draw_text(ui, say_with(ui, PHRASE_code_lasts, left), box, centred(plain(17, COLOR_MUTED)));
}

/* Says what became of the page's file. Returns false if none has been asked for. */
static bool draw_saving(struct ui *ui, struct box box)
{
    const struct account_texts *texts = account_texts(ui);
    struct span path = span_of(texts->file.text);
    if (texts->saving == REPORT_FAILED)
        draw_hint(ui, box, say(ui, PHRASE_file_not_saved), COLOR_BAD);
    else if (texts->saving == REPORT_SAVED)
        draw_hint(ui, box,
                  span_is_utf8(path) ? say_with(ui, PHRASE_report_saved, path)
                                     : say(ui, PHRASE_done),
                  COLOR_GOOD);
    return texts->saving != REPORT_NONE;
}

void draw_recovery_codes(struct ui *ui, struct page_frame *page)
{
    struct box box = draw_menu(ui, page);
    if (!account_shows_codes(ui->screen)) {
        draw_hint(ui, cut_top(&box, 36), value_of(ui, page->owner, PHRASE_recovery_codes),
                  COLOR_MUTED);
        draw_hint(ui, box, say(ui, PHRASE_recovery_hint), COLOR_TEXT);
        return;
    }
    struct box hint = cut_top(&box, 68);
    if (!draw_saving(ui, hint)) draw_hint(ui, hint, say(ui, PHRASE_keep_codes), COLOR_MUTED);
    const uint32_t lines = PLAYLOG_RECOVERY_CODES / 2;
    float height = box.height / (float)lines;
    for (uint32_t line = 0; line < lines; line++) {
        struct box pair = cut_top(&box, height);
        draw_code(ui, inset(cut_left(&pair, pair.width / 2), 3, 3), 2 * line, 18);
        draw_code(ui, inset(pair, 3, 3), 2 * line + 1, 18);
    }
}

void draw_export(struct ui *ui, struct page_frame *page)
{
    struct box box = draw_menu(ui, page);
    draw_hint(ui, cut_top(&box, 90), say(ui, PHRASE_export_hint), COLOR_TEXT);
    draw_saving(ui, box);
}
