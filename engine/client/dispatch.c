/* How inputs reach the session, and how the game's updates and waits reach the driver. */
#include "engine/client/client.h"
#include "engine/session/stats.h"

struct submit_result client_submit(playlog_client *client, struct input *input)
{
    client->driver->read_clock(client);
    struct submit_result submitted = session_submit(&client->session, input);
    if (submitted.result != PLAYLOG_OK) explain_refusal(client, input, submitted.result);
    return submitted;
}

playlog_result client_record(void *context, uint64_t sequence, const struct input *made)
{
    playlog_client *client = context;
    const struct event *event = &made->event;
    if (session_in_flight(&client->session) >= OPERATIONS_MAX && client_limits(client, event) &&
        is_urgent_event(event))
        return PLAYLOG_QUEUE_FULL;
    if (event->type == EVENT_delivery && !client_reserve_callbacks(client, 0))
        return PLAYLOG_NO_MEMORY;
    return client->driver->record(client, sequence, made);
}

void client_report_problem(playlog_client *client, const playlog_error *problem)
{
    if (strcmp(problem->message, client->problem.message) == 0) return;
    session_deliver(&client->session);
    client->problem = *problem;
    struct input input = {.event = {.type = EVENT_problem, .problem.cause = problem->result}};
    session_submit(&client->session, &input);
    session_deliver(&client->session);
}

void playlog_update(playlog_client *client)
{
    if (!client) return;
    if (client_nesting(client)->depth == 0) {
        client->session.update++;
        client->session.turn = 0;
    } else {
        client->session.turn++;
    }
    client_enter(client);
    client->driver->update(client);
    if (client->has_abandoned_work) client_finish_abandoned_work(client);
    client_leave(client, PLAYLOG_OK);
}

playlog_result client_pump(playlog_client *client)
{
    struct session *session = &client->session;
    uint64_t sequence = session->sequence;
    session->turn++;
    playlog_result result = client->driver->wait(client);
    /* How often a wait finds nothing depends on the disk, so such a wait takes no turn. */
    if (session->sequence == sequence) session->turn--;
    return result;
}

playlog_result client_await_all(playlog_client *client)
{
    /* The awards that stats unlock are submitted on the way, and are waited for too. */
    while (session_in_flight(&client->session) > 0)
        TRY(client_pump(client));
    return PLAYLOG_OK;
}

playlog_result client_write_stats(playlog_client *client)
{
    client->driver->read_clock(client);
    playlog_result result = session_write_stats(&client->session);
    if (result != PLAYLOG_OK)
        explain_refusal(client, &(struct input){.event.type = EVENT_stat}, result);
    return result;
}

playlog_result client_settle(playlog_client *client)
{
    struct session *session = &client->session;
    playlog_result earlier_failure = session->unflushed_failure;
    uint64_t failed_before = session->failed_through;
    TRY(client_write_stats(client));

    client->will_wait = true;
    playlog_result result = client_submit_event(client, (struct event){.type = EVENT_flush});
    client->will_wait = false;
    TRY(result);
    TRY(client_await_all(client));

    if (earlier_failure == PLAYLOG_OK && session->failed_through == failed_before)
        return PLAYLOG_OK;
    client->error = client->write_error;
    return client->error.result;
}
