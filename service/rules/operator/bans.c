/* Handles bans. The account's row says whether it is banned, and `ban_terms` why and until when. */
#include "service/rules/accounts/accounts.h"
#include "service/rules/operator/moderation.h"

static const struct ban_terms_event *terms_of(const struct request_context *context, gamer_id gamer,
                                              bool is_whole)
{
    return FIND_ROW(context->tables, ban_terms, .gamer = gamer, .is_whole = is_whole);
}

static void remove_terms(struct request_context *context, const struct ban_terms_event *terms)
{
    if (terms) drop_note(context, terms->reason_note);
    REMOVE(context, ban_terms, terms);
}

void forget_bans(struct request_context *context, gamer_id gamer)
{
    remove_terms(context, terms_of(context, gamer, true));
    remove_terms(context, terms_of(context, gamer, false));
}

/* Brings the account into line with the terms that it now has. */
static void apply_terms(struct request_context *context, gamer_id gamer)
{
    struct account_event account = *account_of(context, gamer);
    account.is_banned = terms_of(context, gamer, true) != NULL;
    account.is_off_boards = account.is_banned || terms_of(context, gamer, false);
    PUT_BODY(context, account, account);
    if (!account.is_off_boards) REMOVE_ALL(context, benched_rating, of_gamer, .gamer = gamer);
}

enum wire_code handle_admin_ban(struct request_context *context)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, NUMBER_OF(context, username), &account));
    gamer_id gamer = account->gamer;
    bool is_whole = !NUMBER_OF(context, boardsOnly);
    bool has_end = IS_GIVEN(context, until);
    if (has_end && NUMBER_OF(context, until) <= context->now) return CODE_INVALID_ARGUMENT;

    /* A ban of release one's has no terms, and must not end with the new one. */
    if (account->is_off_boards && !terms_of(context, gamer, account->is_banned))
        PUT(context, ban_terms, .gamer = gamer, .is_whole = account->is_banned);
    remove_terms(context, terms_of(context, gamer, is_whole));
    uint64_t reason = keep_reason(context);
    PUT(context, ban_terms, .gamer = gamer, .is_whole = is_whole, .reason_note = reason,
        .until = NUMBER_OF(context, until), .has_end = has_end);
    apply_terms(context, gamer);
    if (!is_whole) return CODE_OK;

    const struct family_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, family, of_gamer, .gamer = gamer))
        PUT(context, banned_family, it->number, gamer);
    end_sign_ins(context, gamer, PLAYLOG_REASON_BANNED);
    return CODE_OK;
}

enum wire_code handle_admin_unban(struct request_context *context)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, NUMBER_OF(context, username), &account));
    forget_bans(context, account->gamer);
    apply_terms(context, account->gamer);
    return CODE_OK;
}

static void remove_if_over(struct request_context *context, const struct ban_terms_event *terms)
{
    if (terms && terms->has_end && terms->until <= context->now) remove_terms(context, terms);
}

enum wire_code handle_server_end_ban(struct request_context *context)
{
    gamer_id gamer = (gamer_id)NUMBER_OF(context, gamertag);
    remove_if_over(context, terms_of(context, gamer, true));
    remove_if_over(context, terms_of(context, gamer, false));
    if (account_of(context, gamer)) apply_terms(context, gamer); /* A salvage may have lost it. */
    return CODE_OK;
}

bool result_ban(struct request_context *context, gamer_id gamer)
{
    const struct account_event *account = account_of(context, gamer);
    if (!account || !account->is_banned) return false;
    const struct ban_terms_event *terms = terms_of(context, gamer, true);
    json_begin_object(result_key(context, "ban"));
    result_note(context, "reason", terms ? terms->reason_note : 0);
    if (terms && terms->has_end) json_put_int(result_key(context, "until"), terms->until);
    json_end_object(&context->json);
    return true;
}
