/* Handles what a title's file and an operator say about which ratings need proof. */
#include "service/rules/progress/proofs.h"

/* Returns the number of rows that the request's parts ask proof for on this board, or 0. */
static uint32_t declared_top(const struct request_context *context, struct span key)
{
    for (uint32_t i = 0; i < COUNT_IN(context, definitions); i++) {
        const struct event *part = &ITEMS_OF(context, definitions)[i];
        if (part->type == EVENT_board_proof && span_equal(part->board_proof.key, key))
            return part->board_proof.top;
    }
    return 0;
}

/* Returns a board's rule, which may still be under a key that the board has just given up. */
static const struct proof_rule_event *find_rule(const struct request_context *context,
                                                struct span key)
{
    const struct proof_rule_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, proof_rule, of_title, .title = context->title)) {
        if (is_same_board(context, it->key, key)) return it;
    }
    return NULL;
}

/* Ratings that have only waited for their board have never ranked, so none of them is exempt. */
static uint64_t first_position_to_prove(struct request_context *context, struct span key)
{
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, board, of_title, .title = context->title)) {
        if (is_same_board(context, it->key, key)) return next_position(context);
    }
    return 0;
}

/* A lifted rule keeps its row, so that provisioning an old file by mistake exempts no rating. */
static void provision_rule(struct request_context *context, struct span key)
{
    uint32_t top = declared_top(context, key);
    const struct proof_rule_event *old = find_rule(context, key);
    bool has_same_key = old && span_equal(old->key, key);
    if (old ? has_same_key && old->top == top : top == 0) return;
    if (!has_same_key) REMOVE(context, proof_rule, old);
    PUT(context, proof_rule, .title = context->title, .key = key, .top = top,
        .since = old ? old->since : first_position_to_prove(context, key),
        .shows_pending = old && old->shows_pending);
}

void provision_proof_rules(struct request_context *context)
{
    for (uint32_t i = 0; i < COUNT_IN(context, definitions); i++) {
        const struct event *part = &ITEMS_OF(context, definitions)[i];
        if (part->type == EVENT_board_definition)
            provision_rule(context, part->board_definition.key);
    }
}

enum wire_code handle_admin_proof_policy(struct request_context *context)
{
    const struct proof_rule_event *old = find_rule(context, TEXT_OF(context, key));
    if (!old || old->top == 0) return CODE_NOT_FOUND;
    struct proof_rule_event rule = *old;
    rule.shows_pending = NUMBER_OF(context, policy);
    if (rule.shows_pending != old->shows_pending) PUT_BODY(context, proof_rule, rule);
    return CODE_OK;
}
