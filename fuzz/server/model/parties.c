/* Models parties. There are too few accounts to fill one. */
#include "fuzz/server/world.h"

static uint32_t party_size(struct id party)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < ACCOUNTS; i++)
        size += is_same(model.accounts[i].party, party);
    return size;
}

static bool is_open(const struct model_party_invitation *it)
{
    return world.now < it->ends && party_size(it->party) > 0;
}

/* Returns the account's open invitation to the party, or NULL. */
static struct model_party_invitation *invitation_to(uint32_t number, struct id party)
{
    struct model_account *account = &model.accounts[number];
    for (uint32_t i = 0; i < account->party_invitations.count; i++) {
        struct model_party_invitation *it = &account->party_invitations.items[i];
        if (is_same(it->party, party) && is_open(it)) return it;
    }
    return NULL;
}

static void withdraw(uint32_t account, struct id party)
{
    struct model_party_invitation *it = invitation_to(account, party);
    if (it) it->ends = 0;
}

/* Those that are no longer open go too. */
void drop_party_invitations(uint32_t account, uint32_t sender)
{
    struct model_party_invitation *all = model.accounts[account].party_invitations.items;
    uint32_t *count = &model.accounts[account].party_invitations.count;
    for (uint32_t i = *count; i-- > 0;) {
        if (all[i].sender == sender || !is_open(&all[i])) all[i] = all[--*count];
    }
}

void quit_party(uint32_t account)
{
    model.accounts[account].party = (struct id){{0}};
}

static void check_members_of(const struct json *party, struct id id)
{
    require(is_same(id_field(party, "id"), id), "an account is in the wrong party");
    const struct json *members = field(party, "members");
    require(json_count(members) == party_size(id), "a party has the wrong size");
    bool has_leader = false;
    FOR_EACH_ITEM (row, members) {
        const struct model_account *it = &model.accounts[account_tagged(field(row, "gamertag"))];
        require(is_same(it->party, id), "a stranger is in a party");
        has_leader |= is_same(it->id, id_field(party, "leaderId"));
    }
    require(has_leader, "a party's leader is not in it");
}

void validate_party(const struct request *request)
{
    const struct model_account *account = &model.accounts[request->caller];
    expect(request, CODE_OK);
    const struct json *party = field(request->result, "party");
    require(json_is(party, JSON_OBJECT) == is_some(account->party), "a party came or went");
    if (is_some(account->party)) check_members_of(party, account->party);

    drop_party_invitations(request->caller, NOBODY);
    const struct json *invitations = field(request->result, "invitations");
    require(json_count(invitations) == account->party_invitations.count,
            "party invitations are miscounted");
    FOR_EACH_ITEM (row, invitations)
        require(invitation_to(request->caller, id_field(row, "party")), "nobody sent that");
}

static enum wire_code invitation_code(const struct request *request)
{
    uint32_t caller = request->caller;
    uint32_t other = request->other;
    if (caller == other) return CODE_INVALID_ARGUMENT;
    if (!is_mutual(caller, other) || !may_talk(caller, other)) return CODE_NOT_AUTHORIZED;
    if (is_same(model.accounts[caller].party, model.accounts[other].party)) return CODE_CONFLICT;
    return CODE_OK;
}

void validate_party_invite(const struct request *request)
{
    struct id *party = &model.accounts[request->caller].party;
    if (!expect(request, invitation_code(request))) return;
    if (!is_some(*party)) *party = id_field(field(request->result, "party"), "id");
    withdraw(request->other, *party);
    struct model_party_invitation sent = {*party, request->caller, world.now + AN_HOUR};
    must_append(&model.accounts[request->other].party_invitations, sent);
    validate_party(request);
}

void validate_party_accept(const struct request *request)
{
    bool is_invited = invitation_to(request->caller, request->party) != NULL;
    if (!expect(request, is_invited ? CODE_OK : CODE_NOT_FOUND)) return;
    model.accounts[request->caller].party = request->party;
    validate_party_decline(request);
}

void validate_party_decline(const struct request *request)
{
    withdraw(request->caller, request->party);
    validate_party(request);
}

void validate_party_leave(const struct request *request)
{
    quit_party(request->caller);
    validate_party(request);
}
