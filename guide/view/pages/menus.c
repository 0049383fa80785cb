/* The pages about one gamer, message or invitation. */
#include "guide/screens/pages/menus.h"
#include "guide/view/online.h"
#include "guide/view/pages/pages.h"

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
    canvas_portrait(&stage->canvas, middle(cut_left(&box, side), side, side),
                    portrait_of_name(gamertag));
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

static void draw_profile(struct stage *stage, struct box box, const struct profile_row_event *it)
{
    struct box line = cut_top(&box, 26);
    draw_score(stage, &line, say_number(stage, it->score), 20, COLOR_TEXT);
    cut_right(&line, 12);
    struct span facts =
        say_with(stage, PHRASE_achievement_count, say_number(stage, it->achievements));
    if (it->zone > 0 && it->zone < zone_words.count)
        facts = say_both(stage, facts, say(stage, PHRASE_zone + 1 + it->zone));
    if (it->quarter_stars > 0)
        facts =
            say_both(stage, facts,
                     say_with(stage, PHRASE_stars, say_number(stage, (it->quarter_stars + 2) / 4)));
    draw_text(stage, facts, line, plain(16, COLOR_MUTED));
    draw_text(stage, it->motto, box, down_to(plain(16, COLOR_FAINT), 14));
}

void draw_gamer(struct stage *stage, struct page_frame *page)
{
    const struct session *session = stage->viewer.session;
    struct owner owner = page->owner;
    struct subject gamer = subject_of(span_of(owner.system->subject.gamertag), (struct span){0});
    struct event row;
    bool may_view = menus_may_view_profile(owner);
    bool has_profile = may_view &&
                       subject_find(session, owner_rows(owner, CALL_READ_CARD), &gamer, &row) &&
                       row.type == EVENT_profile_row;
    /* The server knows how the name is spelt. */
    if (has_profile) gamer = subject_of_row(session, &row);

    struct box box = draw_menu(stage, page);
    box = draw_name(stage, inset(box, 4, 8), span_of(gamer.gamertag), 104);
    draw_remark(stage, cut_top(&box, 26), remark_of_relation(stage, owner));
    const struct latest *latest = remote_latest(session, owner_gamer(owner), CALL_READ_CARD);
    struct remark remark = {say(stage, PHRASE_waiting), COLOR_MUTED};
    if (latest->waiting == 0)
        remark = remark_of_failure(stage, may_view ? latest->outcome : PLAYLOG_NO_PRIVILEGE);
    if (has_profile)
        draw_profile(stage, box, &row.profile_row);
    else
        draw_text(stage, remark.text, cut_top(&box, 26), plain(16, remark.tint));
}

void draw_letter(struct stage *stage, struct page_frame *page)
{
    struct box box = inset(draw_menu(stage, page), 4, 0);
    struct box line =
        draw_name(stage, cut_top(&box, 56), span_of(page->owner.system->subject.gamertag), 56);
    cut_top(&box, 14);
    struct event row;
    struct span text = say(stage, PHRASE_gone);
    if (menus_find_item(page->owner, &row) && row.type != EVENT_friend_row) {
        bool is_message = row.type == EVENT_message_row;
        draw_text(stage,
                  say_age(stage, is_message ? row.message_row.sent : row.invitation_row.sent), line,
                  plain(16, COLOR_MUTED));
        text = say_item(stage, &row);
    }
    draw_text(stage, text, box, at_top(down_to(plain(20, COLOR_TEXT), 13)));
}
