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

static void mirror_award(playlog_client *client, uint32_t seat,
                         const struct achievement_row_event *row)
{
    const struct session *session = &client->session;
    gamer_id gamer = session_seat(session, seat)->gamer;
    const struct award *award = awards_find(&session->stored.awards, gamer, row->key);
    if (!award && row->earned != 0)
        online_submit_about(client, seat,
                            (struct event){.type = EVENT_imported_award,
                                           .imported_award = {0, row->key, row->earned, false}});
    if (award && award->is_revoked != (row->earned == 0) &&
        !outbox_find_award(&session->stored.outbox, gamer, row->key))
        set_revoked(client, seat, row->key, row->earned == 0);
}

void mirror_awards(playlog_client *client, uint32_t seat)
{
    struct event row;
    for (struct decoder rows = remote_rows(&client->session, seat, CALL_GET_ACHIEVEMENTS);
         decoder_next(&rows, &row);)
        mirror_award(client, seat, &row.achievement_row);
}
