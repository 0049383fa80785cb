#include "guide/screens/pages/lists.h"

#include "engine/session/match/match.h"

/* A section is the rows of one kind from an online list, or a single command. */
struct list_section {
    enum entry_kind kind;
    enum service_call list;
    const struct menu_action *command;
};

bool is_new_item(const struct event *row)
{
    if (row->type == EVENT_message_row) return !row->message_row.is_read;
    if (row->type == EVENT_invitation_row) return !row->invitation_row.is_accepted;
    return row->type == EVENT_friend_row &&
           (row->friend_row.flags & PLAYLOG_FRIEND_REQUEST_RECEIVED) &&
           !(row->friend_row.flags & PLAYLOG_FRIEND_ACCEPTED);
}

static bool belongs(struct owner owner, enum entry_kind kind, const struct event *row)
{
    if (row->type == EVENT_message_row) return kind == ENTRY_MESSAGE;
    if (row->type == EVENT_invitation_row) return kind == ENTRY_INVITATION;
    if (row->type != EVENT_friend_row) return false;
    uint32_t flags = row->friend_row.flags;
    bool is_online = (flags & PLAYLOG_FRIEND_ACCEPTED) && (flags & PLAYLOG_FRIEND_ONLINE);
    switch (kind) {
    case ENTRY_REQUEST:
        return is_new_item(row);
    case ENTRY_ONLINE_FRIEND:
        return is_online;
    case ENTRY_FRIEND:
        return flags & PLAYLOG_FRIEND_ACCEPTED;
    case ENTRY_OTHER_FRIEND:
        return !is_online && !is_new_item(row);
    case ENTRY_JOINABLE:
        return (flags & PLAYLOG_FRIEND_JOINABLE) && owner_privileges(owner).online_sessions &&
               !is_owners_gamertag(owner, row_gamertag(owner.viewer->session, row));
    default:
        return kind == ENTRY_BLOCKED || kind == ENTRY_MEMBER;
    }
}

static bool is_offered(struct owner owner, enum entry_kind kind)
{
    if (kind == ENTRY_NEW_MESSAGE || kind == ENTRY_INVITE_FRIENDS)
        return owner_privileges(owner).communication != PLAYLOG_BLOCKED;
    if (kind == ENTRY_INVITE_RECIPIENTS) return owner.system->recipients > 0;
    if (kind == ENTRY_ADD_FRIEND || kind == ENTRY_INVITE_TYPED) return true;
    struct event first;
    struct decoder party = owner_rows(owner, CALL_GET_PARTY);
    return decoder_next(&party, &first) && first.type == EVENT_friend_row;
}

/* One pass over a page counts its entries, and finds one by its number or by its key. */
struct list_pass {
    uint32_t wanted;
    struct list_entry found;
    uint64_t wanted_key;
    uint32_t row_of_key; /* It stays as it is if no row has that key. */
    uint32_t count;
    uint32_t new_items;
};

/* Returns what identifies an entry. A gamer keeps their key from one section to another. */
static uint64_t key_of_entry(const struct list_entry *entry)
{
    if (entry->kind == ENTRY_NONE || entry->command) return entry->kind;
    return (uint64_t)event_gamer(&entry->row) << 32 | hash_text(row_id(&entry->row));
}

static void visit(struct list_pass *pass, const struct list_entry *entry)
{
    if (pass->wanted_key != 0 && key_of_entry(entry) == pass->wanted_key)
        pass->row_of_key = pass->count;
    if (pass->count++ == pass->wanted) pass->found = *entry;
    pass->new_items += is_new_item(&entry->row);
}

static void visit_recent(struct list_pass *pass, const struct session *session)
{
    for (uint32_t i = 0; i < recent_player_count(session); i++) {
        struct list_entry entry = {ENTRY_RECENT, .row.type = EVENT_friend_row};
        entry.row.friend_row.gamer = session->matches->recent[i];
        visit(pass, &entry);
    }
}

static struct list_pass scan_page(struct owner owner, enum page_id page, struct list_pass pass)
{
    for (const struct list_section *section = guide_pages[page].rules->sections;
         section && section->kind; section++) {
        struct list_entry entry = {section->kind, .command = section->command};
        if (entry.kind == ENTRY_RECENT) {
            visit_recent(&pass, owner.viewer->session);
        } else if (entry.command) {
            if (is_offered(owner, entry.kind)) visit(&pass, &entry);
        } else {
            struct decoder rows = owner_rows(owner, section->list);
            while (decoder_next(&rows, &entry.row)) {
                if (belongs(owner, entry.kind, &entry.row)) visit(&pass, &entry);
            }
        }
    }
    return pass;
}

struct list_entry lists_entry(struct owner owner, enum page_id page, uint32_t number)
{
    return scan_page(owner, page, (struct list_pass){.wanted = number}).found;
}

uint32_t lists_count_new(struct owner owner, enum page_id page)
{
    return scan_page(owner, page, (struct list_pass){0}).new_items;
}

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    return scan_page(owner, page, (struct list_pass){0}).count;
}

/* Only friends can start a party. */
static bool has_content(struct owner owner, enum page_id page)
{
    struct decoder friends = owner_rows(owner, CALL_GET_FRIENDS);
    if (page != PAGE_PARTY) return count_rows(owner, page) > 0;
    for (struct event row; decoder_next(&friends, &row);) {
        if (belongs(owner, ENTRY_FRIEND, &row)) return true;
    }
    return owner_rows(owner, CALL_GET_PARTY).reader.left > 0;
}

static uint64_t key_of_row(struct owner owner, enum page_id page, uint32_t row)
{
    struct list_entry entry = lists_entry(owner, page, row);
    return key_of_entry(&entry);
}

static uint32_t row_of_key(struct owner owner, const struct page_place *place)
{
    struct list_pass pass = {.wanted_key = place->focus_key, .row_of_key = place->list.focus};
    return scan_page(owner, place->page, pass).row_of_key;
}

static void accept_entry(struct action_context *context, struct owner owner, uint32_t row)
{
    enum page_id page = owner.system->place.page;
    struct list_entry entry = lists_entry(owner, page, row);
    if (!entry.command)
        context->screen->system.selection = selection_of_row(owner.viewer->session, &entry.row);
    if (page == PAGE_GAME_INVITE &&
        !is_in_online_match(owner.viewer->session, owner_gamer(owner))) {
        context->reaction.sound = SOUND_REFUSE; /* The match has ended since the page opened. */
    } else if (entry.command) {
        system_run(context, entry.command);
    } else if (entry.kind == ENTRY_JOINABLE) {
        system_send(context, (struct effect){.kind = EFFECT_JOIN_MATCH});
    } else if (entry.kind == ENTRY_FRIEND) {
        system_send(context, (struct effect){.kind = EFFECT_INVITE});
    } else if (entry.kind == ENTRY_MESSAGE) {
        system_go(context, PAGE_MESSAGE, 0);
        if (is_new_item(&entry.row))
            context->reaction.effect =
                (struct effect){EFFECT_SOCIAL, .social.action = PLAYLOG_MARK_READ};
    } else {
        system_go(context, entry.kind == ENTRY_INVITATION ? PAGE_INVITATION : PAGE_CARD, 0);
    }
}

/* clang-format off */
#define ROWS(kind, call) {ENTRY_##kind, .list = (call)}
#define COMMAND(kind, ...) {ENTRY_##kind, .command = &(const struct menu_action){__VA_ARGS__}}
#define LIST_RULES(...)                                                          \
    {count_rows, has_content, .accept = accept_entry, .key_of_row = key_of_row,  \
     .row_of_key = row_of_key, .sections = (const struct list_section[]){__VA_ARGS__, {0}}}

const struct page_rules friends_rules = LIST_RULES(
    COMMAND(ADD_FRIEND, PHRASE_add_friend, MENU_ASK, .question = QUESTION_FRIEND),
    ROWS(REQUEST, CALL_GET_FRIENDS),
    ROWS(ONLINE_FRIEND, CALL_GET_FRIENDS),
    ROWS(OTHER_FRIEND, CALL_GET_FRIENDS),
    ROWS(BLOCKED, CALL_GET_BLOCKED));
const struct page_rules party_rules = LIST_RULES(
    ROWS(INVITATION, CALL_GET_PARTY),
    ROWS(MEMBER, CALL_GET_PARTY),
    COMMAND(INVITE_FRIENDS, PHRASE_invite_friends, MENU_OPEN, .link = {PAGE_FRIENDS, 1}),
    COMMAND(PARTY_MATCHES, PHRASE_party_matches, MENU_OPEN, .link.page = PAGE_PARTY_MATCHES),
    COMMAND(LEAVE_PARTY, PHRASE_leave_party, MENU_SEND,
            .effect = {EFFECT_SOCIAL, .social.action = PLAYLOG_LEAVE_PARTY}));
const struct page_rules messages_rules = LIST_RULES(
    COMMAND(NEW_MESSAGE, PHRASE_new_message, MENU_ASK, .question = QUESTION_RECIPIENT),
    ROWS(INVITATION, CALL_GET_INVITATIONS),
    ROWS(MESSAGE, CALL_GET_MESSAGES));
const struct page_rules game_invite_rules = LIST_RULES(
    COMMAND(INVITE_RECIPIENTS, PHRASE_invite_many, MENU_SEND,
            .effect.kind = EFFECT_INVITE_RECIPIENTS),
    ROWS(FRIEND, CALL_GET_FRIENDS),
    COMMAND(INVITE_TYPED, PHRASE_invite_by_gamertag, MENU_ASK, .question = QUESTION_INVITEE));
const struct page_rules party_matches_rules = LIST_RULES(ROWS(JOINABLE, CALL_GET_PARTY));
const struct page_rules recent_players_rules = LIST_RULES({.kind = ENTRY_RECENT});
/* clang-format on */
