/* Who is in which match. The model follows what the server allows, and checks that it may. */
#include "fuzz/server/world.h"

static struct model_member *member_in(uint32_t title, uint32_t account)
{
    return &model.accounts[account].in[title].member;
}

uint32_t match_size(uint32_t title, struct id match)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < ACCOUNTS; i++)
        size += is_same(member_in(title, i)->match, match);
    return size;
}

static void check_listing(uint32_t title, const struct json *listing)
{
    struct id match = id_field(listing, "session");
    int64_t size = number_field(listing, "currentGamers");
    int64_t open_public = number_field(listing, "openPublicSlots");
    int64_t open_private = number_field(listing, "openPrivateSlots");
    require(size > 0 && size == match_size(title, match), "a match has the wrong size");
    require(open_public >= 0 && open_private >= 0 &&
                size + open_public + open_private == number_field(listing, "maxGamers"),
            "a match's slots do not add up");
    const struct model_member *host =
        member_in(title, account_tagged(field(listing, "hostGamertag")));
    require(is_same(host->match, match) && is_same(host->machine, id_field(listing, "hostMachine")),
            "a match's host is not in it");
}

static void check_snapshot(const struct request *request)
{
    const struct json *snapshot = request->result;
    struct id match = id_field(snapshot, "session");
    check_listing(request->title, snapshot);
    require(is_same(member_in(request->title, request->caller)->match, match),
            "a stranger sees into a match");
    require(json_count(field(snapshot, "members")) == match_size(request->title, match),
            "a match lists too few members");
    int64_t ordinal = -1;
    FOR_EACH_ITEM (row, field(snapshot, "members")) {
        struct player *player = player_of(request, account_tagged(field(row, "gamertag")));
        require(is_same(player->member.match, match) &&
                    is_same(player->member.machine, id_field(row, "machine")),
                "a member is in the wrong place");
        require(number_field(row, "ordinal") > ordinal, "ordinals do not rise");
        ordinal = number_field(row, "ordinal");
        player->revision = number_field(snapshot, "revision");
        player->is_in_round = span_equal(json_text(field(snapshot, "kind")), span_of("ranked")) &&
                              span_equal(json_text(field(snapshot, "state")), span_of("playing"));
    }
}

static void add_member(const struct request *request, uint32_t account, int64_t lease_ends)
{
    struct model_member *member = member_in(request->title, account);
    struct id machine = id_field(request->result, "machine");
    if (is_same(member->machine, machine)) return;
    require(!is_some(member->match), "an account is in two matches of one title");
    *member = (struct model_member){id_field(request->result, "session"), machine, lease_ends};
}

void validate_enter(const struct request *request)
{
    if (request->code != CODE_OK) return;
    add_member(request, request->caller, world.now + LEASE_LENGTH);
    if (request->has_partner) add_member(request, request->other, world.now + LEASE_LENGTH);
    check_snapshot(request);
}

void validate_add_member(const struct request *request)
{
    if (request->code != CODE_OK) return;
    add_member(request, request->other, member_in(request->title, request->caller)->lease_ends);
    check_snapshot(request);
}

void validate_match(const struct request *request)
{
    bool exists = match_size(request->title, request->match) > 0;
    bool is_malformed = request->code == CODE_INVALID_ARGUMENT;
    require(is_malformed || exists == (request->code != CODE_NOT_FOUND), "%s gave %s",
            request->move->operation, code_name(request->code));
    if (request->code == CODE_OK) check_snapshot(request);
}

void validate_touch(const struct request *request)
{
    validate_match(request);
    struct id machine = member_in(request->title, request->caller)->machine;
    for (uint32_t i = 0; request->code == CODE_OK && i < ACCOUNTS; i++) {
        struct model_member *member = member_in(request->title, i);
        if (is_same(member->machine, machine) && member->lease_ends != 0)
            member->lease_ends = world.now + LEASE_LENGTH;
    }
}

/* Removes the members of a machine, or of a whole match. */
static void remove_members(uint32_t title, struct id id)
{
    for (uint32_t i = 0; i < ACCOUNTS; i++) {
        struct model_member *member = member_in(title, i);
        if (is_same(member->machine, id) || is_same(member->match, id))
            *member = (struct model_member){0};
    }
}

void validate_leave(const struct request *request)
{
    if (request->code != CODE_OK) return;
    struct model_member own = *member_in(request->title, request->caller);
    require(is_same(own.match, request->match), "a stranger has left a match");
    remove_members(request->title, flag_field(request->result, "ended") ? own.match : own.machine);
}

void validate_eject(const struct request *request)
{
    if (request->code != CODE_OK) return;
    require(account_tagged(field(request->result, "hostGamertag")) == request->caller,
            "only the host may eject");
    remove_members(request->title, request->machine);
    check_snapshot(request);
}

void validate_find(const struct request *request)
{
    expect(request, CODE_OK);
    FOR_EACH_ITEM (listing, field(request->result, "sessions"))
        check_listing(request->title, listing);
}

static void check_invitation(const struct request *request, const struct json *invitation)
{
    require(match_size(request->title, id_field(invitation, "session")) > 0,
            "an invitation is to no match of this title");
    require(number_field(invitation, "expires") > world.now, "an invitation has outlived its time");
}

void validate_invitation(const struct request *request)
{
    if (request->code != CODE_OK) return;
    check_invitation(request, request->result);
    bool is_sent = strcmp(request->move->operation, "invites.send") == 0;
    require(!is_sent || may_talk(request->caller, request->other), "an invitation passed a block");
    struct player *recipient = player_of(request, is_sent ? request->other : request->caller);
    recipient->invitation = id_field(request->result, "invite");
    recipient->invited_to = id_field(request->result, "session");
}

void validate_invitations(const struct request *request)
{
    expect(request, CODE_OK);
    FOR_EACH_ITEM (invitation, field(request->result, "invites"))
        check_invitation(request, invitation);
}

void validate_ticket(const struct request *request)
{
    if (request->code != CODE_OK) return;
    require(is_same(member_in(request->title, request->caller)->match, request->match),
            "a stranger got a relay ticket");
    keep_secret(world.ticket, field(request->result, "ticket"));
    world.ticket_title = request->title;
    world.ticket_match = request->match;
    world.is_ticket_spent = false;
}

void put_match_at_risk(uint32_t title, struct id match)
{
    for (uint32_t i = 0; i < ACCOUNTS; i++) {
        if (is_same(member_in(title, i)->match, match)) member_in(title, i)->lease_ends = 0;
    }
}

static bool may_have_lapsed(const struct model_member all[ACCOUNTS], struct id match)
{
    for (uint32_t i = 0; i < ACCOUNTS; i++) {
        if (is_same(all[i].match, match) && all[i].lease_ends <= world.now) return true;
    }
    return false;
}

static uint32_t check_title(const struct tables *tables, uint32_t title)
{
    struct model_member before[ACCOUNTS];
    for (uint32_t i = 0; i < ACCOUNTS; i++)
        before[i] = *member_in(title, i);
    uint32_t count = 0;
    for (uint32_t i = 0; i < ACCOUNTS; i++) {
        if (!is_some(before[i].match)) continue;
        gamer_id gamer = names_find(&world.box.dispatcher.executor.state.gamers,
                                    span_of(model.accounts[i].gamertag));
        const struct member_event *row =
            FIND_ROW(tables, member, .title = title + 1, .gamer = gamer);
        if (row) {
            require(is_same(id_of(row->machine), before[i].machine), "a member has moved");
            count++;
            continue;
        }
        require(may_have_lapsed(before, before[i].match), "a member was dropped within its lease");
        *member_in(title, i) = (struct model_member){0};
        coverage.lapses++;
    }
    return count;
}

void check_members(const struct tables *tables)
{
    uint32_t count = 0;
    for (uint32_t title = 0; title < TITLES; title++)
        count += check_title(tables, title);
    require(ALL_ROWS(tables, member).count == count, "a match has a member that never joined");
}
