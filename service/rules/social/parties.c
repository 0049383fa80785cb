/* `parties.*`. A party is no row of its own: it is its members. */
#include "service/rules/social/social.h"

#include <stdlib.h>

enum {
    PARTY_MAX = 8,
    INVITATIONS_SHOWN = 16,
};

/* In the order of joining. */
struct party {
    uint32_t count;
    struct listed_member {
        const struct party_member_event *row;
        struct span account_id;
    } members[PARTY_MAX];
};

static int compare_members(const void *left, const void *right)
{
    const struct listed_member *a = left;
    const struct listed_member *b = right;
    if (a->row->joined != b->row->joined) return a->row->joined < b->row->joined ? -1 : 1;
    return span_compare(a->account_id, b->account_id);
}

static struct party party_of(const struct call *call, struct span id)
{
    struct party party = {0};
    const struct party_member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, party_member, of_party, .party = id)) {
        if (party.count < PARTY_MAX)
            party.members[party.count++] =
                (struct listed_member){it, account_of(call, it->gamer)->id};
    }
    qsort(party.members, party.count, sizeof *party.members, compare_members);
    return party;
}

static const struct party_member_event *membership(const struct call *call, gamer_id gamer)
{
    return FIND_ROW(call->tables, party_member, .gamer = gamer);
}

static uint32_t size_of(const struct call *call, struct span party)
{
    return SOME_ROWS(call->tables, party_member, of_party, .party = party).count;
}

bool share_a_party(const struct call *call, gamer_id a, gamer_id b)
{
    const struct party_member_event *left = membership(call, a);
    const struct party_member_event *right = membership(call, b);
    return left && right && span_equal(left->party, right->party);
}

static bool is_live(const struct call *call, const struct party_invitation_event *invitation)
{
    return invitation && call->now - invitation->created < AN_HOUR;
}

static void result_party(struct call *call, struct span id)
{
    struct party party = party_of(call, id);
    gamer_id leader = 0;
    json_begin_object(&call->json);
    json_put_string(result_key(call, "id"), id);
    json_begin_array(result_key(call, "members"));
    for (uint32_t i = 0; i < party.count; i++) {
        gamer_id gamer = party.members[i].row->gamer;
        if (party.members[i].row->leads) leader = gamer;
        json_begin_object(&call->json);
        result_who(call, gamer);
        result_activity(call, gamer, true);
        json_end_object(&call->json);
    }
    json_end_array(&call->json);
    result_key(call, "leaderId");
    result_account_id(call, leader);
    json_end_object(&call->json);
}

static void result_invitation(struct call *call, const struct party_invitation_event *it)
{
    json_begin_object(&call->json);
    json_put_string(result_key(call, "party"), it->party);
    result_key(call, "senderId");
    result_account_id(call, it->sender);
    result_key(call, "senderGamertag");
    result_gamertag(call, it->sender);
    json_put_int(result_key(call, "created"), it->created);
    json_put_uint(result_key(call, "members"), size_of(call, it->party));
    json_end_object(&call->json);
}

static enum wire_code view_party(struct call *call)
{
    const struct party_member_event *own = membership(call, call->caller);
    result_key(call, "party");
    if (own)
        result_party(call, own->party);
    else
        json_put_null(&call->json);

    uint32_t shown = 0;
    const struct party_invitation_event *it = NULL;
    json_begin_array(result_key(call, "invitations"));
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, party_invitation, to, .gamer = call->caller)) {
        if (is_live(call, it) && shown++ < INVITATIONS_SHOWN) result_invitation(call, it);
    }
    json_end_array(&call->json);
    return CODE_OK;
}

static uint32_t count_places_taken(const struct call *call, struct span party, gamer_id apart_from)
{
    uint32_t taken = size_of(call, party);
    const struct party_invitation_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, party_invitation, of_party, .party = party))
        taken += is_live(call, it) && it->gamer != apart_from;
    return taken;
}

static enum wire_code invite(struct call *call)
{
    gamer_id other = 0;
    REQUIRE(find_other(call, &other));
    if (!are_friends(call, call->caller, other)) return CODE_NOT_AUTHORIZED;
    REQUIRE(may_contact(call, other));
    if (share_a_party(call, call->caller, other)) return CODE_CONFLICT;
    const struct party_member_event *own = membership(call, call->caller);
    if (own && count_places_taken(call, own->party, other) >= PARTY_MAX) return CODE_LIMIT_EXCEEDED;

    struct id founded = {{0}};
    if (!own) founded = call_draw_id(call);
    struct span party = own ? own->party : id_span(&founded);
    if (!own)
        PUT(call, party_member, .gamer = call->caller, .party = party, .joined = call->now,
            .leads = true);
    PUT(call, party_invitation, .party = party, .gamer = other, .sender = call->caller,
        .created = call->now);
    call_hint(call, other, TOPIC_PARTY);
    return view_party(call);
}

static void hint_members(struct call *call, struct span party)
{
    const struct party_member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, party_member, of_party, .party = party))
        call_hint(call, it->gamer, TOPIC_PARTY);
}

void leave_party(struct call *call, gamer_id gamer)
{
    const struct party_member_event *own = membership(call, gamer);
    if (!own) return;
    REMOVE(call, party_member, own);
    struct party rest = party_of(call, own->party);
    if (rest.count == 0) {
        REMOVE_ALL(call, party_invitation, of_party, .party = own->party);
    } else if (own->leads) {
        struct party_member_event successor = *rest.members[0].row;
        successor.leads = true;
        PUT_BODY(call, party_member, successor);
    }
    hint_members(call, own->party);
}

static const struct party_invitation_event *own_invitation(const struct call *call)
{
    return FIND_ROW(call->tables, party_invitation, .party = TEXT_OF(call, party),
                    .gamer = call->caller);
}

static enum wire_code accept(struct call *call)
{
    const struct party_invitation_event *invitation = own_invitation(call);
    if (!is_live(call, invitation)) return CODE_NOT_FOUND;
    if (size_of(call, invitation->party) >= PARTY_MAX) return CODE_LIMIT_EXCEEDED;
    leave_party(call, call->caller);
    REMOVE(call, party_invitation, invitation);
    PUT(call, party_member, .gamer = call->caller, .party = invitation->party, .joined = call->now);
    hint_members(call, invitation->party);
    return view_party(call);
}

static enum wire_code decline(struct call *call)
{
    REMOVE(call, party_invitation, own_invitation(call));
    return view_party(call);
}

static enum wire_code leave(struct call *call)
{
    leave_party(call, call->caller);
    return view_party(call);
}

/* clang-format off */
const struct operation party_operations[] = {
    {"parties.get", FOR_ACCOUNTS, EXACT, NULL, view_party, NO_PARAMETERS},
    {"parties.invite", FOR_ACCOUNTS, RECORDED | EXACT, NULL, invite, {GAMERTAG}},
    {"parties.accept", FOR_ACCOUNTS, RECORDED | EXACT, NULL, accept, {ID(party)}},
    {"parties.decline", FOR_ACCOUNTS, RECORDED | EXACT, NULL, decline, {ID(party)}},
    {"parties.leave", FOR_ACCOUNTS, RECORDED | EXACT, NULL, leave, NO_PARAMETERS},
    END_OF_FAMILY,
};
/* clang-format on */
