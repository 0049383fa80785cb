/* The pages that are a list of options. */
#include "guide/screens/pages/options.h"
#include "guide/view/pages/pages.h"
#include "io/log/log.h"

static void draw_switch(struct ui *ui, struct box *box, bool is_on)
{
    struct box track = middle(cut_right(box, 48), 48, 26);
    canvas_fill(&ui->canvas, track, 13, is_on ? COLOR_GOOD : COLOR_PANEL);
    struct box knob = inset(is_on ? cut_right(&track, 26) : cut_left(&track, 26), 4, 4);
    canvas_fill(&ui->canvas, knob, 9, is_on ? COLOR_PANEL : COLOR_FAINT);
    draw_text(ui, say(ui, is_on ? PHRASE_on : PHRASE_off), inset(cut_right(box, 110), 12, 0),
              to_right(plain(17, COLOR_MUTED)));
}

struct box draw_arrows(struct ui *ui, struct box box, struct list_row row)
{
    struct box ends[] = {cut_left(&box, 32), cut_right(&box, 32)};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        canvas_icon(&ui->canvas, middle(ends[i], 16, 16), i ? ICON_RIGHT : ICON_LEFT,
                    row.has_focus ? COLOR_ACCENT : COLOR_FAINT);
        ui_hotspot(ui, middle(ends[i], 32, 32), 16, i ? ACTION_RIGHT : ACTION_LEFT,
                   TARGET_ROW + row.number);
    }
    return box;
}

static void draw_color(struct ui *ui, struct box box, uint32_t argb)
{
    if (argb == 0) {
        draw_text(ui, say(ui, PHRASE_no_color), box, centred(plain(17, COLOR_TEXT)));
        return;
    }
    canvas_fill(&ui->canvas, middle(box, 72, 24), 8, argb << 8 | 0xff);
    canvas_outline(&ui->canvas, middle(box, 72, 24), 8, 1, with_alpha(WHITE, 0x50));
}

static void draw_dots(struct ui *ui, struct box box, uint32_t chosen)
{
    float spacing = box.width / PART_KINDS;
    for (uint32_t kind = 0; kind < PART_KINDS; kind++) {
        float size = kind == chosen ? 9 : 5;
        canvas_fill(&ui->canvas, middle(cut_left(&box, spacing), size, size), size,
                    kind == chosen ? COLOR_TEXT : COLOR_FAINT);
    }
}

static void draw_report(struct ui *ui, struct box *box)
{
    const struct system_guide *system = &ui->screen->system;
    if (system->report == REPORT_NONE) return;
    struct box room = inset(cut_right(box, 420), 0, -8);
    if (system->report == REPORT_FAILED) {
        draw_text(ui, say(ui, PHRASE_report_failed), room, to_right(plain(16, COLOR_BAD)));
        return;
    }
    const char *store = ui->scene->store;
    if (store && span_is_utf8(span_of(store)))
        draw_text(ui, say_pattern(ui, span_of("{0}/" REPORTS_FOLDER), span_of(store)),
                  cut_bottom(&room, room.height / 2),
                  to_right(down_to(plain(14, COLOR_MUTED), 12)));
    draw_text(ui, say_with(ui, PHRASE_report_saved, text_span(&system->report_name)), room,
              to_right(plain(15, COLOR_GOOD)));
}

static void draw_value(struct ui *ui, struct box *box, struct list_row row,
                       const struct option *option, struct owner owner)
{
    const struct profile *profile = &owner.seat->profile;
    switch (option->kind) {
    case OPTION_LINK:
        canvas_icon(&ui->canvas, cut_right(box, 16), ICON_RIGHT, COLOR_MUTED);
        break;
    case OPTION_SWITCH:
    case OPTION_INVERSE_SWITCH:
        draw_switch(ui, box,
                    profile_get(profile, option->setting) == (option->kind == OPTION_SWITCH));
        break;
    case OPTION_CHOICE:
    case OPTION_ACCOUNT: {
        uint32_t value = option->kind == OPTION_ACCOUNT
                             ? options_account_value(owner, option->action)
                             : profile_get(profile, option->setting) % SETTING_CHOICES;
        draw_text(ui, say(ui, option->label + 1 + value), draw_arrows(ui, cut_right(box, 200), row),
                  centred(plain(17, COLOR_TEXT)));
        break;
    }
    case OPTION_COLOR:
        draw_color(ui, draw_arrows(ui, cut_right(box, 200), row),
                   profile_get(profile, option->setting));
        break;
    case OPTION_PART:
        draw_dots(ui, draw_arrows(ui, cut_right(box, 176), row),
                  portrait_part(portrait_of(profile), option->part));
        break;
    case OPTION_SHUFFLE:
        canvas_icon(&ui->canvas, inset(cut_right(box, 32), 7, 0), ICON_SCORE, COLOR_ACCENT);
        break;
    case OPTION_EFFECT:
        if (option->effect == EFFECT_REPORT) draw_report(ui, box);
        break;
    case OPTION_NAME:
        draw_text(ui, seat_shown_name(ui->viewer.session, owner.seat), cut_right(box, 320),
                  unshrunk(to_right(plain(17, COLOR_MUTED))));
        break;
    case OPTION_END:
        break;
    }
}

static void draw_option(struct ui *ui, struct list_row row, const void *context)
{
    const struct owner *owner = context;
    const struct option *option = options_at(*owner, owner->system->place.page, row.number);
    struct box box = middle(row.box, row.box.width - 36, 26);
    draw_value(ui, &box, row, option, *owner);
    draw_text(ui, say(ui, option->label), box, plain(18, COLOR_TEXT));
}

void draw_options(struct ui *ui, struct page_frame *page)
{
    if (page->rows.extent.rows == 0) return;
    enum option_kind kind = options_at(page->owner, page->id, page->rows.list.focus)->kind;
    if (kind != OPTION_LINK && kind != OPTION_EFFECT) page->accept = PHRASE_change;
    draw_rows(ui, page->body, page->rows, draw_option, &page->owner);
}

void draw_portrait_options(struct ui *ui, struct page_frame *page)
{
    const struct profile *profile = &page->owner.seat->profile;
    struct box stand = inset(cut_left(&page->body, 280), 0, 3);
    cut_left(&page->body, 10);
    draw_card(ui, stand, false);
    stand = middle(stand, 224, 276);
    struct avatar portrait = avatar_of_portrait(portrait_of(profile));
    draw_avatar(ui, cut_top(&stand, 224), &portrait);
    draw_text(ui, seat_shown_name(ui->viewer.session, page->owner.seat), cut_bottom(&stand, 32),
              centred(down_to(bold(22, COLOR_TEXT), 14)));
    draw_options(ui, page);
}

static void draw_licence(struct ui *ui, struct box box)
{
    const struct session *session = ui->viewer.session;
    struct span version = text_span(&session->guide->game_version);
    bool is_trial = session->simulates_trial;
    draw_card(ui, box, false);
    box = inset(box, 18, 18);
    struct box tile = cut_left(&box, box.height);
    canvas_fill(&ui->canvas, tile, CARD_RADIUS, COLOR_PANEL);
    canvas_icon(&ui->canvas, inset(tile, 15, 15), ICON_PACKAGE, COLOR_ACCENT);
    struct box badge = middle(cut_right(&box, 132), 132, 32);
    color tint = is_trial ? COLOR_ACCENT : COLOR_GOOD;
    canvas_fill(&ui->canvas, badge, 16, with_alpha(tint, 0x28));
    draw_text(ui, say(ui, is_trial ? PHRASE_trial : PHRASE_full_game), inset(badge, 10, 4),
              centred(bold(16, tint)));
    box = middle(box, box.width - 32, version.size > 0 ? 54 : 32);
    draw_text(ui, say(ui, PHRASE_this_game), cut_top(&box, 32), bold(22, COLOR_TEXT));
    if (version.size > 0)
        draw_text(ui, say_with(ui, PHRASE_version, version), box, plain(16, COLOR_MUTED));
}

void draw_game_content(struct ui *ui, struct page_frame *page)
{
    struct box rest = page->body;
    draw_licence(ui, inset(cut_top(&rest, 104), 0, 3));
    if (page->rows.extent.rows > 0) page->body = cut_top(&rest, 56);
    draw_options(ui, page);
    draw_empty(ui, rest, ICON_PACKAGE, PHRASE_no_content, PHRASE_no_content_hint);
}
