/* The pages about one gamer, message or invitation. */
#include "guide/screens/pages/menus.h"
#include "guide/view/pages/pages.h"

#define ACTION_SPACING 50.0F

static void draw_action(struct ui *ui, struct list_row row, const void *context)
{
    const struct menu_action *action = &((const struct menu *)context)->actions[row.number];
    struct box box = middle(row.box, row.box.width - 36, 26);
    if (action->kind == MENU_OPEN)
        canvas_icon(&ui->canvas, cut_right(&box, 16), ICON_RIGHT, COLOR_MUTED);
    draw_text(ui, say(ui, action->label), box, plain(18, COLOR_TEXT));
}

struct box draw_menu(struct ui *ui, struct page_frame *page)
{
    struct menu menu = menu_of(page->owner, page->id);
    struct box box = page->body;
    struct box rows = cut_bottom(&box, ACTION_SPACING * (float)page->rows.extent.visible);
    draw_rows(ui, rows, page->rows, draw_action, &menu);
    cut_bottom(&box, 10);
    return box;
}

/* Draws a gamer's face and name, and returns the room below the name. */
static struct box draw_name(struct ui *ui, struct box box, struct span gamertag, float side)
{
    uint32_t seat = ui->viewer.session->players[ui->screen->player];
    draw_face(ui, middle(cut_left(&box, side), side, side), seat, gamertag);
    cut_left(&box, 18);
    draw_text(ui, say_gamer(ui, seat, gamertag), cut_top(&box, 32),
              down_to(bold(24, COLOR_TEXT), 14));
    return box;
}

static struct status_text status_of_relation(struct ui *ui, struct owner owner)
{
    struct relation it = menus_relation(owner);
    if (it.is_self) return (struct status_text){say(ui, PHRASE_signed_in), COLOR_GOOD};
    if (it.is_blocked) return (struct status_text){say(ui, PHRASE_blocked), COLOR_FAINT};
    if (it.friend_row.type == EVENT_friend_row)
        return status_of_friend(ui, &it.friend_row.friend_row);
    return (struct status_text){say(ui, PHRASE_not_a_friend), COLOR_FAINT};
}

static struct span say_stars(struct ui *ui, uint32_t quarters)
{
    static const char *const patterns[] = {"{0}", "{0}¼", "{0}½", "{0}¾"};
    struct span whole = quarters < 4 ? span_of("") : say_number(ui, quarters / 4);
    struct span stars = say_pattern(ui, span_of(patterns[quarters % 4]), whole);
    return say_with(ui, PHRASE_stars, stars);
}

/* Says why there is no profile to show. */
static struct status_text status_of_absence(struct ui *ui, struct owner owner)
{
    const struct session *session = ui->viewer.session;
    const struct latest_answer *card = remote_latest(session, owner_gamer(owner), CALL_READ_CARD);
    if (card->waiting > 0) return (struct status_text){say(ui, PHRASE_waiting), COLOR_MUTED};
    if (!remote_latest(session, owner_gamer(owner), CALL_GET_PRIVILEGES)->has_succeeded)
        return status_of_failure(ui, PLAYLOG_NETWORK);
    if (!menus_may_view_profile(owner)) return status_of_failure(ui, PLAYLOG_NO_PRIVILEGE);
    if (card->outcome == PLAYLOG_OK) return (struct status_text){0};
    return status_of_refusal(ui, CALL_READ_CARD, card->outcome);
}

static void draw_profile(struct ui *ui, struct box box, const struct profile_row_event *it)
{
    struct box line = cut_top(&box, 26);
    draw_score(ui, &line, it->score, 20, COLOR_TEXT);
    cut_right(&line, 12);
    struct span facts = say_count(ui, PHRASE_achievement_count, it->achievements);
    if (it->zone > 0 && it->zone < zone_words.count)
        facts = say_both(ui, facts, say(ui, PHRASE_zone + 1 + it->zone));
    if (it->quarter_stars > 0) facts = say_both(ui, facts, say_stars(ui, it->quarter_stars));
    draw_text(ui, facts, line, plain(16, COLOR_MUTED));
    draw_text(ui, it->motto, box, down_to(plain(16, COLOR_FAINT), 14));
}

void draw_gamer(struct ui *ui, struct page_frame *page)
{
    const struct session *session = ui->viewer.session;
    struct owner owner = page->owner;
    struct selection gamer = owner.system->selection;
    struct event row;
    bool has_profile = menus_may_view_profile(owner) &&
                       menus_find_gamer(owner, CALL_READ_CARD, &row) &&
                       row.type == EVENT_profile_row;
    /* The server knows how the name is spelt. */
    if (has_profile) gamer = selection_of_row(session, &row);

    struct box box = draw_menu(ui, page);
    box = draw_name(ui, inset(box, 4, 8), span_of(gamer.gamertag), 104);
    draw_status(ui, cut_top(&box, 26), status_of_relation(ui, owner));
    struct status_text status = status_of_absence(ui, owner);
    if (has_profile)
        draw_profile(ui, box, &row.profile_row);
    else
        draw_text(ui, status.text, cut_top(&box, 26), plain(16, status.tint));
}

/* Draws the menu, and above it a few words from or about the selected gamer. */
static void draw_note(struct ui *ui, struct page_frame *page, struct span detail, struct span text)
{
    struct box box = inset(draw_menu(ui, page), 4, 0);
    struct box line =
        draw_name(ui, cut_top(&box, 56), span_of(page->owner.system->selection.gamertag), 56);
    draw_text(ui, detail, line, unshrunk(plain(16, COLOR_MUTED)));
    cut_top(&box, 14);
    draw_text(ui, text, box, at_top(down_to(plain(20, COLOR_TEXT), 13)));
}

void draw_inbox_item(struct ui *ui, struct page_frame *page)
{
    struct event row;
    if (!menus_find_item(page->owner, &row) || row.type == EVENT_friend_row)
        draw_note(ui, page, (struct span){0}, say(ui, PHRASE_gone));
    else
        draw_note(ui, page, say_item_age(ui, &row), say_item(ui, &row));
}

void draw_warning(struct ui *ui, struct page_frame *page)
{
    struct span warning = say(ui, guide_pages[page->id].warning);
    draw_note(ui, page, status_of_relation(ui, page->owner).text, warning);
}
