/* Handles `parties.*`. A party has no row apart from its members. */
#include "service/rules/social/social.h"

#include <stdlib.h>

enum {
    INVITATIONS_SHOWN = 16,
};

/* The members are in the order in which they joined. */
struct listed_party {
    uint32_t count;
    struct listed_member {
        const struct party_member_event *row;
        struct span account_id;
    } members[PROTOCOL_PARTY_MAX];
};

static int compare_members(const void *left, const void *right)
{
    const struct listed_member *a = left;
    const struct listed_member *b = right;
    if (a->row->joined != b->row->joined) return a->row->joined < b->row->joined ? -1 : 1;
    return span_compare(a->account_id, b->account_id);
}

static struct listed_party party_of(const struct request_context *context, struct span id)
{
    struct listed_party party = {0};
    const struct party_member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, party_member, of_party, .party = id)) {
        if (party.count < PROTOCOL_PARTY_MAX)
            party.members[party.count++] =
                (struct listed_member){it, account_of(context, it->gamer)->id};
    }
    qsort(party.members, party.count, sizeof *party.members, compare_members);
    return party;
}

static const struct party_member_event *membership(const struct request_context *context,
                                                   gamer_id gamer)
{
    return FIND_ROW(context->tables, party_member, .gamer = gamer);
}

static uint32_t size_of(const struct request_context *context, struct span party)
{
    return SOME_ROWS(context->tables, party_member, of_party, .party = party).count;
}

bool share_a_party(const struct request_context *context, gamer_id a, gamer_id b)
{
    const struct party_member_event *left = membership(context, a);
    const struct party_member_event *right = membership(context, b);
    return left && right && span_equal(left->party, right->party);
}

static bool is_live(const struct request_context *context,
                    const struct party_invitation_event *invitation)
{
    return invitation && context->now - invitation->created < AN_HOUR;
}

static void result_party(struct request_context *context, struct span id)
{
    struct listed_party party = party_of(context, id);
    gamer_id leader = 0;
    json_begin_object(&context->json);
    json_put_string(result_key(context, "id"), id);
    json_begin_array(result_key(context, "members"));
    for (uint32_t i = 0; i < party.count; i++) {
        gamer_id gamer = party.members[i].row->gamer;
        if (party.members[i].row->leads) leader = gamer;
        json_begin_object(&context->json);
        result_gamer(context, "userId", "gamertag", gamer);
        result_activity(context, gamer, true);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    result_account_id(context, "leaderId", leader);
    json_end_object(&context->json);
}

static void result_invitation(struct request_context *context,
                              const struct party_invitation_event *it)
{
    json_begin_object(&context->json);
    json_put_string(result_key(context, "party"), it->party);
    result_gamer(context, "senderId", "senderGamertag", it->sender);
    json_put_int(result_key(context, "created"), it->created);
    json_put_uint(result_key(context, "members"), size_of(context, it->party));
    json_end_object(&context->json);
}

enum wire_code handle_parties_get(struct request_context *context)
{
    const struct party_member_event *own = membership(context, context->caller);
    result_key(context, "party");
    if (own)
        result_party(context, own->party);
    else
        json_put_null(&context->json);

    uint32_t shown = 0;
    const struct party_invitation_event *it = NULL;
    json_begin_array(result_key(context, "invitations"));
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, party_invitation, to, .gamer = context->caller)) {
        if (is_live(context, it) && shown++ < INVITATIONS_SHOWN) result_invitation(context, it);
    }
    json_end_array(&context->json);
    return CODE_OK;
}

static uint32_t count_places_taken(const struct request_context *context, struct span party,
                                   gamer_id apart_from)
{
    uint32_t taken = size_of(context, party);
    const struct party_invitation_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, party_invitation, of_party, .party = party))
        taken += is_live(context, it) && it->gamer != apart_from;
    return taken;
}

enum wire_code handle_parties_invite(struct request_context *context)
{
    gamer_id other = 0;
    REQUIRE(find_other(context, &other));
    if (!are_friends(context, context->caller, other)) return CODE_NOT_AUTHORIZED;
    REQUIRE(may_contact(context, other));
    if (share_a_party(context, context->caller, other)) return CODE_CONFLICT;
    const struct party_member_event *own = membership(context, context->caller);
    if (own && count_places_taken(context, own->party, other) >= PROTOCOL_PARTY_MAX)
        return CODE_LIMIT_EXCEEDED;

    struct id founded = {{0}};
    if (!own) founded = draw_id(context);
    struct span party = own ? own->party : id_span(&founded);
    if (!own)
        PUT(context, party_member, .gamer = context->caller, .party = party, .joined = context->now,
            .leads = true);
    PUT(context, party_invitation, .party = party, .gamer = other, .sender = context->caller,
        .created = context->now);
    send_hint(context, other, TOPIC_PARTY);
    return handle_parties_get(context);
}

static void hint_members(struct request_context *context, struct span party)
{
    const struct party_member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, party_member, of_party, .party = party))
        send_hint(context, it->gamer, TOPIC_PARTY);
}

void leave_party(struct request_context *context, gamer_id gamer)
{
    const struct party_member_event *own = membership(context, gamer);
    if (!own) return;
    REMOVE(context, party_member, own);
    struct listed_party rest = party_of(context, own->party);
    if (rest.count == 0) {
        REMOVE_ALL(context, party_invitation, of_party, .party = own->party);
    } else if (own->leads) {
        struct party_member_event successor = *rest.members[0].row;
        successor.leads = true;
        PUT_BODY(context, party_member, successor);
    }
    hint_members(context, own->party);
}

static const struct party_invitation_event *own_invitation(const struct request_context *context)
{
    return FIND_ROW(context->tables, party_invitation, .party = TEXT_OF(context, party),
                    .gamer = context->caller);
}

enum wire_code handle_parties_accept(struct request_context *context)
{
    const struct party_invitation_event *invitation = own_invitation(context);
    if (!is_live(context, invitation)) return CODE_NOT_FOUND;
    if (size_of(context, invitation->party) >= PROTOCOL_PARTY_MAX) return CODE_LIMIT_EXCEEDED;
    leave_party(context, context->caller);
    REMOVE(context, party_invitation, invitation);
    PUT(context, party_member, .gamer = context->caller, .party = invitation->party,
        .joined = context->now);
    hint_members(context, invitation->party);
    return handle_parties_get(context);
}

enum wire_code handle_parties_decline(struct request_context *context)
{
    REMOVE(context, party_invitation, own_invitation(context));
    return handle_parties_get(context);
}

enum wire_code handle_parties_leave(struct request_context *context)
{
    leave_party(context, context->caller);
    return handle_parties_get(context);
}
