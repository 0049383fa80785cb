/* What `playlog revoke` and `playlog forget` do to a server's store. */
#include "service/rules/matches/matches.h"
#include "service/rules/progress/progress.h"
#include "service/rules/social/social.h"

static enum wire_code revoke_award(struct call *call, const struct award_revocation_event *it)
{
    const struct award *award = awards_find(&title_of(call)->awards, it->gamer, it->key);
    if (!award) return CODE_NOT_FOUND;
    if (award->is_revoked != it->undoes) return CODE_INVALID_STATE;
    PUT_BODY(call, award_revocation, *it);
    return CODE_OK;
}

/* A ban keeps the row on the bench, where it is corrected all the same. */
static void place(struct call *call, const struct placing_event *it)
{
    const struct account_event *account = account_of(call, it->gamer);
    bool is_recent = is_recent_board(it->board);
    if (!account || (account->is_off_boards && is_recent)) return;
    if (account->is_off_boards) {
        PUT(call, benched_rating, it->gone, it->title, it->gamer, it->board, it->mode, it->season,
            it->rating, it->columns);
        return;
    }
    PUT_BODY(call, placing, *it);

    /* If the week of the gamer's last row is over, nothing would end this one. */
    struct recent_rating_event week = {it->title, it->board, it->mode, it->gamer};
    if (is_recent && !it->gone && !table_find(call->tables, TABLE_recent_rating, &week))
        PUT_BODY(call, recent_rating, week);
}

/* A revocation, and for a rating the row that the gamer's other ratings come to. */
static enum wire_code revoke(struct call *call)
{
    const struct event *parts = ITEMS_OF(call, definitions);
    uint32_t count = COUNT_IN(call, definitions);
    if (call->title == 0 || count == 0) return CODE_UNKNOWN_TITLE;
    if (parts[0].type == EVENT_award_revocation)
        return revoke_award(call, &parts[0].award_revocation);
    if (parts[0].type != EVENT_rating_revocation) return CODE_INVALID_ARGUMENT;
    const struct rating_revocation_event *it = &parts[0].rating_revocation;
    if (boards_is_revoked(&title_of(call)->boards, it) != it->undoes) return CODE_INVALID_STATE;
    PUT_BODY(call, rating_revocation, *it);
    if (count > 1 && parts[1].type == EVENT_placing) place(call, &parts[1].placing);
    return CODE_OK;
}

static void forget_what_others_hold(struct call *call, gamer_id gamer)
{
    REMOVE_ALL(call, friend_edge, to, .other = gamer);
    REMOVE_ALL(call, review, to, .other = gamer);
    REMOVE_ALL(call, review, to, .other = gamer, .avoids = true);
    const struct message_event *message = NULL;
    FOR_EACH_ROW (message, SOME_ROWS(call->tables, message, from, .sender = gamer))
        delete_message(call, message);
    const struct block_event *block = NULL;
    FOR_EACH_ROW (block, ALL_ROWS(call->tables, block)) {
        if (block->gamer == gamer || block->other == gamer) REMOVE(call, block, block);
    }
    const struct party_invitation_event *to_party = NULL;
    FOR_EACH_ROW (to_party, ALL_ROWS(call->tables, party_invitation)) {
        if (to_party->gamer == gamer || to_party->sender == gamer)
            REMOVE(call, party_invitation, to_party);
    }
    const struct invitation_event *to_match = NULL;
    FOR_EACH_ROW (to_match, ALL_ROWS(call->tables, invitation)) {
        if (to_match->gamer == gamer || to_match->sender == gamer)
            REMOVE(call, invitation, to_match);
    }
}

static void forget_own(struct call *call, gamer_id gamer)
{
    leave_party(call, gamer);
    for (uint32_t title = 1; title <= call->state->service->titles.count; title++) {
        const struct rich_presence_event *presence =
            FIND_ROW(call->tables, rich_presence, .gamer = gamer, .title = title);
        if (presence) call_drop_note(call, presence->note);
        REMOVE(call, rich_presence, presence);
        drop_gamer(call, title, gamer);
    }
    REMOVE_ALL(call, family, of_gamer, .gamer = gamer);
    REMOVE_ALL(call, friend_edge, from, .gamer = gamer);
    REMOVE_ALL(call, review, from, .gamer = gamer);
    REMOVE_ALL(call, benched_rating, of_gamer, .gamer = gamer);
    const struct message_event *message = NULL;
    FOR_EACH_ROW (message, SOME_ROWS(call->tables, message, to, .gamer = gamer))
        delete_message(call, message);
}

static enum wire_code forget(struct call *call)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(call, NUMBER_OF(call, gamertag), &account));
    forget_own(call, account->gamer);
    forget_what_others_hold(call, account->gamer);
    call_drop_note(call, account->username_note);
    call_drop_note(call, account->verifier_note);
    REMOVE(call, account, account);
    PUT(call, erasure, account->gamer);
    return CODE_OK;
}

/* clang-format off */
const struct operation correction_operations[] = {
    {"admin.revoke", FOR_OPERATORS, WRITES, NULL, revoke, {PLAIN(definitions, PARTS)}},
    {"admin.forget", FOR_OPERATORS, WRITES, NULL, forget, {GAMERTAG}},
    END_OF_FAMILY,
};
/* clang-format on */
