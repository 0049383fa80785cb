/* The dispatcher: it feeds the session its inputs, and carries out what the session records. */
#include "engine/client/client.h"
#include "engine/client/playback.h"
#include "engine/online/online.h"
#include "engine/session/overlay.h"
#include "engine/session/stats.h"
#include "events/util/calendar.h"
#include "io/system.h"

enum {
    EVENTS_BETWEEN_LOOKS = 32, /* at the clock */
    QUEUE_BYTES_MAX = 4 << 20,
    /* What the game cannot repeat later, such as a sign-out, may go past the queue's limit. */
    QUEUE_RESERVE_BYTES = 4 << 20,
};

/* How much is folded at once. Replay needs no clock for it, as a delivery records how far it got.
 */
struct budget {
    uint32_t events;
    int64_t ns;
};

static const struct budget update_budget = {512, 250000};
static const struct budget wait_budget = {16384, INT64_MAX};

#define STAT_INTERVAL (3 * PLAYLOG_TICKS_PER_SECOND)

void client_read_clock(playlog_client *client)
{
    if (client->playback) {
        playback_read_clock(client);
        return;
    }
    playlog_ticks now = client->clock ? client->clock(client->clock_user) : clock_now();
    if (now < 0) now = 0;
    client->session.now = now < PLAYLOG_TICKS_MAX ? now : PLAYLOG_TICKS_MAX;
}

struct submit_result client_submit(playlog_client *client, struct input *input)
{
    client_read_clock(client);
    struct submit_result receipt = session_submit(&client->session, input);
    if (receipt.result != PLAYLOG_OK) explain_refusal(client, input, receipt.result);
    return receipt;
}

static bool can_be_tried_again(const struct event *event)
{
    return event->refusal != PLAYLOG_OK || event->type == EVENT_award ||
           event->type == EVENT_rating || event->type == EVENT_account_rating ||
           event->type == EVENT_presence || event->type == EVENT_flush;
}

playlog_result client_record(void *context, uint64_t sequence, const struct input *made)
{
    playlog_client *client = context;
    const struct event *event = &made->event;
    bool is_urgent = event_is_fact(event) || event->type == EVENT_flush;
    bool is_limited = !client->will_wait && can_be_tried_again(event);
    if (is_limited && is_urgent && session_in_flight(&client->session) >= OPERATIONS_MAX)
        return PLAYLOG_QUEUE_FULL;

    if (client->playback) return playback_record(client, sequence, made);

    size_t size_max = QUEUE_BYTES_MAX + (is_limited ? 0 : QUEUE_RESERVE_BYTES);
    const struct span *gamertag = event_gamer(event) == GAMER_PROVISIONAL ? &made->gamertag : NULL;
    TRY(log_writer_push(client->writer, sequence, event, gamertag, is_urgent, size_max));
    tape_record(&client->tape, sequence, event, gamertag);
    if (is_urgent) client->must_wake_writer = true;
    return PLAYLOG_OK;
}

playlog_result client_next_batch(void *context, struct batch *batch, playlog_error *error)
{
    (void)error;
    playlog_client *client = context;
    log_writer_take_batch(client->writer, batch);
    return PLAYLOG_OK;
}

void client_report_problem(playlog_client *client, const playlog_error *problem)
{
    if (strcmp(problem->message, client->problem.message) == 0) return;
    client_deliver(client);
    client->problem = *problem;
    struct input input = {.event = {.type = EVENT_problem, .problem.cause = problem->result}};
    session_submit(&client->session, &input);
    client_deliver(client);
}

static void take_failures(playlog_client *client)
{
    struct failures *failures = &client->failures;
    if (failures->write.result == PLAYLOG_OK && !log_writer_take_failures(client->writer, failures))
        return;
    if (failures->write.result != PLAYLOG_OK) {
        client->write_error = failures->write;
        client->lost_through = failures->last_sequence;
        struct input input = {.event.type = EVENT_commit_failure};
        input.event.commit_failure = (struct commit_failure_event){
            failures->first_sequence, failures->last_sequence, failures->write.result};
        /* It stays here until it is recorded, or its operations would never complete. */
        if (session_submit(&client->session, &input).result == PLAYLOG_OK)
            failures->write.result = PLAYLOG_OK;
    }
    if (failures->roster.result != PLAYLOG_OK) client_report_problem(client, &failures->roster);
    if (failures->read.result != PLAYLOG_OK) client->read_error = failures->read;
    failures->roster.result = PLAYLOG_OK;
    failures->read.result = PLAYLOG_OK;
}

static bool has_news(const playlog_client *client)
{
    return log_writer_has_results(client->writer) || log_reader_has_more(&client->reader) ||
           session_has_delivery(&client->session) || client->failures.write.result != PLAYLOG_OK;
}

static void fold_news(playlog_client *client, struct budget budget)
{
    const struct state *stored = &client->session.stored;
    uint64_t end = stored->position + budget.events;
    int64_t start_ns = clock_steady_ns();
    while (stored->position < end) {
        uint64_t through = stored->position + EVENTS_BETWEEN_LOOKS;
        if (log_reader_fold_briefly(&client->reader, &client->session,
                                    through < end ? through : end,
                                    &client->read_error) != PLAYLOG_OK)
            return;
        if (stored->position < through && !log_reader_has_more(&client->reader)) return;
        if (clock_steady_ns() - start_ns > budget.ns) return;
    }
}

static playlog_result take_news(playlog_client *client, struct budget budget)
{
    struct session *session = &client->session;
    client_read_clock(client);
    client->read_error.result = PLAYLOG_OK;
    take_failures(client);
    if (client->failures.write.result != PLAYLOG_OK) return fail_no_memory(&client->read_error);

    fold_news(client, budget);
    client_deliver(client);
    maintenance_consider(&client->maintenance, session->stored.position);
    if (session_has_delivery(session)) return fail_no_memory(&client->read_error);
    if (client->read_error.result != PLAYLOG_OK) client_report_problem(client, &client->read_error);
    return client->read_error.result;
}

void client_check_timers(playlog_client *client)
{
    struct session *session = &client->session;
    if (session->unwritten_stats.count == 0 && !session->has_seasons) return;
    if (client->playback) {
        playback_timer(client);
        return;
    }

    client_read_clock(client);
    playlog_ticks waited = session->now - client->stats_since;
    bool writes_stats =
        session->unwritten_stats.count > 0 && (waited >= STAT_INTERVAL || waited < 0);
    bool is_new_day = session->has_seasons && day_of(session->now) != session->today;
    if (!writes_stats && !is_new_day) return;
    struct input timer = {.event = {.type = EVENT_timer, .timer = {session->turn, writes_stats}}};
    if (session_submit(session, &timer).result != PLAYLOG_OK || !writes_stats) return;
    session_write_stats(session);
    client->stats_since = session->now;
}

static void sign_in_automatically(playlog_client *client)
{
    for (uint32_t i = 0; i < client->auto_sign_in.count; i++) {
        const char *gamertag = client->auto_sign_in.profiles[i].gamertag;
        client_sign_in(client, PLAYLOG_ANY_PLAYER, gamertag, true, NULL);
    }
}

static void begin_update(playlog_client *client)
{
    client->session.update++;
    client->session.turn = 0;
    if (client->playback)
        playback_begin_update(client);
    else if (client->session.update == 1)
        sign_in_automatically(client);
}

void playlog_update(playlog_client *client)
{
    if (!client) return;
    if (client->depth == 0)
        begin_update(client);
    else
        client->session.turn++;
    client_enter(client);
    client_check_timers(client);
    if (client->host_has_input || client->playback) overlay_update(client);
    if (client->playback)
        playback_news(client);
    else if (has_news(client))
        take_news(client, update_budget);
    if (client->online) online_update(client);
    if (client_has_due(client)) client_run_callbacks(client);
    if (client->must_wake_writer) log_writer_wake(client->writer);
    client->must_wake_writer = false;
    client_leave(client, PLAYLOG_OK);
}

playlog_result client_pump_live(playlog_client *client)
{
    log_writer_retry_read(client->writer);
    if (client->online && session_in_flight(&client->session) == 0 && !has_news(client)) {
        online_wait(client);
    } else if (!has_news(client)) {
        log_writer_wait(client->writer);
        client->must_wake_writer = false;
    } else if (client->must_wake_writer && log_writer_has_results(client->writer)) {
        log_writer_wake(
            client->writer); /* The next commit goes to the disk while this one is folded. */
        client->must_wake_writer = false;
    }
    playlog_result result = take_news(client, wait_budget);
    if (client->online) online_update(client);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    client->error = client->read_error;
    return client->error.result;
}

playlog_result client_pump(playlog_client *client)
{
    struct session *session = &client->session;
    uint64_t sequence = session->sequence;
    session->turn++;
    playlog_result result = client->playback ? playback_pump(client) : client_pump_live(client);
    /* How often a wait finds nothing is up to the disk, so that takes no turn. */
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

playlog_result client_settle(playlog_client *client)
{
    struct session *session = &client->session;
    playlog_result earlier_failure = session->unflushed_failure;
    uint64_t lost_before = client->lost_through;
    TRY(client_write_stats(client));

    client->will_wait = true;
    playlog_result result =
        client_submit(client, &(struct input){.event.type = EVENT_flush}).result;
    client->will_wait = false;
    TRY(result);
    TRY(client_await_all(client));

    if (earlier_failure == PLAYLOG_OK && client->lost_through == lost_before) return PLAYLOG_OK;
    client->error = client->write_error;
    return client->error.result;
}
