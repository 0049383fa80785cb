/* Handles the operations that can make an account: with a machine key, and with a studio's token.
 */
#include "service/rules/accounts/names.h"
#include "service/rules/accounts/sign_ins.h"
#include "service/rules/operator/moderation.h"

/* Makes an account with the argument `gamertag`, and with no username or password. */
static gamer_id add_account(struct request_context *context, struct span id)
{
    struct account_event account = {.id = id};
    account.gamer = (gamer_id)QUERY(context, NEW_GAMER, 0);
    /* This note is empty, but its salt is what makes the account's seals. */
    account.username_note = keep_note(context, ARG_username, 0);
    PUT_BODY(context, account, account);
    return account.gamer;
}

enum wire_code handle_playlog_check_sign_up(struct request_context *context)
{
    const struct sign_up_policy_event *policy =
        FIND_ROW(context->tables, sign_up_policy, .title = context->title);
    if (!policy || !policy->is_open) return CODE_NOT_AUTHORIZED;
    return IS_GIVEN(context, gamertag) ? check_gamertag(context, 0) : CODE_OK;
}

/* A player who never heard that a sign-up had worked may have chosen another name since. */
static enum wire_code admit_again(struct request_context *context, gamer_id gamer)
{
    REQUIRE(may_sign_in(context, gamer));
    return NUMBER_OF(context, gamertag) == gamer ? CODE_OK : choose_gamertag(context, gamer);
}

/*
 * The account's id comes from the key. So if the server loses the account, its machine makes it
 * again with the same id, and sends its progress as to any restored server.
 */
enum wire_code handle_playlog_sign_up(struct request_context *context)
{
    const struct machine_key_event *key = NULL;
    REQUIRE(find_given_key(context, &key));
    if (key && result_ban(context, key->gamer)) return CODE_OK;
    if (key) {
        REQUIRE(admit_again(context, key->gamer));
        sign_in_with_key(context, *key);
        return CODE_OK;
    }

    struct span id = {given_key_hash(context).data + PROTOCOL_ID_DIGITS, PROTOCOL_ID_DIGITS};
    const struct account_event *keyless =
        first_row(SOME_ROWS(context->tables, account, by_id, .id = id));
    REQUIRE(keyless ? admit_again(context, keyless->gamer) : handle_playlog_check_sign_up(context));
    gamer_id gamer = keyless ? keyless->gamer : add_account(context, id);
    if (context->has_failed) return CODE_INTERNAL_ERROR;
    sign_in_with_new_key(context, gamer, PLAYLOG_METHOD_SIGN_UP);
    return CODE_OK;
}

/* The operator has admitted the issuer's players by adding its key, so sign-up need not be open. */
enum wire_code handle_playlog_redeem_token(struct request_context *context)
{
    struct spent_token_event token = {TEXT_OF(context, idToken), TEXT_OF(context, attempt)};
    if (token.attempt.size == 0) return CODE_INVALID_ARGUMENT;
    const struct spent_token_event *spent = table_find(context->tables, TABLE_spent_token, &token);
    if (spent && !span_equal(spent->attempt, token.attempt)) return CODE_AUTHENTICATION_FAILED;

    gamer_id gamer = (gamer_id)NUMBER_OF(context, idToken);
    if (gamer == 0) {
        if (!IS_GIVEN(context, gamertag)) return CODE_NOT_FOUND;
        REQUIRE(check_gamertag(context, 0));
        struct id id = draw_id(context);
        gamer = add_account(context, id_span(&id));
        add_subject(context, gamer, keep_note(context, ARG_idToken, 0));
        if (context->has_failed) return CODE_INTERNAL_ERROR;
    }
    if (result_ban(context, gamer)) return CODE_OK;
    REQUIRE(may_sign_in(context, gamer));
    PUT_BODY(context, spent_token, token);
    begin_family(context, gamer, make_room_for_family(context, gamer));
    return CODE_OK;
}
