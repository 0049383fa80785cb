/*
 * Compares an account's awards in the store with the list of a server that has only CNA's
 * operations.
 *
 * Such a server does not say why it lacks an award. So the award is sent again under its first
 * request ID. A server that has lost the award has lost the ID too, and takes it. One that only
 * repeats its answer has had the award taken away on purpose, and then the store gives it up.
 */
#include "engine/online/state.h"
#include "engine/session/repeats.h"

struct list_check {
    struct online *online;
    struct account_state *account;
    gamer_id gamer;
    bool is_outdated; /* Some process may have sent an award since the list was asked for. */
    bool has_recorded;
};

static bool record(struct list_check *it, struct event event)
{
    bool is_recorded = sender_record(it->online, it->account, event);
    it->has_recorded |= is_recorded;
    return is_recorded;
}

static void copy_award(struct list_check *it, const struct achievement_row_event *row,
                       const struct award *held)
{
    if (!held)
        record(it, (struct event){.type = EVENT_imported_award,
                                  .imported_award = {0, row->key, row->earned, false}});
    else if (held->is_revoked)
        record(it, (struct event){
                       .type = EVENT_award_revocation,
                       .award_revocation = {0, row->key, true, span_of("the server holds it")}});
}

bool is_awarded_anew(const struct online *online, const struct account_state *account,
                     struct span key, const struct served_award *served)
{
    return served->number == 0 && !served->was_earned &&
           has_asked_for_award(online->session, account->seat, key);
}

/* A void award can be earned again, and its rule fires again. */
static void settle_unearned_award(struct list_check *it, struct span key, const struct award *held,
                                  struct served_award *served)
{
    /* A server that never keeps the award is not asked over and over. */
    if (served->claim == CLAIM_GIVEN_UP) return;
    bool is_taken_away =
        served->claim == CLAIM_ANSWERED && !is_awarded_anew(it->online, it->account, key, served);
    if (it->is_outdated) {
        list_expedite(it->online, it->account->seat, CALL_GET_ACHIEVEMENTS);
    } else if (held->is_revoked || is_taken_away) {
        if (record(it, (struct event){.type = EVENT_award_correction, .award_correction.key = key}))
            served->claim = CLAIM_GIVEN_UP;
    } else if (record(it, (struct event){.type = EVENT_award_claim, .award_claim.key = key})) {
        served->claim = CLAIM_QUEUED;
    }
}

static void compare_award(struct list_check *it, const struct achievement_row_event *row)
{
    const struct state *stored = &it->online->session->stored;
    const struct award *held = awards_find(&stored->awards, it->gamer, row->key);
    struct served_award *served = cna_open_award(&it->account->sender.cna, row->key);
    if (!served) return;
    if (served->is_lacked) {
        /* The old request ID would only bring the old refusal. */
        served->number = random_number();
        served->is_lacked = false;
    }
    if (row->earned != 0) {
        served->claim = CLAIM_NONE;
        served->was_earned = true;
        copy_award(it, row, held);
    } else if (held && !outbox_find_award(&stored->outbox, it->gamer, row->key)) {
        settle_unearned_award(it, row->key, held, served);
    } else if (served->claim == CLAIM_ANSWERED &&
               is_unfolded(it->online->session, it->account->sender.recorded)) {
        /* The list has overtaken the claim's receipt. */
        list_expedite(it->online, it->account->seat, CALL_GET_ACHIEVEMENTS);
    }
}

void mirror_awards(struct online *online, const struct online_request *listing)
{
    struct account_state *account = online_account(online, listing->seat);
    if (!account->sender.is_cna_only) return;
    const struct outbox *outbox = &online->session->stored.outbox;
    struct list_check it = {online, account, account_gamer(online, account),
                            .is_outdated = listing->list.award_changes != outbox->award_changes ||
                                           is_unfolded(online->session, account->sender.barrier)};
    struct event row;
    for (struct decoder rows = remote_rows(online->session, listing->seat, CALL_GET_ACHIEVEMENTS);
         decoder_next(&rows, &row);) {
        if (row.type == EVENT_achievement_row) compare_award(&it, &row.achievement_row);
    }
    if (!it.has_recorded) return;
    /* This has the stat rules checked. */
    record(&it, (struct event){.type = EVENT_mirror_end,
                               .mirror_end.reset = outbox_sync(outbox, it.gamer)->reset});
    account->sender.barrier = account->sender.recorded;
}
