/* The pages about one gamer, message or invitation. */
#include "guide/screens/pages/menus.h"
#include "guide/view/online.h"
#include "guide/view/pages/pages.h"
#include "guide/view/pictures.h"

#define DEED_PITCH 50.0F

static void draw_deed(struct stage *stage, struct list_row row, const void *context)
{
    const struct deed *deed = &((const struct menu *)context)->deeds[row.number];
    struct box box = middle(row.box, row.box.width - 36, 26);
    if (deed->kind == DEED_OPEN)
        canvas_icon(&stage->canvas, cut_right(&box, 16), ICON_RIGHT, COLOR_MUTED);
    draw_text(stage, say(stage, deed->label), box, plain(18, COLOR_TEXT));
}

/* Returns the room above it. */
static struct box draw_menu(struct stage *stage, struct page_frame *page)
{
    struct menu menu = menu_of(page->owner, page->owner.system->place.page);
    draw_heading(stage, page, page->title);
    page->rows.draw = draw_deed;
    page->rows.context = &menu;
    struct box box = page->body;
    draw_rows(stage, cut_bottom(&box, DEED_PITCH * (float)page->rows.extent.visible), page->rows);
    cut_bottom(&box, 10);
    return box;
}

/* Returns the room below the name. */
static struct box draw_name(struct stage *stage, struct box box, struct span gamertag, float side)
{
    uint32_t seat = stage->viewer.session->players[stage->screen->player];
    draw_face(stage, middle(cut_left(&box, side), side, side), seat, gamertag);
    cut_left(&box, 18);
    draw_text(stage, gamertag, cut_top(&box, 32), down_to(bold(24, COLOR_TEXT), 14));
    return box;
}

static struct remark remark_of_relation(struct stage *stage, struct owner owner)
{
    struct relation it = menus_relation(owner);
    if (it.is_self) return (struct remark){say(stage, PHRASE_signed_in), COLOR_GOOD};
    if (it.is_blocked) return (struct remark){say(stage, PHRASE_blocked), COLOR_FAINT};
    if (it.friend_row.type == EVENT_friend_row)
        return remark_of_friend(stage, &it.friend_row.friend_row);
    return (struct remark){say(stage, PHRASE_not_a_friend), COLOR_FAINT};
}

static struct span say_stars(struct stage *stage, uint32_t quarters)
{
    static const char *const patterns[] = {"{0}", "{0}¼", "{0}½", "{0}¾"};
    struct span whole = quarters < 4 ? span_of("") : say_number(stage, quarters / 4);
    struct span stars = say_pattern(stage, span_of(patterns[quarters % 4]), whole);
    return say_with(stage, PHRASE_stars, stars);
}

/* Why there is no profile to show. */
static struct remark remark_of_absence(struct stage *stage, struct owner owner)
{
    const struct session *session = stage->viewer.session;
    const struct latest *card = remote_latest(session, owner_gamer(owner), CALL_READ_CARD);
    if (card->waiting > 0) return (struct remark){say(stage, PHRASE_waiting), COLOR_MUTED};
    if (!remote_latest(session, owner_gamer(owner), CALL_GET_PRIVILEGES)->has_come)
        return remark_of_failure(stage, PLAYLOG_NETWORK);
    if (!menus_may_view_profile(owner)) return remark_of_failure(stage, PLAYLOG_NO_PRIVILEGE);
    if (card->outcome == PLAYLOG_OK) return (struct remark){0};
    return remark_of_refusal(stage, CALL_READ_CARD, card->outcome);
}

static void draw_profile(struct stage *stage, struct box box, const struct profile_row_event *it)
{
    struct box line = cut_top(&box, 26);
    draw_score(stage, &line, say_number(stage, it->score), 20, COLOR_TEXT);
    cut_right(&line, 12);
    struct span facts =
        say_with(stage, PHRASE_achievement_count, say_number(stage, it->achievements));
    if (it->zone > 0 && it->zone < zone_words.count)
        facts = say_both(stage, facts, say(stage, PHRASE_zone + 1 + it->zone));
    if (it->quarter_stars > 0) facts = say_both(stage, facts, say_stars(stage, it->quarter_stars));
    draw_text(stage, facts, line, plain(16, COLOR_MUTED));
    draw_text(stage, it->motto, box, down_to(plain(16, COLOR_FAINT), 14));
}

void draw_gamer(struct stage *stage, struct page_frame *page)
{
    const struct session *session = stage->viewer.session;
    struct owner owner = page->owner;
    struct subject gamer = subject_of(span_of(owner.system->subject.gamertag), (struct span){0});
    struct event row;
    bool has_profile = menus_may_view_profile(owner) &&
                       subject_find(session, owner_rows(owner, CALL_READ_CARD), &gamer, &row) &&
                       row.type == EVENT_profile_row;
    /* The server knows how the name is spelt. */
    if (has_profile) gamer = subject_of_row(session, &row);

    struct box box = draw_menu(stage, page);
    box = draw_name(stage, inset(box, 4, 8), span_of(gamer.gamertag), 104);
    draw_remark(stage, cut_top(&box, 26), remark_of_relation(stage, owner));
    struct remark remark = remark_of_absence(stage, owner);
    if (has_profile)
        draw_profile(stage, box, &row.profile_row);
    else
        draw_text(stage, remark.text, cut_top(&box, 26), plain(16, remark.tint));
}

/* A few words from or about the page's gamer, above the menu. */
static void draw_note(struct stage *stage, struct page_frame *page, struct span detail,
                      struct span text)
{
    struct box box = inset(draw_menu(stage, page), 4, 0);
    struct box line =
        draw_name(stage, cut_top(&box, 56), span_of(page->owner.system->subject.gamertag), 56);
    draw_text(stage, detail, line, unshrunk(plain(16, COLOR_MUTED)));
    cut_top(&box, 14);
    draw_text(stage, text, box, at_top(down_to(plain(20, COLOR_TEXT), 13)));
}

void draw_letter(struct stage *stage, struct page_frame *page)
{
    struct event row;
    if (!menus_find_item(page->owner, &row) || row.type == EVENT_friend_row) {
        draw_note(stage, page, (struct span){0}, say(stage, PHRASE_gone));
        return;
    }
    bool is_message = row.type == EVENT_message_row;
    struct span age = say_age(stage, is_message ? row.message_row.sent : row.invitation_row.sent);
    draw_note(stage, page, age, say_item(stage, &row));
}

void draw_warning(struct stage *stage, struct page_frame *page)
{
    bool blocks = page->owner.system->place.page == PAGE_BLOCK;
    draw_note(stage, page, remark_of_relation(stage, page->owner).text,
              say(stage, blocks ? PHRASE_block_warning : PHRASE_remove_friend_warning));
}
