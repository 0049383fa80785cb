/* Handles an operator's commands on who may make an account, and under which names. */
#include "service/rules/accounts/sign_ins.h"

enum {
    TOKEN_KEYS_MAX = 8, /* A token may be checked with each of its title's keys. */
    NAME_RULES_MAX = 4096,
};

enum wire_code handle_admin_sign_up(struct request_context *context)
{
    if (context->title == 0) return CODE_UNKNOWN_TITLE;
    PUT(context, sign_up_policy, context->title, NUMBER_OF(context, policy));
    return CODE_OK;
}

/* Finds the rule that has the argument `name`, or NULL. Refusals: INVALID_ARGUMENT. */
static enum wire_code find_name_rule(struct request_context *context,
                                     const struct name_rule_event **rule)
{
    int64_t note = QUERY(context, SAME_RULE, 0);
    *rule = FIND_ROW(context->tables, name_rule, .note = (uint64_t)note);
    return note < 0 ? CODE_INVALID_ARGUMENT : CODE_OK;
}

static enum wire_code put_name_rule(struct request_context *context, bool is_barred)
{
    const struct name_rule_event *old = NULL;
    REQUIRE(find_name_rule(context, &old));
    if (!old && ALL_ROWS(context->tables, name_rule).count >= NAME_RULES_MAX)
        return CODE_LIMIT_EXCEEDED;
    uint64_t note = old ? old->note : keep_note(context, ARG_name, 0);
    PUT(context, name_rule, .note = note, .is_barred = is_barred);
    return CODE_OK;
}

enum wire_code handle_admin_reserve_name(struct request_context *context)
{
    return put_name_rule(context, false);
}

enum wire_code handle_admin_bar_name(struct request_context *context)
{
    return put_name_rule(context, true);
}

enum wire_code handle_admin_release_name(struct request_context *context)
{
    const struct name_rule_event *rule = NULL;
    REQUIRE(find_name_rule(context, &rule));
    if (!rule) return CODE_NOT_FOUND;
    drop_note(context, rule->note);
    REMOVE(context, name_rule, rule);
    return CODE_OK;
}

enum wire_code handle_admin_token_key(struct request_context *context)
{
    if (context->title == 0) return CODE_UNKNOWN_TITLE;
    struct token_key_event key = {
        .title = context->title, .key = TEXT_OF(context, key), .issuer = TEXT_OF(context, issuer)};
    bool is_full =
        SOME_ROWS(context->tables, token_key, of_title, .title = key.title).count >= TOKEN_KEYS_MAX;
    if (is_full && !table_find(context->tables, TABLE_token_key, &key)) return CODE_LIMIT_EXCEEDED;
    PUT_BODY(context, token_key, key);
    json_put_string(result_key(context, "key"), key.key);
    return CODE_OK;
}

enum wire_code handle_admin_token_key_remove(struct request_context *context)
{
    if (context->title == 0) return CODE_UNKNOWN_TITLE;
    const struct token_key_event *row =
        FIND_ROW(context->tables, token_key, .title = context->title, .key = TEXT_OF(context, key));
    REMOVE(context, token_key, row);
    return row ? CODE_OK : CODE_NOT_FOUND;
}

static void result_name_rules(struct request_context *context, const char *key, bool are_barred)
{
    json_begin_array(result_key(context, key));
    const struct name_rule_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(context->tables, name_rule)) {
        if (it->is_barred == are_barred)
            json_put_string(&context->json,
                            context->environment->read_note(context->owner, it->note));
    }
    json_end_array(&context->json);
}

enum wire_code handle_admin_sign_up_rules(struct request_context *context)
{
    if (context->title == 0) return CODE_UNKNOWN_TITLE;
    const struct sign_up_policy_event *policy =
        FIND_ROW(context->tables, sign_up_policy, .title = context->title);
    json_put_text(result_key(context, "signUp"), policy && policy->is_open ? "open" : "closed");
    json_begin_array(result_key(context, "tokenKeys"));
    const struct token_key_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, token_key, of_title, .title = context->title)) {
        json_begin_object(&context->json);
        json_put_string(result_key(context, "issuer"), it->issuer);
        json_put_string(result_key(context, "key"), it->key);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    result_name_rules(context, "reserved", false);
    result_name_rules(context, "barred", true);
    return CODE_OK;
}

enum wire_code handle_admin_recovery_code(struct request_context *context)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, NUMBER_OF(context, username), &account));
    make_recovery_codes(context, account->gamer, 1);
    return CODE_OK;
}
