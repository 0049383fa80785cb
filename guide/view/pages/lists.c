/* The lists of friends, of the party, of recent players and of messages. */
#include "guide/screens/pages/lists.h"
#include "guide/view/online.h"
#include "guide/view/pages/pages.h"
#include "guide/view/pictures.h"

static void draw_command(struct stage *stage, struct box box, struct box picture,
                         enum entry_kind kind)
{
    static const struct {
        enum phrase label;
        enum icon icon;
    } commands[] = {
        [ENTRY_ADD_FRIEND] = {PHRASE_add_friend, ICON_PLUS},
        [ENTRY_INVITE_RECIPIENTS] = {PHRASE_invite_many, ICON_LETTER},
        [ENTRY_INVITE_TYPED] = {PHRASE_invite_by_gamertag, ICON_PLUS},
        [ENTRY_NEW_MESSAGE] = {PHRASE_new_message, ICON_PLUS},
        [ENTRY_INVITE_FRIENDS] = {PHRASE_invite_friends, ICON_PLUS},
        [ENTRY_PARTY_MATCHES] = {PHRASE_party_matches, ICON_RIGHT},
        [ENTRY_LEAVE_PARTY] = {PHRASE_leave_party, ICON_LEFT},
    };
    canvas_outline(&stage->canvas, picture, 11, 1.5F, COLOR_FAINT);
    canvas_icon(&stage->canvas, inset(picture, 13, 13), commands[kind].icon, COLOR_LAMP);
    uint32_t count = stage->screen->system.recipients;
    struct span label = say_with(stage, commands[kind].label, say_number(stage, count));
    if (kind == ENTRY_INVITE_RECIPIENTS && count == 1 && stage->scene->recipient)
        label = say_with(stage, PHRASE_invite_gamer, span_of(stage->scene->recipient));
    draw_text(stage, label, box, plain(18, COLOR_TEXT));
}

/* What stands at the right of a name. */
static struct remark tag_of(struct stage *stage, const struct event *row)
{
    color tint = is_news(row) ? COLOR_LAMP : COLOR_FAINT;
    if (row->type == EVENT_message_row)
        return (struct remark){say_age(stage, row->message_row.sent), tint};
    if (row->type == EVENT_invitation_row)
        return (struct remark){say_age(stage, row->invitation_row.sent), tint};
    if (row->friend_row.flags & PLAYLOG_FRIEND_INVITE_SENT)
        return (struct remark){say(stage, PHRASE_invited), COLOR_MUTED};
    if (row->friend_row.flags & PLAYLOG_FRIEND_JOINABLE)
        return (struct remark){say(stage, PHRASE_joinable), COLOR_GOOD};
    if (row->friend_row.flags & PLAYLOG_FRIEND_LEADS_PARTY)
        return (struct remark){say(stage, PHRASE_leader), COLOR_MUTED};
    return (struct remark){0};
}

static void draw_entry(struct stage *stage, struct list_row row, const void *context)
{
    const struct owner *owner = context;
    struct entry entry = lists_entry(*owner, owner->system->place.page, row.number);
    struct box box = inset(row.box, 7, 7);
    struct box picture = cut_left(&box, box.height);
    box = inset(box, 12, 0);
    if (entry.kind >= ENTRY_ADD_FRIEND) {
        draw_command(stage, box, picture, entry.kind);
        return;
    }
    struct span gamertag = row_gamertag(stage->viewer.session, &entry.row);
    draw_face(stage, picture, owner_gamer(*owner), gamertag);
    struct box above = entry.kind == ENTRY_RECENT ? box : cut_top(&box, 24);
    struct remark tag = tag_of(stage, &entry.row);
    if (tag.text.size > 0)
        draw_text(stage, tag.text, cut_right(&above, 120), to_right(plain(14, tag.tint)));
    draw_text(stage, gamertag, above, unshrunk(bold(18, COLOR_TEXT)));

    if (entry.kind == ENTRY_RECENT) return;
    if (entry.kind == ENTRY_BLOCKED)
        draw_remark(stage, box, (struct remark){say(stage, PHRASE_blocked), COLOR_FAINT});
    else if (entry.row.type == EVENT_friend_row)
        draw_remark(stage, box, remark_of_friend(stage, &entry.row.friend_row));
    else if (is_news(&entry.row))
        draw_remark(stage, box, (struct remark){say_item(stage, &entry.row), COLOR_LAMP});
    else
        draw_text(stage, say_item(stage, &entry.row), box, down_to(plain(16, COLOR_FAINT), 14));
}

static const struct emptiness {
    enum service_call list;
    enum icon icon;
    enum phrase title;
    enum phrase hint;
} emptinesses[PAGE_COUNT] = {
    [PAGE_FRIENDS] = {CALL_GET_FRIENDS, ICON_PERSON, PHRASE_no_friends, PHRASE_no_friends_hint},
    [PAGE_GAME_INVITE] = {CALL_GET_FRIENDS, ICON_PERSON, PHRASE_no_friends, PHRASE_no_friends_hint},
    [PAGE_PARTY] = {CALL_GET_PARTY, ICON_PEOPLE, PHRASE_no_party, PHRASE_no_party_hint},
    [PAGE_MESSAGES] = {CALL_GET_MESSAGES, ICON_LETTER, PHRASE_no_messages, PHRASE_no_messages_hint},
    [PAGE_PARTY_MATCHES] = {CALL_GET_PARTY, ICON_PEOPLE, PHRASE_no_matches, PHRASE_no_matches_hint},
};

void draw_unanswered(struct stage *stage, struct box box, playlog_result outcome)
{
    struct remark remark = {say(stage, PHRASE_waiting), COLOR_MUTED};
    if (outcome != PLAYLOG_OK) remark = remark_of_failure(stage, outcome);
    draw_text(stage, remark.text, middle(box, box.width - 80, 60), centred(plain(18, remark.tint)));
}

bool draw_if_list_is_missing(struct stage *stage, struct box box, struct owner owner,
                             enum service_call list)
{
    const struct session *session = stage->viewer.session;
    const struct latest *latest = remote_latest(session, owner_gamer(owner), list);
    if (!seat_is_account(owner.seat) || latest->has_come) return false;
    draw_unanswered(stage, box, session->remote->is_reachable ? latest->outcome : PLAYLOG_NETWORK);
    return true;
}

static void draw_emptiness(struct stage *stage, struct box box, struct owner owner)
{
    const struct emptiness *it = &emptinesses[owner.system->place.page];
    if (owner.system->place.page == PAGE_RECENT_PLAYERS)
        draw_empty(stage, box, ICON_CLOCK, PHRASE_no_recent_players, PHRASE_no_recent_players_hint);
    else if (!draw_if_list_is_missing(stage, box, owner, it->list))
        draw_empty(stage, box, it->icon, it->title, it->hint);
}

void draw_list(struct stage *stage, struct page_frame *page)
{
    enum page_id id = page->owner.system->place.page;
    draw_heading(stage, page, page->title);
    page->rows.draw = draw_entry;
    page->rows.context = &page->owner;
    draw_rows(stage, page->body, page->rows);
    if (id == PAGE_PARTY_MATCHES) page->accept = PHRASE_join_match;
    if (id == PAGE_GAME_INVITE) page->accept = PHRASE_invite;

    uint32_t count = page->rows.extent.rows;
    if (count > 1 || (count == 1 && lists_entry(page->owner, id, 0).kind < ENTRY_ADD_FRIEND))
        return;
    cut_top(&page->body, (float)count * page->body.height / (float)page->rows.extent.visible);
    draw_emptiness(stage, page->body, page->owner);
}
