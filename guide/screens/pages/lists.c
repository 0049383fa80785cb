#include "guide/screens/pages/lists.h"

#include "engine/session/match/match.h"
#include "guide/screens/pages/menus.h"

enum {
    VISIBLE_ROWS = 6,
    SECTIONS_MAX = 5,
};

/* The rows of one kind from a list, or a single entry that has no row. */
static const struct section {
    enum entry_kind kind;
    enum service_call list;
} sections[PAGE_COUNT][SECTIONS_MAX] = {
    [PAGE_FRIENDS] = {{.kind = ENTRY_ADD_FRIEND},
                      {ENTRY_REQUEST, CALL_GET_FRIENDS},
                      {ENTRY_ONLINE_FRIEND, CALL_GET_FRIENDS},
                      {ENTRY_OTHER_FRIEND, CALL_GET_FRIENDS},
                      {ENTRY_BLOCKED, CALL_GET_BLOCKED}},
    [PAGE_PARTY] = {{ENTRY_INVITATION, CALL_GET_PARTY},
                    {ENTRY_MEMBER, CALL_GET_PARTY},
                    {.kind = ENTRY_INVITE_FRIENDS},
                    {.kind = ENTRY_PARTY_MATCHES},
                    {.kind = ENTRY_LEAVE_PARTY}},
    [PAGE_RECENT_PLAYERS] = {{.kind = ENTRY_RECENT}},
    [PAGE_GAME_INVITE] = {{.kind = ENTRY_INVITE_RECIPIENTS},
                          {ENTRY_FRIEND, CALL_GET_FRIENDS},
                          {.kind = ENTRY_INVITE_TYPED}},
    [PAGE_PARTY_MATCHES] = {{ENTRY_JOINABLE, CALL_GET_PARTY}},
    [PAGE_MESSAGES] = {{.kind = ENTRY_NEW_MESSAGE},
                       {ENTRY_INVITATION, CALL_GET_INVITATIONS},
                       {ENTRY_MESSAGE, CALL_GET_MESSAGES}},
};

bool is_news(const struct event *row)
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
        return is_news(row);
    case ENTRY_ONLINE_FRIEND:
        return is_online;
    case ENTRY_FRIEND:
        return flags & PLAYLOG_FRIEND_ACCEPTED;
    case ENTRY_OTHER_FRIEND:
        return !is_online && !is_news(row);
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

/* One pass over a page. */
struct walk {
    uint32_t wanted;
    struct entry found;
    uint64_t wanted_key;
    uint32_t row_of_key; /* It stays as it is if no row has that key. */
    uint32_t count;
    uint32_t news;
};

/* A gamer keeps theirs from one section to another. */
static uint64_t key_of_entry(const struct entry *entry)
{
    if (entry->kind == ENTRY_NONE || entry->kind >= ENTRY_ADD_FRIEND) return entry->kind;
    return (uint64_t)event_gamer(&entry->row) << 32 | hash_text(row_id(&entry->row));
}

static void visit(struct walk *walk, const struct entry *entry)
{
    if (walk->wanted_key != 0 && key_of_entry(entry) == walk->wanted_key)
        walk->row_of_key = walk->count;
    if (walk->count++ == walk->wanted) walk->found = *entry;
    walk->news += is_news(&entry->row);
}

static void visit_recent(struct walk *walk, const struct session *session)
{
    for (uint32_t i = 0; i < recent_player_count(session); i++) {
        struct entry entry = {ENTRY_RECENT, {.type = EVENT_friend_row}};
        entry.row.friend_row.gamer = session->matches->recent[i];
        visit(walk, &entry);
    }
}

static struct walk walk_page(struct owner owner, enum page_id page, struct walk walk)
{
    for (size_t i = 0; i < SECTIONS_MAX && sections[page][i].kind; i++) {
        struct entry entry = {.kind = sections[page][i].kind};
        if (entry.kind == ENTRY_RECENT) {
            visit_recent(&walk, owner.viewer->session);
            continue;
        }
        if (entry.kind >= ENTRY_ADD_FRIEND) {
            if (is_offered(owner, entry.kind)) visit(&walk, &entry);
            continue;
        }
        for (struct decoder rows = owner_rows(owner, sections[page][i].list);
             decoder_next(&rows, &entry.row);) {
            if (belongs(owner, entry.kind, &entry.row)) visit(&walk, &entry);
        }
    }
    return walk;
}

struct entry lists_entry(struct owner owner, enum page_id page, uint32_t number)
{
    return walk_page(owner, page, (struct walk){.wanted = number}).found;
}

uint32_t lists_count_news(struct owner owner, enum page_id page)
{
    return walk_page(owner, page, (struct walk){0}).news;
}

static struct extent extent(struct owner owner, enum page_id page)
{
    return (struct extent){walk_page(owner, page, (struct walk){0}).count, VISIBLE_ROWS};
}

static uint64_t key_of_row(struct owner owner, enum page_id page, uint32_t row)
{
    struct entry entry = lists_entry(owner, page, row);
    return key_of_entry(&entry);
}

static uint32_t row_of_key(struct owner owner, const struct page_place *place)
{
    struct walk walk = {.wanted_key = place->focus_key, .row_of_key = place->list.focus};
    return walk_page(owner, place->page, walk).row_of_key;
}

/* The match may have ended since the page opened. */
static void invite(struct turn *turn, struct owner owner, enum wish wish)
{
    if (!is_in_online_match(owner.viewer->session, owner_gamer(owner)))
        turn->reaction.cue = CUE_REFUSE;
    else if (wish == WISH_INVITE_TYPED)
        system_ask(turn, QUESTION_INVITEE);
    else if (system_send(turn, wish) && wish == WISH_INVITE_RECIPIENTS)
        turn->screen->errand.more_calls = owner.system->recipients - 1;
}

static void open_row(struct turn *turn, struct owner owner, const struct entry *entry)
{
    turn->screen->system.subject = subject_of_row(owner.viewer->session, &entry->row);
    if (entry->kind == ENTRY_JOINABLE) {
        system_send(turn, WISH_JOIN_MATCH);
    } else if (entry->kind == ENTRY_FRIEND) {
        invite(turn, owner, WISH_INVITE_SUBJECT);
    } else if (entry->kind == ENTRY_INVITATION) {
        system_go(turn, PAGE_INVITATION, 0);
    } else if (entry->kind == ENTRY_MESSAGE) {
        system_go(turn, PAGE_MESSAGE, 0);
        if (is_news(&entry->row)) turn->reaction.wish = WISH_MARK_READ;
    } else {
        menus_open_gamer(turn, PAGE_CARD);
    }
}

static bool act(struct turn *turn, struct owner owner)
{
    const struct page_place *place = &turn->screen->system.place;
    if (turn->action->action != ACTION_ACCEPT) return false;
    struct entry entry = lists_entry(owner, place->page, place->list.focus);
    switch (entry.kind) {
    case ENTRY_NONE:
        break;
    case ENTRY_ADD_FRIEND:
        system_ask(turn, QUESTION_FRIEND);
        break;
    case ENTRY_INVITE_RECIPIENTS:
        invite(turn, owner, WISH_INVITE_RECIPIENTS);
        break;
    case ENTRY_INVITE_TYPED:
        invite(turn, owner, WISH_INVITE_TYPED);
        break;
    case ENTRY_NEW_MESSAGE:
        system_ask(turn, QUESTION_RECIPIENT);
        break;
    case ENTRY_INVITE_FRIENDS:
        system_go(turn, PAGE_FRIENDS, 1);
        break;
    case ENTRY_PARTY_MATCHES:
        system_go(turn, PAGE_PARTY_MATCHES, 0);
        break;
    case ENTRY_LEAVE_PARTY:
        system_send_act(turn, PLAYLOG_LEAVE_PARTY, 0);
        break;
    default:
        open_row(turn, owner, &entry);
    }
    return true;
}

const struct page_rules lists_rules = {extent, act, key_of_row, row_of_key};
