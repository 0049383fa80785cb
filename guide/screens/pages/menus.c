#include "guide/screens/pages/menus.h"

enum {
    VISIBLE_ROWS = 5
};

static bool find_gamer(struct owner owner, enum service_call list, struct event *row)
{
    struct subject gamer = subject_of(span_of(owner.system->subject.gamertag), (struct span){0});
    return subject_find(owner.viewer->session, owner_rows(owner, list), &gamer, row);
}

struct relation menus_relation(struct owner owner)
{
    struct relation it = {.is_self =
                              is_owners_gamertag(owner, span_of(owner.system->subject.gamertag))};
    struct event row;
    it.is_blocked = find_gamer(owner, CALL_GET_BLOCKED, &row);
    it.is_in_party = find_gamer(owner, CALL_GET_PARTY, &it.friend_row);
    if (find_gamer(owner, CALL_GET_FRIENDS, &row)) {
        it.friend_row = row;
        it.friend_flags = row.friend_row.flags;
    }
    return it;
}

bool menus_find_item(struct owner owner, struct event *row)
{
    static const enum service_call lists[] = {CALL_GET_MESSAGES, CALL_GET_INVITATIONS,
                                              CALL_GET_PARTY};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (subject_find(owner.viewer->session, owner_rows(owner, lists[i]), &owner.system->subject,
                         row))
            return true;
    }
    return false;
}

static void offer(struct menu *menu, enum phrase label, enum deed_kind kind, uint32_t subject)
{
    menu->deeds[menu->count++] = (struct deed){label, kind, subject};
}

static void offer_friendship(struct menu *menu, const struct relation *relation)
{
    uint32_t flags = relation->friend_flags;
    if (relation->is_self || relation->is_blocked || (flags & PLAYLOG_FRIEND_ACCEPTED)) return;
    if (flags & PLAYLOG_FRIEND_REQUEST_RECEIVED) {
        offer(menu, PHRASE_accept_request, DEED_ACT, PLAYLOG_ADD_FRIEND);
        offer(menu, PHRASE_decline_request, DEED_ACT, PLAYLOG_REMOVE_FRIEND);
    } else if (flags & PLAYLOG_FRIEND_REQUEST_SENT) {
        offer(menu, PHRASE_withdraw_request, DEED_ACT, PLAYLOG_REMOVE_FRIEND);
    } else {
        offer(menu, PHRASE_send_request, DEED_ACT, PLAYLOG_ADD_FRIEND);
    }
}

static void offer_card(struct menu *menu, struct owner owner, const struct relation *relation)
{
    playlog_privileges privileges = owner_privileges(owner);
    bool is_friend = relation->friend_flags & PLAYLOG_FRIEND_ACCEPTED;
    bool may_talk = privileges.communication == PLAYLOG_EVERYONE ||
                    (is_friend && privileges.communication != PLAYLOG_BLOCKED);
    if (relation->is_self) return;
    if (relation->is_blocked) {
        offer(menu, PHRASE_unblock, DEED_ACT, PLAYLOG_UNBLOCK);
        return;
    }
    offer_friendship(menu, relation);
    if (may_talk) offer(menu, PHRASE_send_message, DEED_WRITE, 0);
    if (privileges.online_sessions &&
        (relation->friend_row.friend_row.flags & PLAYLOG_FRIEND_JOINABLE))
        offer(menu, PHRASE_join_match, DEED_WISH, WISH_JOIN_MATCH);
    if (may_talk && is_in_online_match(owner.viewer->session, owner_gamer(owner)))
        offer(menu, PHRASE_invite_to_match, DEED_WISH, WISH_INVITE_SUBJECT);
    if (may_talk && is_friend && !relation->is_in_party)
        offer(menu, PHRASE_invite_to_party, DEED_ACT, PLAYLOG_INVITE_TO_PARTY);
    offer(menu, PHRASE_review, DEED_OPEN, PAGE_REVIEW);
    if (is_friend) offer(menu, PHRASE_remove_friend, DEED_OPEN, PAGE_UNFRIEND);
    offer(menu, PHRASE_block, DEED_OPEN, PAGE_BLOCK);
}

static void offer_for_item(struct menu *menu, struct owner owner)
{
    struct event row;
    if (!menus_find_item(owner, &row)) return;
    if (row.type == EVENT_message_row) {
        if (owner_privileges(owner).communication != PLAYLOG_BLOCKED)
            offer(menu, PHRASE_reply, DEED_WRITE, 0);
        offer(menu, PHRASE_delete_message, DEED_ACT, PLAYLOG_DELETE_MESSAGE);
    } else if (row.invitation_row.match.size > 0) {
        /* A prompt comes unasked, so the press that was meant for the game must do no harm. */
        if (owner.system->is_visit) offer(menu, PHRASE_not_now, DEED_LEAVE, 0);
        if (owner_privileges(owner).online_sessions)
            offer(menu, PHRASE_join_match, DEED_WISH, WISH_ACCEPT_INVITATION);
        offer(menu, PHRASE_decline, DEED_WISH, WISH_DISMISS_INVITATION);
    } else {
        offer(menu, PHRASE_join_party, DEED_ACT, PLAYLOG_JOIN_PARTY);
        offer(menu, PHRASE_decline, DEED_ACT, PLAYLOG_DECLINE_PARTY);
    }
    offer(menu, PHRASE_gamer_card, DEED_OPEN, PAGE_CARD);
}

struct menu menu_of(struct owner owner, enum page_id page)
{
    struct menu menu = {0};
    struct relation relation = menus_relation(owner);
    if (page == PAGE_CARD) {
        offer_card(&menu, owner, &relation);
    } else if (page == PAGE_FRIEND_REQUEST) {
        offer_friendship(&menu, &relation);
    } else if (page == PAGE_UNFRIEND) {
        offer(&menu, PHRASE_cancel, DEED_LEAVE, 0);
        offer(&menu, PHRASE_remove_friend, DEED_ACT, PLAYLOG_REMOVE_FRIEND);
    } else if (page == PAGE_BLOCK) {
        offer(&menu, PHRASE_cancel, DEED_LEAVE, 0);
        offer(&menu, PHRASE_block, DEED_ACT, PLAYLOG_BLOCK);
    } else if (page != PAGE_REVIEW) {
        offer_for_item(&menu, owner);
    } else if (!relation.is_self) {
        offer(&menu, PHRASE_prefer, DEED_ACT, PLAYLOG_PREFER);
        offer(&menu, PHRASE_avoid, DEED_ACT, PLAYLOG_AVOID);
        offer(&menu, PHRASE_clear_review, DEED_ACT, PLAYLOG_CLEAR_REVIEW);
    }
    if (menu.count == 0 || page == PAGE_FRIEND_REQUEST) offer(&menu, PHRASE_back, DEED_LEAVE, 0);
    return menu;
}

bool menus_may_view_profile(struct owner owner)
{
    return owner_privileges(owner).profile_viewing != PLAYLOG_BLOCKED ||
           is_owners_gamertag(owner, span_of(owner.system->subject.gamertag));
}

void menus_open_gamer(struct turn *turn, enum page_id page)
{
    system_go(turn, page, 0);
    struct owner owner = owner_of_screen(turn->screen, &turn->viewer);
    if (owner.seat && page <= PAGE_REVIEW && menus_may_view_profile(owner))
        turn->reaction.wish = WISH_READ_CARD;
}

static struct extent extent(struct owner owner, enum page_id page)
{
    uint32_t rows = menu_of(owner, page).count;
    bool has_text = page > PAGE_REVIEW; /* which gets what room the menu leaves */
    return (struct extent){rows, has_text ? rows : VISIBLE_ROWS};
}

static uint64_t key_of_row(struct owner owner, enum page_id page, uint32_t row)
{
    return menu_of(owner, page).deeds[row].label;
}

/* What has taken the place of a deed may be a grave one, which the first never is. */
static uint32_t row_of_key(struct owner owner, const struct page_place *place)
{
    struct menu menu = menu_of(owner, place->page);
    uint32_t row = menu.count - 1;
    while (row > 0 && menu.deeds[row].label != place->focus_key)
        row--;
    return row;
}

static bool act(struct turn *turn, struct owner owner)
{
    const struct page_place *place = &turn->screen->system.place;
    if (turn->action->action != ACTION_ACCEPT) return false;
    struct deed deed = menu_of(owner, place->page).deeds[place->list.focus];
    switch (deed.kind) {
    case DEED_ACT:
        system_send_act(turn, (playlog_social_action)deed.subject, 0);
        break;
    case DEED_WISH:
        system_send(turn, (enum wish)deed.subject);
        break;
    case DEED_OPEN:
        menus_open_gamer(turn, (enum page_id)deed.subject);
        break;
    case DEED_WRITE:
        if (system_ask(turn, QUESTION_MESSAGE)) turn->reaction.wish = WISH_ADDRESS_SUBJECT;
        break;
    case DEED_LEAVE:
        system_go_back(turn);
        break;
    }
    return true;
}

const struct page_rules menus_rules = {extent, act, key_of_row, row_of_key};
