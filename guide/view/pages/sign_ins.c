/* An account's sign-ins. */
#include "guide/screens/pages/sign_ins.h"
#include "guide/view/pages/pages.h"

static void draw_sign_in_entry(struct ui *ui, struct box box, const struct sign_in_row_event *it)
{
    static const enum phrase methods[] = {
        [PLAYLOG_METHOD_LOGIN] = PHRASE_by_login,
        [PLAYLOG_METHOD_SIGN_UP] = PHRASE_by_sign_up,
        [PLAYLOG_METHOD_LINK_CODE] = PHRASE_by_link_code,
        [PLAYLOG_METHOD_RECOVERY_CODE] = PHRASE_by_recovery_code,
    };
    box = middle(box, box.width - 36, 46);
    playlog_ticks now = remote_now(ui->viewer.session);
    playlog_ticks age = it->last_used < 0 || it->last_used > now ? 0 : now - it->last_used;
    struct status_text tag = {say_age(ui, age), COLOR_MUTED};
    if (it->is_current) tag = (struct status_text){say(ui, PHRASE_this_device), COLOR_GOOD};
    draw_text(ui, tag.text, cut_right(&box, 170), to_right(plain(16, tag.tint)));
    draw_text(ui, it->title, cut_top(&box, 24), unshrunk(bold(18, COLOR_TEXT)));
    if (it->method < COUNT_OF(methods))
        draw_text(ui, say(ui, methods[it->method]), box, down_to(plain(16, COLOR_MUTED), 14));
}

static void draw_row(struct ui *ui, struct list_row row, const void *context)
{
    struct sign_in_row_event it;
    if (sign_ins_at(*(const struct owner *)context, row.number, &it))
        draw_sign_in_entry(ui, row.box, &it);
    else
        draw_text(ui, say(ui, PHRASE_end_other_sign_ins), middle(row.box, row.box.width - 36, 26),
                  plain(18, COLOR_TEXT));
}

void draw_sign_ins(struct ui *ui, struct page_frame *page)
{
    struct sign_in_row_event it;
    if (sign_ins_at(page->owner, page->rows.list.focus, &it))
        page->accept = it.is_current ? PHRASE_COUNT : PHRASE_sign_out;
    draw_rows(ui, page->body, page->rows, draw_row, &page->owner);
}

void draw_end_sign_in(struct ui *ui, struct page_frame *page)
{
    struct box box = draw_menu(ui, page);
    struct sign_in_row_event it;
    if (sign_ins_find_selected(page->owner, &it)) {
        struct box card = cut_top(&box, 64);
        canvas_fill(&ui->canvas, card, CARD_RADIUS, COLOR_PANEL);
        draw_sign_in_entry(ui, card, &it);
        cut_top(&box, 16);
    }
    draw_text(ui, say(ui, PHRASE_end_sign_in_warning), inset(box, 4, 0),
              at_top(down_to(plain(20, COLOR_TEXT), 13)));
}
