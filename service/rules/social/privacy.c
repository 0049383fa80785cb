/* `privacy.*`. */
#include "service/rules/matches/matches.h"
#include "service/rules/social/social.h"

enum {
    BLOCKS_MAX = 1024
};

static void withdraw_invitations(struct call *call, gamer_id from, gamer_id to)
{
    const struct invitation_event *it = NULL;
    for (uint32_t title = 1; title <= call->state->service->titles.count; title++) {
        FOR_EACH_ROW (it, SOME_ROWS(call->tables, invitation, to, .title = title, .gamer = to)) {
            if (it->sender == from && it->status == INVITATION_PENDING)
                set_invitation_status(call, it, INVITATION_DISMISSED);
        }
    }
    const struct party_invitation_event *to_party = NULL;
    FOR_EACH_ROW (to_party, SOME_ROWS(call->tables, party_invitation, to, .gamer = to)) {
        if (to_party->sender == from) REMOVE(call, party_invitation, to_party);
    }
}

static enum wire_code block(struct call *call)
{
    gamer_id other = 0;
    REQUIRE(find_other(call, &other));
    if (FIND_ROW(call->tables, block, .gamer = call->caller, .other = other)) return CODE_OK;
    if (SOME_ROWS(call->tables, block, from, .gamer = call->caller).count >= BLOCKS_MAX)
        return CODE_LIMIT_EXCEEDED;
    PUT(call, block, .gamer = call->caller, .other = other);
    end_friendship(call, call->caller, other);
    withdraw_invitations(call, call->caller, other);
    withdraw_invitations(call, other, call->caller);
    call_hint(call, other, TOPIC_FRIENDS);
    return CODE_OK;
}

static enum wire_code unblock(struct call *call)
{
    gamer_id other = 0;
    REQUIRE(find_other(call, &other));
    REMOVE(call, block, FIND_ROW(call->tables, block, .gamer = call->caller, .other = other));
    return CODE_OK;
}

void result_blocked(struct call *call)
{
    struct named_gamer others[BLOCKS_MAX];
    uint32_t count = 0;
    const struct block_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, block, from, .gamer = call->caller)) {
        if (count < BLOCKS_MAX) others[count++].gamer = it->other;
    }
    sort_by_gamertag(call, others, count);
    json_begin_array(&call->json);
    for (uint32_t i = 0; i < count; i++)
        result_gamertag(call, others[i].gamer);
    json_end_array(&call->json);
}

static enum wire_code list_blocks(struct call *call)
{
    result_key(call, "blocked");
    result_blocked(call);
    return CODE_OK;
}

/* clang-format off */
const struct operation privacy_operations[] = {
    {"privacy.block", FOR_ACCOUNTS, RECORDED | EXACT, NULL, block, {GAMERTAG}},
    {"privacy.unblock", FOR_ACCOUNTS, RECORDED | EXACT, NULL, unblock, {GAMERTAG}},
    {"privacy.list", FOR_ACCOUNTS, EXACT, NULL, list_blocks, NO_PARAMETERS},
    END_OF_FAMILY,
};
/* clang-format on */
