/* Handles an operator's commands on accounts. */
#include "service/rules/accounts/names.h"
#include "service/rules/progress/progress.h"

enum wire_code handle_admin_user(struct request_context *context)
{
    if (NUMBER_OF(context, username) != 0 || NUMBER_OF(context, gamertag) != 0)
        return CODE_CONFLICT;
    if (IS_GIVEN(context, id) &&
        SOME_ROWS(context->tables, account, by_id, .id = TEXT_OF(context, id)).count > 0)
        return CODE_CONFLICT;
    struct id id = IS_GIVEN(context, id) ? id_of(TEXT_OF(context, id)) : draw_id(context);
    struct account_event account = {.id = id_span(&id)};
    account.gamer = (gamer_id)QUERY(context, NEW_GAMER, 0);
    account.username_note = keep_note(context, ARG_username, 0);
    account.verifier_note = keep_note(context, ARG_verifier, 0);
    PUT_BODY(context, account, account);
    json_put_string(result_key(context, "userId"), account.id);
    return account.gamer ? CODE_OK : CODE_INTERNAL_ERROR;
}

/* Copies the account that the request names, so that it can be changed. */
static enum wire_code take_account(const struct request_context *context,
                                   struct account_event *copy)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, NUMBER_OF(context, username), &account));
    *copy = *account;
    return CODE_OK;
}

enum wire_code handle_admin_privilege(struct request_context *context)
{
    enum privilege privilege = (enum privilege)(COUNT_IN(context, name) % PRIVILEGE_COUNT);
    enum privilege_level level = (enum privilege_level)NUMBER_OF(context, value);
    if (level != LEVEL_BLOCKED && (level == LEVEL_ALLOWED) != (privilege >= PRIVILEGE_TRADE))
        return CODE_INVALID_ARGUMENT;
    struct account_event account;
    REQUIRE(take_account(context, &account));
    account.privileges &= ~(3U << 2 * privilege);
    if (level != LEVEL_ALLOWED) account.privileges |= (uint32_t)level << 2 * privilege;
    PUT_BODY(context, account, account);
    return CODE_OK;
}

enum wire_code handle_admin_game_defaults(struct request_context *context)
{
    struct account_event account;
    REQUIRE(take_account(context, &account));
    account.defaults = TEXT_OF(context, gameDefaults);
    PUT_BODY(context, account, account);
    return CODE_OK;
}

enum wire_code handle_admin_display_name(struct request_context *context)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, NUMBER_OF(context, username), &account));
    set_display_name(context, account->gamer, NUMBER_OF(context, displayName));
    return CODE_OK;
}

enum wire_code handle_admin_rename(struct request_context *context)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, NUMBER_OF(context, username), &account));
    return change_gamertag(context, account->gamer);
}

enum wire_code handle_admin_picture(struct request_context *context)
{
    struct account_event account;
    const struct asset_event *asset =
        first_row(SOME_ROWS(context->tables, asset, by_hash, .hash = TEXT_OF(context, hash)));
    if (!asset || asset->is_model) return CODE_NOT_FOUND;
    REQUIRE(take_account(context, &account));
    account.picture = asset->hash;
    PUT_BODY(context, account, account);
    return CODE_OK;
}

enum wire_code handle_admin_revoke_user(struct request_context *context)
{
    end_sign_ins(context, (gamer_id)NUMBER_OF(context, username), PLAYLOG_REASON_REVOKED);
    return CODE_OK;
}

enum wire_code handle_admin_expire_access(struct request_context *context)
{
    const struct family_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, family, of_gamer,
                                .gamer = (gamer_id)NUMBER_OF(context, username))) {
        struct family_event family = *it;
        family.expires = 0;
        PUT_BODY(context, family, family);
    }
    return CODE_OK;
}

enum wire_code handle_admin_password(struct request_context *context)
{
    struct account_event account;
    REQUIRE(take_account(context, &account));
    bool has_username_note = has_note(context->tables, account.username_note);
    if (account.verifier_note == 0 && has_username_note &&
        !QUERY(context, HAS_TEXT, account.username_note))
        return CODE_INVALID_STATE;
    drop_note(context, account.verifier_note);
    account.verifier_note = keep_note(context, ARG_verifier, 0);
    PUT_BODY(context, account, account);
    end_sign_ins(context, account.gamer, PLAYLOG_REASON_NEW_PASSWORD);
    return CODE_OK;
}

/* The accounts are the work of the requests before it. This one is for the operators' log. */
enum wire_code handle_admin_import(struct request_context *context)
{
    json_put_int(result_key(context, "imported"), NUMBER_OF(context, accounts));
    return CODE_OK;
}

enum wire_code handle_admin_inspect(struct request_context *context)
{
    const struct service *service = context->state->service;
    json_put_uint(result_key(context, "accounts"), ALL_ROWS(context->tables, account).count);
    json_put_uint(result_key(context, "titles"), service->titles.count);
    json_put_uint(result_key(context, "tokens"), ALL_ROWS(context->tables, family).count);
    json_put_int(result_key(context, "earned"), QUERY(context, AWARD_COUNT, 0));
    return CODE_OK;
}
