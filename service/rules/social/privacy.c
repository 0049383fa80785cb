/* Handles `privacy.*`. */
#include "service/rules/matches/matches.h"
#include "service/rules/social/social.h"

static void withdraw_invitations(struct request_context *context, gamer_id from, gamer_id to)
{
    const struct invitation_event *it = NULL;
    for (uint32_t title = 1; title <= context->state->service->titles.count; title++) {
        FOR_EACH_ROW (it, SOME_ROWS(context->tables, invitation, to, .title = title, .gamer = to)) {
            if (it->sender == from && it->status == INVITATION_PENDING)
                set_invitation_status(context, it, INVITATION_DISMISSED);
        }
    }
    const struct party_invitation_event *to_party = NULL;
    FOR_EACH_ROW (to_party, SOME_ROWS(context->tables, party_invitation, to, .gamer = to)) {
        if (to_party->sender == from) REMOVE(context, party_invitation, to_party);
    }
}

enum wire_code handle_privacy_block(struct request_context *context)
{
    gamer_id other = 0;
    REQUIRE(find_other(context, &other));
    if (FIND_ROW(context->tables, block, .gamer = context->caller, .other = other)) return CODE_OK;
    if (SOME_ROWS(context->tables, block, from, .gamer = context->caller).count >=
        PROTOCOL_BLOCKS_MAX)
        return CODE_LIMIT_EXCEEDED;
    PUT(context, block, .gamer = context->caller, .other = other);
    end_friendship(context, context->caller, other);
    withdraw_invitations(context, context->caller, other);
    withdraw_invitations(context, other, context->caller);
    send_hint(context, other, TOPIC_FRIENDS);
    return CODE_OK;
}

enum wire_code handle_privacy_unblock(struct request_context *context)
{
    gamer_id other = 0;
    REQUIRE(find_other(context, &other));
    REMOVE(context, block,
           FIND_ROW(context->tables, block, .gamer = context->caller, .other = other));
    return CODE_OK;
}

void result_blocked(struct request_context *context)
{
    struct named_gamer others[PROTOCOL_BLOCKS_MAX];
    uint32_t count = 0;
    const struct block_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, block, from, .gamer = context->caller)) {
        if (count < PROTOCOL_BLOCKS_MAX) others[count++].gamer = it->other;
    }
    sort_by_gamertag(context, others, count);
    json_begin_array(result_key(context, "blocked"));
    for (uint32_t i = 0; i < count; i++)
        result_gamertag(context, NULL, others[i].gamer);
    json_end_array(&context->json);
}

enum wire_code handle_privacy_list(struct request_context *context)
{
    result_blocked(context);
    return CODE_OK;
}
