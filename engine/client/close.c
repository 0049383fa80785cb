/* Closing a client. */
#include "engine/client/client.h"
#include "engine/client/matches/matches.h"
#include "engine/client/playback.h"
#include "engine/online/online.h"
#include "engine/session/overlay.h"

#include <stdlib.h>

static void destroy(playlog_client *client)
{
    for (uint32_t i = client->first_due; i < client->due.count; i++)
        free(client->due.items[i].explanation);
    overlay_free(client);
    online_free(client->online);
    mailroom_free(client->mailroom);
    free(client->due.items);
    free(client->subscriptions.items);
    operations_free(&client->operations);
    buffer_free(&client->columns);
    batch_free(&client->reader.batch);
    session_free(&client->session);
    log_close(client->reader.log);
    free(client);
}

void client_discard(playlog_client *client)
{
    playlog_error ignored;
    if (client->playback) playback_close(client);
    if (client->writer) log_writer_close(client->writer, &ignored);
    tape_close(&client->tape, false);
    maintenance_finish(&client->maintenance, NULL);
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
        /* What nobody waits for rides with the session's last event. */
        if (session_in_flight(session) > 0 || session->unwritten_stats.count > 0 ||
            session->unflushed_failure != PLAYLOG_OK) {
            playlog_result settled = client_settle(client);
            if (result == PLAYLOG_OK) result = settled;
        }
        session->turn++;
        if (client->dialog) overlay_close(client);
        if (client->online) online_finish(client);
        client_read_clock(client);
        if (client->playback)
            playback_news(client);
        else
            client_deliver(client);
        if (!client_has_due(client)) break;
        client_run_callbacks(client);
    }
    return result;
}

static playlog_result close_store(playlog_client *client)
{
    playlog_error error;
    playlog_result written = log_writer_close(client->writer, &error);
    tape_close(&client->tape, written != PLAYLOG_OK || client->lost_through > 0);
    tape_close(&client->data_tape, true);
    bool is_sound = written == PLAYLOG_OK && client->read_error.result == PLAYLOG_OK;
    maintenance_finish(&client->maintenance, is_sound ? &client->session.stored : NULL);
    return written;
}

static playlog_result close_client(playlog_client *client)
{
    struct session *session = &client->session;
    client_enter(client);
    playlog_result result = drain(client);
    client_write_stats(client);
    struct input end = {.event = {.type = EVENT_session_end, .session_end = {session->update}}};
    client_submit(client, &end);

    playlog_result last = client->playback ? playback_close(client) : close_store(client);
    destroy(client);
    return result != PLAYLOG_OK && result != PLAYLOG_REPLAY_ENDED ? result : last;
}

playlog_result playlog_close(playlog_client *client)
{
    if (!client) return PLAYLOG_OK;
    client->wants_close = true;
    return client->depth == 0 ? close_client(client) : PLAYLOG_OK;
}

playlog_result client_leave(playlog_client *client, playlog_result result)
{
    if (--client->depth == 0 && client->wants_close) close_client(client);
    return result;
}
