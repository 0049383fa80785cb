#include "guide/screens/pages/menus.h"

bool menus_find_gamer(struct owner owner, enum service_call list, struct event *row)
{
    struct selection gamer = selection_of(span_of(owner.system->selection.gamertag));
    return selection_find(owner.viewer->session, owner_rows(owner, list), &gamer, row);
}

struct relation menus_relation(struct owner owner)
{
    struct relation it = {.is_self =
                              is_owners_gamertag(owner, span_of(owner.system->selection.gamertag))};
    struct event row;
    it.is_blocked = menus_find_gamer(owner, CALL_GET_BLOCKED, &row);
    it.is_in_party = menus_find_gamer(owner, CALL_GET_PARTY, &it.friend_row);
    if (menus_find_gamer(owner, CALL_GET_FRIENDS, &row)) {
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
        if (selection_find(owner.viewer->session, owner_rows(owner, lists[i]),
                           &owner.system->selection, row))
            return true;
    }
    return false;
}

static void offer_friendship(struct menu *menu, const struct relation *relation)
{
    uint32_t flags = relation->friend_flags;
    if (relation->is_self || relation->is_blocked || (flags & PLAYLOG_FRIEND_ACCEPTED)) return;
    if (flags & PLAYLOG_FRIEND_REQUEST_RECEIVED) {
        OFFER_SOCIAL(menu, PHRASE_accept_request, PLAYLOG_ADD_FRIEND);
        OFFER_SOCIAL(menu, PHRASE_decline_request, PLAYLOG_REMOVE_FRIEND);
    } else if (flags & PLAYLOG_FRIEND_REQUEST_SENT) {
        OFFER_SOCIAL(menu, PHRASE_withdraw_request, PLAYLOG_REMOVE_FRIEND);
    } else {
        OFFER_SOCIAL(menu, PHRASE_send_request, PLAYLOG_ADD_FRIEND);
    }
}

static void offer_report(struct menu *menu, struct owner owner)
{
    if (session_is_since(owner.viewer->session, "0.2.0"))
        OFFER_LINK(menu, PHRASE_report_player, PAGE_REPORT_PLAYER);
}

static void fill_card(struct menu *menu, struct owner owner)
{
    struct relation relation = menus_relation(owner);
    playlog_privileges privileges = owner_privileges(owner);
    bool is_friend = relation.friend_flags & PLAYLOG_FRIEND_ACCEPTED;
    bool may_talk = privileges.communication == PLAYLOG_EVERYONE ||
                    (is_friend && privileges.communication != PLAYLOG_BLOCKED);
    if (relation.is_self) return;
    if (relation.is_blocked) {
        OFFER_SOCIAL(menu, PHRASE_unblock, PLAYLOG_UNBLOCK);
        offer_report(menu, owner);
        return;
    }
    offer_friendship(menu, &relation);
    if (may_talk && !title_hides(owner, PHRASE_messages))
        OFFER(menu, PHRASE_send_message, MENU_ASK, .question = QUESTION_MESSAGE);
    if (privileges.online_sessions &&
        (relation.friend_row.friend_row.flags & PLAYLOG_FRIEND_JOINABLE))
        OFFER_EFFECT(menu, PHRASE_join_match, EFFECT_JOIN_MATCH);
    if (may_talk && is_in_online_match(owner.viewer->session, owner_gamer(owner)))
        OFFER_EFFECT(menu, PHRASE_invite_to_match, EFFECT_INVITE);
    if (may_talk && is_friend && !relation.is_in_party && !title_hides(owner, PHRASE_party))
        OFFER_SOCIAL(menu, PHRASE_invite_to_party, PLAYLOG_INVITE_TO_PARTY);
    OFFER_LINK(menu, PHRASE_review, PAGE_REVIEW);
    if (is_friend) OFFER_LINK(menu, PHRASE_remove_friend, PAGE_UNFRIEND);
    OFFER_LINK(menu, PHRASE_block, PAGE_BLOCK);
    offer_report(menu, owner);
}

static void fill_inbox_item(struct menu *menu, struct owner owner)
{
    struct event row;
    if (!menus_find_item(owner, &row)) return;
    if (row.type == EVENT_message_row) {
        if (owner_privileges(owner).communication != PLAYLOG_BLOCKED)
            OFFER(menu, PHRASE_reply, MENU_ASK, .question = QUESTION_MESSAGE);
        OFFER_SOCIAL(menu, PHRASE_delete_message, PLAYLOG_DELETE_MESSAGE);
    } else if (row.invitation_row.match.size > 0) {
        /* A prompt comes unasked, so the press that was meant for the game must do no harm. */
        if (owner.system->is_direct) OFFER(menu, PHRASE_not_now, .kind = MENU_BACK);
        if (owner_privileges(owner).online_sessions)
            OFFER_EFFECT(menu, PHRASE_join_match, EFFECT_ACCEPT_INVITATION);
        OFFER_EFFECT(menu, PHRASE_decline, EFFECT_DISMISS_INVITATION);
    } else {
        OFFER_SOCIAL(menu, PHRASE_join_party, PLAYLOG_JOIN_PARTY);
        OFFER_SOCIAL(menu, PHRASE_decline, PLAYLOG_DECLINE_PARTY);
    }
    OFFER_LINK(menu, PHRASE_gamer_card, PAGE_CARD);
}

static void fill_friend_request(struct menu *menu, struct owner owner)
{
    struct relation relation = menus_relation(owner);
    offer_friendship(menu, &relation);
    OFFER(menu, PHRASE_back, .kind = MENU_BACK);
}

static void fill_review(struct menu *menu, struct owner owner)
{
    if (menus_relation(owner).is_self) return;
    OFFER_SOCIAL(menu, PHRASE_prefer, PLAYLOG_PREFER);
    OFFER_SOCIAL(menu, PHRASE_avoid, PLAYLOG_AVOID);
    OFFER_SOCIAL(menu, PHRASE_clear_review, PLAYLOG_CLEAR_REVIEW);
}

/* The rows are in the order of playlog_conduct. */
static void fill_report(struct menu *menu, struct owner owner)
{
    static const enum phrase labels[] = {PHRASE_conduct_cheating, PHRASE_conduct_abuse,
                                         PHRASE_conduct_name, PHRASE_conduct_other};
    (void)owner;
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        OFFER(menu, labels[i], MENU_ASK, .question = QUESTION_PLAYER_REPORT);
}

static void fill_unfriend(struct menu *menu, struct owner owner)
{
    (void)owner;
    OFFER(menu, PHRASE_cancel, .kind = MENU_BACK);
    OFFER_SOCIAL(menu, PHRASE_remove_friend, PLAYLOG_REMOVE_FRIEND);
}

static void fill_block(struct menu *menu, struct owner owner)
{
    (void)owner;
    OFFER(menu, PHRASE_cancel, .kind = MENU_BACK);
    OFFER_SOCIAL(menu, PHRASE_block, PLAYLOG_BLOCK);
}

static void fill_delete_profile(struct menu *menu, struct owner owner)
{
    (void)owner;
    OFFER(menu, PHRASE_cancel, .kind = MENU_BACK);
    OFFER_EFFECT(menu, PHRASE_delete_profile, EFFECT_DELETE_PROFILE);
}

struct menu menu_of(struct owner owner, enum page_id page)
{
    struct menu menu = {0};
    guide_pages[page].rules->fill_menu(&menu, owner);
    if (menu.count == 0) OFFER(&menu, PHRASE_back, .kind = MENU_BACK);
    return menu;
}

bool menus_may_view_profile(struct owner owner)
{
    return owner_privileges(owner).profile_viewing != PLAYLOG_BLOCKED ||
           is_owners_gamertag(owner, span_of(owner.system->selection.gamertag));
}

static void read_card(struct action_context *context, struct owner owner)
{
    if (owner.seat && menus_may_view_profile(owner))
        context->reaction.effect.kind = EFFECT_READ_CARD;
}

uint32_t menu_count_rows(struct owner owner, enum page_id page)
{
    return menu_of(owner, page).count;
}

uint64_t menu_key_of_row(struct owner owner, enum page_id page, uint32_t row)
{
    return menu_of(owner, page).actions[row].label;
}

/* If the focused action has gone, the focus moves to the first, which is never a harmful one. */
uint32_t menu_row_of_key(struct owner owner, const struct page_place *place)
{
    struct menu menu = menu_of(owner, place->page);
    uint32_t row = menu.count - 1;
    while (row > 0 && menu.actions[row].label != place->focus_key)
        row--;
    return row;
}

void menu_accept(struct action_context *context, struct owner owner, uint32_t row)
{
    struct menu menu = menu_of(owner, owner.system->place.page);
    system_run(context, &menu.actions[row]);
}

const struct page_rules card_rules = {MENU_RULES, .fill_menu = fill_card, .open = read_card};
const struct page_rules friend_request_rules = {MENU_RULES, .fill_menu = fill_friend_request,
                                                .open = read_card};
const struct page_rules review_rules = {MENU_RULES, .fill_menu = fill_review, .open = read_card};
const struct page_rules report_player_rules = {MENU_RULES, .fill_menu = fill_report};
const struct page_rules unfriend_rules = {MENU_RULES, .fill_menu = fill_unfriend};
const struct page_rules block_rules = {MENU_RULES, .fill_menu = fill_block};
const struct page_rules inbox_item_rules = {MENU_RULES, .fill_menu = fill_inbox_item};
const struct page_rules delete_profile_rules = {MENU_RULES, .fill_menu = fill_delete_profile};
