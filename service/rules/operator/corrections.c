/* Handles corrections: grants, resets, revocations, restores, and erasures, also a player's own. */
#include "service/rules/accounts/names.h"
#include "service/rules/accounts/sign_ins.h"
#include "service/rules/matches/matches.h"
#include "service/rules/operator/moderation.h"
#include "service/rules/progress/progress.h"
#include "service/rules/social/social.h"
#include "service/rules/uploads.h"

enum wire_code handle_admin_grant(struct request_context *context)
{
    const struct account_event *account = NULL;
    if (context->title == 0) return CODE_UNKNOWN_TITLE;
    REQUIRE(find_account(context, NUMBER_OF(context, username), &account));
    const struct state *title = title_of(context);
    struct span key = renames_resolve(&title->awards.renames, TEXT_OF(context, key));
    if (!awards_find_entry(&title->awards, &title->catalog, key)) return CODE_NOT_FOUND;

    int64_t standing = query_input(context, QUERY_AWARD, account->gamer, key);
    if (standing == AWARD_HELD) return CODE_CONFLICT;
    if (standing == AWARD_REVOKED)
        PUT(context, award_revocation, .gamer = account->gamer, .key = key, .undoes = true);
    else
        PUT(context, granted_award, account->gamer, key);
    return CODE_OK;
}

enum wire_code handle_admin_reset_player(struct request_context *context)
{
    const struct account_event *account = NULL;
    if (context->title == 0) return CODE_UNKNOWN_TITLE;
    REQUIRE(find_account(context, NUMBER_OF(context, username), &account));
    /* Games know a reset by its time, which must therefore rise. */
    playlog_ticks last = reset_time_of(context, account->gamer);
    PUT(context, player_reset, .title = context->title, .gamer = account->gamer,
        .reset_at = context->time > last ? context->time : last + 1,
        .reset_position = next_position(context));
    return CODE_OK;
}

static enum wire_code revoke_award(struct request_context *context,
                                   const struct award_revocation_event *it)
{
    const struct award *award = awards_find(&title_of(context)->awards, it->gamer, it->key);
    if (!award) return CODE_NOT_FOUND;
    if (award->is_revoked != it->undoes) return CODE_INVALID_STATE;
    PUT_BODY(context, award_revocation, *it);
    return CODE_OK;
}

/* The one part is the revocation of an award or of a rating. */
enum wire_code handle_admin_revoke(struct request_context *context)
{
    const struct event *parts = ITEMS_OF(context, definitions);
    uint32_t count = COUNT_IN(context, definitions);
    if (context->title == 0 || count == 0) return CODE_UNKNOWN_TITLE;
    if (parts[0].type == EVENT_award_revocation)
        return revoke_award(context, &parts[0].award_revocation);
    if (parts[0].type != EVENT_rating_revocation) return CODE_INVALID_ARGUMENT;
    const struct rating_revocation_event *it = &parts[0].rating_revocation;
    if (boards_is_revoked(&title_of(context)->boards, it) != it->undoes) return CODE_INVALID_STATE;
    PUT_BODY(context, rating_revocation, *it);
    return CODE_OK;
}

static void forget_what_others_hold(struct request_context *context, gamer_id gamer)
{
    REMOVE_ALL(context, friend_edge, to, .other = gamer);
    REMOVE_ALL(context, review, to, .other = gamer);
    REMOVE_ALL(context, review, to, .other = gamer, .avoids = true);
    const struct message_event *message = NULL;
    FOR_EACH_ROW (message, SOME_ROWS(context->tables, message, from, .sender = gamer))
        delete_message(context, message);
    REMOVE_ALL(context, block, from, .gamer = gamer);
    REMOVE_ALL(context, block, to, .other = gamer);
    const struct party_invitation_event *to_party = NULL;
    FOR_EACH_ROW (to_party, ALL_ROWS(context->tables, party_invitation)) {
        if (to_party->gamer == gamer || to_party->sender == gamer)
            REMOVE(context, party_invitation, to_party);
    }
    const struct invitation_event *to_match = NULL;
    FOR_EACH_ROW (to_match, ALL_ROWS(context->tables, invitation)) {
        if (to_match->gamer == gamer || to_match->sender == gamer)
            REMOVE(context, invitation, to_match);
    }
}

static void forget_own(struct request_context *context, gamer_id gamer)
{
    set_display_name(context, gamer, false);
    REMOVE(context, served_avatar, FIND_ROW(context->tables, served_avatar, .gamer = gamer));
    leave_party(context, gamer);
    for (uint32_t title = 1; title <= context->state->service->titles.count; title++) {
        const struct rich_presence_event *presence =
            FIND_ROW(context->tables, rich_presence, .gamer = gamer, .title = title);
        if (presence) drop_note(context, presence->note);
        REMOVE(context, rich_presence, presence);
        drop_gamer(context, title, gamer);
        REMOVE(context, player_reset,
               FIND_ROW(context->tables, player_reset, .title = title, .gamer = gamer));
    }
    end_sign_ins(context, gamer, PLAYLOG_REASON_ERASED);
    REMOVE_ALL(context, friend_edge, from, .gamer = gamer);
    REMOVE_ALL(context, review, from, .gamer = gamer);
    REMOVE_ALL(context, benched_rating, of_gamer, .gamer = gamer);
    const struct message_event *message = NULL;
    FOR_EACH_ROW (message, SOME_ROWS(context->tables, message, to, .gamer = gamer))
        delete_message(context, message);
}

static enum wire_code forget(struct request_context *context, int64_t gamer)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, gamer, &account));
    forget_own(context, account->gamer);
    forget_what_others_hold(context, account->gamer);
    forget_uploads(context, account->gamer);
    forget_reasons(context, account->gamer);
    forget_bans(context, account->gamer);
    forget_player_reports(context, account->gamer);
    REMOVE_ALL(context, proof, of_gamer, .gamer = account->gamer);
    forget_logins(context, account->gamer);
    forget_former_gamertags(context, account->gamer);
    drop_note(context, account->username_note);
    drop_note(context, account->verifier_note);
    REMOVE(context, account, account);
    PUT(context, erasure, account->gamer);
    return CODE_OK;
}

enum wire_code handle_admin_forget(struct request_context *context)
{
    return forget(context, NUMBER_OF(context, gamertag));
}

enum wire_code handle_playlog_delete_account(struct request_context *context)
{
    return forget(context, context->caller);
}

/* The restore has recorded the request's facts itself. */
enum wire_code handle_admin_restore(struct request_context *context)
{
    (void)context;
    return CODE_OK;
}
