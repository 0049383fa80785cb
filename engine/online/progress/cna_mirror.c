/* Copies an account's awards into the store from a server that has only CNA's operations. */
#include "engine/online/state.h"

static void mirror_award(struct online *online, const struct online_request *listing,
                         const struct achievement_row_event *row)
{
    const struct state *stored = &online->session->stored;
    const struct seat *seat = session_seat(online->session, listing->seat);
    const struct award *award = awards_find(&stored->awards, seat->gamer, row->key);
    bool is_held = award && !award->is_revoked;
    bool is_listed = row->earned != 0;
    if (is_held == is_listed ||
        (is_held && outbox_find_award(&stored->outbox, seat->gamer, row->key)))
        return;

    /* Some process may have sent the award since the list was asked for. */
    if (is_held && listing->list.outbox_changes != stored->outbox.changes) {
        list_expedite(online, listing->seat, CALL_GET_ACHIEVEMENTS);
        return;
    }
    struct span reason = span_of(is_listed ? "the server holds it" : "the server does not hold it");
    struct event copy = {.type = EVENT_imported_award,
                         .imported_award = {0, row->key, row->earned, false}};
    struct event revocation = {.type = EVENT_award_revocation,
                               .award_revocation = {0, row->key, is_listed, reason}};
    online_submit_input(
        online, &(struct input){award ? revocation : copy, seat_name(online->session, seat)});
}

void mirror_awards(struct online *online, const struct online_request *listing)
{
    if (!online_account(online, listing->seat)->sender.is_cna_only) return;
    struct event row;
    for (struct decoder rows = remote_rows(online->session, listing->seat, CALL_GET_ACHIEVEMENTS);
         decoder_next(&rows, &row);) {
        if (row.type == EVENT_achievement_row) mirror_award(online, listing, &row.achievement_row);
    }
}
