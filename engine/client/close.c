/* Closing a client. */
#include "engine/client/client.h"
#include "engine/client/proofs/proving.h"
#include "engine/session/overlay.h"

#include <stdlib.h>

static void destroy(playlog_client *client)
{
    for (uint32_t i = client->first_due; i < client->due.count; i++)
        free(client->due.items[i].explanation);
    overlay_free(client);
    proving_free(client);
    lan_free(client->live.lan);
    online_free(client->online);
    match_client_free(&client->live.match);
    client_free_voice(client);
    packet_queues_clear(&client->packets.queues);
    buffer_free(&client->packets.received);
    buffer_free(&client->packets.traffic);
    buffer_free(&client->packets.piece);
    free(client->due.items);
    free(client->subscriptions.items);
    operations_free(&client->operations);
    buffer_free(&client->columns);
    buffer_free(&client->restored);
    batch_free(&client->reader.batch);
    session_free(&client->session);
    log_close(client->reader.log);
    free(client);
}

void client_discard(playlog_client *client)
{
    if (client->driver) client->driver->close(client, false);
    destroy(client);
}

/* Callbacks that keep beginning new work could hold a close up for ever, so rounds are counted. */
static playlog_result drain(playlog_client *client)
{
    enum {
        ROUNDS_MAX = 16
    };
    struct session *session = &client->session;
    playlog_result result = PLAYLOG_OK;
    for (int round = 0; round < ROUNDS_MAX; round++) {
        if (session_match(session)) playlog_leave_match(client);
        /* Events that nobody waits for are written with the session's last one. */
        if (session_in_flight(session) > 0 || session->unwritten_stats.count > 0 ||
            session->unflushed_failure != PLAYLOG_OK) {
            playlog_result settled = client_settle(client);
            if (result == PLAYLOG_OK) result = settled;
        }
        session->turn++;
        if (client->dialog) overlay_close(client);
        client->driver->finish(client);
        if (!client_has_due(client)) break;
        client_run_callbacks(client);
    }
    return result;
}

static playlog_result close_client(playlog_client *client)
{
    client_enter(client);
    if (client->has_abandoned_work) client_finish_abandoned_work(client);
    playlog_result result = drain(client);
    client_write_stats(client);
    struct event end = {.type = EVENT_session_end, .session_end = {client->session.update}};
    if (!client->session.has_crashed) client_submit_event(client, end);

    playlog_result last = client->driver->close(client, true);
    destroy(client);
    return result != PLAYLOG_OK && result != PLAYLOG_REPLAY_ENDED ? result : last;
}

playlog_result playlog_close(playlog_client *client)
{
    if (!client) return PLAYLOG_OK;
    client->wants_close = true;
    if (client_nesting(client)->depth == 0) return close_client(client);
    /* The callback may never return, as when it ends the process, so all is saved now. */
    return session_is_since(&client->session, "0.2.0") ? client_settle(client) : PLAYLOG_OK;
}

playlog_result client_leave(playlog_client *client, playlog_result result)
{
    if (--client->nesting.depth == 0 && client->wants_close) close_client(client);
    return result;
}
