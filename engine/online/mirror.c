/*
 * The server has the last word on an account's awards. The store keeps a copy, so that stat rules,
 * the Guide and a start without the server need nothing of their own.
 */
#include "engine/online/online.h"

static void set_revoked(playlog_client *client, uint32_t seat, struct span key, bool is_revoked)
{
    struct event event = {.type = EVENT_award_revocation};
    struct span reason =
        span_of(is_revoked ? "the server does not hold it" : "the server holds it");
    event.award_revocation = (struct award_revocation_event){0, key, !is_revoked, reason};
    online_submit_about(client, seat, event);
}

static void mirror_award(playlog_client *client, const struct exchange *listing,
                         const struct achievement_row_event *row)
{
    const struct state *stored = &client->session.stored;
    uint32_t seat = listing->seat;
    gamer_id gamer = session_seat(&client->session, seat)->gamer;
    const struct award *award = awards_find(&stored->awards, gamer, row->key);
    if (row->earned != 0) {
        struct event copy = {.type = EVENT_imported_award,
                             .imported_award = {0, row->key, row->earned, false}};
        if (!award) online_submit_about(client, seat, copy);
        if (award && award->is_revoked) set_revoked(client, seat, row->key, false);
        return;
    }
    if (!award || award->is_revoked || outbox_find_award(&stored->outbox, gamer, row->key)) return;
    /* Some process may have delivered it since the list was asked for. */
    if (listing->outbox_changes != stored->outbox.changes)
        watch_hurry(client->online, link_of(client, seat), CALL_GET_ACHIEVEMENTS);
    else
        set_revoked(client, seat, row->key, true);
}

void mirror_awards(playlog_client *client, const struct exchange *listing)
{
    struct event row;
    for (struct decoder rows = remote_rows(&client->session, listing->seat, CALL_GET_ACHIEVEMENTS);
         decoder_next(&rows, &row);)
        mirror_award(client, listing, &row.achievement_row);
}
