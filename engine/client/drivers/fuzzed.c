#include "engine/client/drivers/fuzzed.h"

#include "engine/client/client.h"
#include "engine/session/overlay.h"
#include "io/files/roster.h"
#include "io/simulation/simulation.h"
#include "io/simulation/transport.h"

#include <playlog/guide.h>
#include <stdlib.h>

/* A simulation has the whole process, so there is one client at a time. */
static struct fuzzed {
    playlog_client *client;
    struct driver driver;
    struct world_link link;
    struct link_transport network;
    enum disk_state disk;
    bool is_online;
    bool supplies_data;
    bool owes_delivery;
    struct buffer event;
    playlog_error told; /* The tool has heard of this failure. */
} fuzzed;

/* The tool ends a run by closing the link, as a game may have no other way to be ended. */
static void end_run_if(int failure)
{
    if (failure) _Exit(EXIT_SUCCESS);
}

static void tell(void *unused, const struct link_message *message)
{
    (void)unused;
    link_put(&fuzzed.link, message);
    end_run_if(link_flush(&fuzzed.link));
}

/* Queues a message about a call that has failed since the last message. */
static void note_failure(void)
{
    const playlog_error *error = &fuzzed.client->error;
    if (error->result == fuzzed.told.result && strcmp(error->message, fuzzed.told.message) == 0)
        return;
    fuzzed.told = *error;
    link_put(&fuzzed.link,
             &(struct link_message){GAME_FAILURE, {error->result}, span_of(error->message)});
}

static void set_up(const struct link_message *order)
{
    playlog_client *client = fuzzed.client;
    simulation_start((uint64_t)order->numbers[0]);
    fuzzed.is_online = order->numbers[1];
    fuzzed.supplies_data = order->numbers[2];
    end_run_if(path_format(&client->locations.store, &client->error, "%.*s",
                           SPAN_PRINT(order->data)) != PLAYLOG_OK);
}

static void resume(const struct link_message *order)
{
    simulation_set_time(order->numbers[0], order->numbers[1]);
    fuzzed.disk = (enum disk_state)order->numbers[2];
    struct log_writer *writer = fuzzed.client->live.writer;
    if (writer) log_writer_fail_writes(writer, fuzzed.disk == DISK_FAILS);
}

static void press(const struct link_message *order)
{
    playlog_key key = (playlog_key)order->numbers[0];
    playlog_input input = {
        .kind = PLAYLOG_INPUT_PRESS,
        .device = key >= PLAYLOG_PAD_UP ? PLAYLOG_DEVICE_PAD : PLAYLOG_DEVICE_KEYBOARD,
        .key = key,
        .player = (int32_t)order->numbers[1],
        .control = key,
    };
    playlog_guide_input(fuzzed.client, &input);
    input.kind = PLAYLOG_INPUT_RELEASE;
    playlog_guide_input(fuzzed.client, &input);
}

/* Asks the world, and carries out its orders. `data` is the game's, for a GAME_DATA. */
static void ask(struct link_message question, void *data)
{
    note_failure();
    tell(NULL, &question);
    for (struct link_message order = {0}; order.kind != WORLD_RESUME;) {
        end_run_if(link_take(&fuzzed.link, NO_TIMEOUT, &order));
        if (order.kind == WORLD_RESUME) {
            resume(&order);
        } else if (order.kind == WORLD_SETUP) {
            set_up(&order);
        } else if (order.kind == WORLD_DATA) {
            if (data && order.data.size == (size_t)question.numbers[0])
                memcpy(data, order.data.data, order.data.size);
        } else if (order.kind == WORLD_PRESS) {
            press(&order);
        } else if (order.kind == WORLD_TYPE) {
            playlog_input typing = {.kind = PLAYLOG_INPUT_TEXT, .text = order.data.data};
            playlog_guide_input(fuzzed.client, &typing);
        } else if (order.kind == WORLD_CHOOSE) {
            overlay_choose(fuzzed.client, order.data);
        } else if (order.kind == WORLD_DELIVER) {
            fuzzed.owes_delivery = true;
        } else {
            link_transport_receive(&fuzzed.network, &order);
        }
    }
}

static int64_t guide_status(const playlog_client *client)
{
    return (playlog_guide_is_visible(client) ? GUIDE_IS_VISIBLE : 0) |
           (playlog_guide_wants_text(client) ? GUIDE_WANTS_TEXT : 0);
}

static void put_event(const struct input *made)
{
    buffer_rewind(&fuzzed.event, 0);
    put_input(&fuzzed.event, made);
    end_run_if(fuzzed.event.failed);
    link_put(&fuzzed.link,
             &(struct link_message){.kind = GAME_EVENT, .data = buffer_span(&fuzzed.event)});
}

/*
 * A refusal's message follows its event. A bad call has one already, and the Guide words its own a
 * little later. The rest are worded now, before another failure can take their place.
 */
static void note_refusal(playlog_client *client, const struct input *call)
{
    fuzzed.told.result = PLAYLOG_OK;
    if (event_family(&call->event) == FAMILY_GUIDE) return;
    if (call->event.type != EVENT_bad_call) explain_refusal(client, call, call->event.refusal);
    note_failure();
}

static playlog_result record(playlog_client *client, uint64_t sequence, const struct input *made)
{
    TRY(live_driver.record(client, sequence, made));
    if (sequence == 1) {
        struct span id = session_id_span(&client->session.id);
        link_put(&fuzzed.link, &(struct link_message){.kind = GAME_SESSION, .data = id});
    }
    if (made->event.type != EVENT_bad_call) note_failure();
    put_event(made);
    if (made->event.refusal != PLAYLOG_OK) note_refusal(client, made);
    end_run_if(link_flush(&fuzzed.link));
    return PLAYLOG_OK;
}

static void update(playlog_client *client)
{
    struct link_message question = {
        .kind = GAME_UPDATE, .numbers = {(int64_t)client->session.update, guide_status(client)}};
    for (int player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        question.numbers[2] |= (client->session.players[player] != 0) << player;
    ask(question, NULL);
    if (fuzzed.disk != DISK_STALLS) log_writer_work(client->live.writer);
    live_driver.update(client);
    if (fuzzed.owes_delivery) client_submit_event(client, (struct event){.type = EVENT_delivery});
    fuzzed.owes_delivery = false;
}

static void wait_for_network(void *unused, int64_t until_ns)
{
    (void)unused;
    ask((struct link_message){.kind = GAME_WAIT, .numbers = {until_ns}}, NULL);
}

static playlog_result wait_for_inputs(playlog_client *client)
{
    ask((struct link_message){.kind = GAME_WAIT}, NULL);
    return live_driver.wait(client);
}

/* The library's own data, such as a packet, has come from the world already. */
static playlog_result exchange_data(playlog_client *client, const struct event *event, void *data)
{
    const struct game_data_event *it = &event->game_data;
    if (span_find(it->name, span_of("playlog.")) != 0)
        ask((struct link_message){GAME_DATA,
                                  {(int64_t)it->data.size, guide_status(client)},
                                  it->name},
            data);
    return live_driver.exchange_data(client, event, data);
}

static playlog_result close_store(playlog_client *client, bool has_ended)
{
    note_failure();
    tell(NULL,
         &(struct link_message){.kind = GAME_CLOSING, .numbers = {client->operations.in_use}});
    playlog_result result = live_driver.close(client, has_ended);
    client->live.writer = NULL;
    /* The connection takes its leave of the server, for which it needs the link. */
    online_free(client->online);
    client->online = NULL;
    link_close(&fuzzed.link);
    buffer_free(&fuzzed.event);
    fuzzed = (struct fuzzed){0};
    simulation_stop();
    return result;
}

playlog_result fuzzed_open(playlog_client *client, const char *pipe_name,
                           struct configuration *configuration, const struct transport **transport)
{
    playlog_error *error = &client->error;
    if (fuzzed.client)
        return fail(error, PLAYLOG_NOT_SUPPORTED,
                    "under playlog fuzz, a game can have only one client open at a time");
    int failure = pipe_connect(pipe_name, &fuzzed.link.pipe);
    if (failure) return fail_system(error, failure, "reach " FUZZ_VARIABLE " at", pipe_name);

    fuzzed.client = client;
    fuzzed.driver = live_driver;
    fuzzed.driver.record = record;
    fuzzed.driver.update = update;
    fuzzed.driver.wait = wait_for_inputs;
    fuzzed.driver.exchange_data = exchange_data;
    fuzzed.driver.close = close_store;
    fuzzed.network = link_transport_of((struct network_port){tell, wait_for_network, NULL});
    client->driver = &fuzzed.driver;
    client->live.clock = NULL;
    *transport = &fuzzed.network.transport;

    ask((struct link_message){GAME_OPENING,
                              {LINK_VERSION, configuration->endpoint[0] != '\0'},
                              span_of(client->title_directory.text)},
        NULL);
    client->default_store = client->locations.store;
    TRY(roster_path_in_store(client->locations.store.text, &client->locations.roster, error));
    if (!fuzzed.is_online) return PLAYLOG_OK;
    return configuration_override(SIMULATED_ENDPOINT, SIMULATED_GAME_ID, NULL, NULL, false,
                                  configuration, error);
}

bool fuzzed_supplies_data(const playlog_client *client)
{
    return fuzzed.client == client && fuzzed.supplies_data;
}
