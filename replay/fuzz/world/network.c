#include "replay/fuzz/world/network.h"

#include "io/net/realtime/channel.h"
#include "io/system.h"
#include "replay/fuzz/scenario.h"
#include "service/transport/text.h"

#include <stdlib.h>

enum {
    DELAY_MS_MAX = 40,
    LAG_MS_MAX = 4000,
    HTTP_OK = 200,
    HTTP_UNAVAILABLE = 503,
};

/* A message on its way. */
struct parcel {
    int64_t due_ns;
    uint32_t machine;
    bool is_for_server;
    struct link_message message;
    struct buffer data;
};

/* The server's end of a machine's stream. */
struct far_end {
    struct box_socket socket;
    struct network *network;
    uint32_t machine;
    int64_t transfer;
};

static void carry_until(struct network *network, struct parcel parcel)
{
    put_bytes(&parcel.data, parcel.message.data.data, parcel.message.data.size);
    if (!array_reserve(&network->parcels, 1)) {
        buffer_free(&parcel.data);
        return;
    }
    struct parcel *parcels = network->parcels.items;
    uint32_t place = network->parcels.count++;
    for (; place > 0 && parcels[place - 1].due_ns > parcel.due_ns; place--)
        parcels[place] = parcels[place - 1];
    parcels[place] = parcel;
}

static void carry(struct network *network, uint32_t number, bool is_for_server,
                  const struct link_message *message)
{
    struct machine *machine = &network->machines[number];
    int64_t now_ns = clock_steady_ns();
    uint32_t delay_ms_max = now_ns < machine->lags_until_ns ? LAG_MS_MAX : DELAY_MS_MAX;
    int64_t due_ns = now_ns + (1 + roll_below(&network->dice, delay_ms_max)) * MILLISECOND_NS;
    if (due_ns < machine->waits_until_ns) due_ns = machine->waits_until_ns;
    int64_t *last_ns = &machine->last_arrival_ns[is_for_server];
    if (due_ns > *last_ns) *last_ns = due_ns;
    carry_until(network, (struct parcel){*last_ns, number, is_for_server, *message, {0}});
}

static void send_outcome(struct network *network, uint32_t machine, int64_t transfer,
                         enum transfer_state state)
{
    carry(network, machine, false,
          &(struct link_message){NET_OUTCOME, .numbers = {transfer, state}});
}

static void send_to_machine(const struct far_end *end, enum channel_message_kind kind,
                            struct span message)
{
    carry(end->network, end->machine, false,
          &(struct link_message){NET_MESSAGE, {end->transfer, kind}, message});
}

static void send_from_socket(struct box_socket *socket, bool is_binary, struct span message)
{
    send_to_machine((struct far_end *)socket, is_binary ? MESSAGE_BINARY : MESSAGE_TEXT, message);
}

static void report_end(struct box_socket *socket)
{
    const struct far_end *end = (struct far_end *)socket;
    send_outcome(end->network, end->machine, end->transfer, TRANSFER_LOST);
}

playlog_result network_open(struct network *network, struct provision *provision,
                            const char *title_directory, playlog_error *error)
{
    network->dice.state = random_number();
    network->sockets =
        (struct box_sockets){&network->server.box, send_from_socket, report_end, NULL};
    return server_open(&network->server, provision, title_directory, error);
}

void network_close(struct network *network)
{
    server_close(&network->server);
    for (uint32_t i = 0; i < network->parcels.count; i++)
        buffer_free(&network->parcels.items[i].data);
    for (uint32_t i = 0; i < network->far_ends.count; i++)
        free(network->far_ends.items[i]);
    free(network->parcels.items);
    free(network->far_ends.items);
}

void network_attach(struct network *network, uint32_t machine, message_sink *receive, void *context)
{
    network->machines[machine].receive = receive;
    network->machines[machine].context = context;
}

static void end_streams(struct network *network, uint32_t machine)
{
    for (uint32_t i = 0; i < network->far_ends.count; i++) {
        struct far_end *end = network->far_ends.items[i];
        if (end->machine == machine) box_socket_end(&network->sockets, &end->socket);
    }
}

void network_detach(struct network *network, uint32_t machine)
{
    end_streams(network, machine);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < network->parcels.count; i++) {
        struct parcel *parcel = &network->parcels.items[i];
        if (parcel->machine == machine)
            buffer_free(&parcel->data);
        else
            network->parcels.items[kept++] = *parcel;
    }
    network->parcels.count = kept;
}

void network_cut_off(struct network *network, uint32_t machine, int64_t until_ns)
{
    network->machines[machine].is_down_until_ns = until_ns;
    end_streams(network, machine);
}

void network_restart_server(struct network *network)
{
    box_sockets_end(&network->sockets, true);
    box_restart(&network->server.box, true);
}

void network_calm_down(struct network *network)
{
    for (struct machine *it = network->machines; it < network->machines + MACHINES; it++)
        it->lags_until_ns = it->is_refused_until_ns = it->loses_until_ns = it->is_down_until_ns = 0;
}

void network_send(struct network *network, uint32_t machine, const struct link_message *message)
{
    if (network->server.is_open) carry(network, machine, true, message);
}

/* A proxy refuses with a status, and the server itself with a code. Returns the status. */
static int64_t refuse(struct server_request *request, struct dice *dice)
{
    if (request->kind != REQUEST_CONTROL || one_in(dice, 3)) return HTTP_UNAVAILABLE;
    server_request_parse(request);
    server_request_refuse(request, one_in(dice, 2) ? CODE_RATE_LIMITED : CODE_INTERNAL_ERROR);
    server_request_finish(request);
    return HTTP_OK;
}

static struct server_request request_of(const struct link_message *message)
{
    struct server_request request = {.kind = REQUEST_CONTROL};
    if (message->kind == NET_POST) {
        put_bytes(&request.body, message->data.data, message->data.size);
        return request;
    }
    request = (struct server_request){.kind = REQUEST_FILE, .game = SIMULATED_GAME_ID};
    struct reader wanted = reader_of(message->data);
    copy_if_it_fits(request.hash, sizeof request.hash, get_span(&wanted));
    copy_if_it_fits(request.secret, sizeof request.secret, get_span(&wanted));
    return request;
}

static void serve(struct network *network, uint32_t number, const struct link_message *message)
{
    const struct machine *machine = &network->machines[number];
    int64_t now_ns = clock_steady_ns();
    struct server_request request = request_of(message);
    int64_t status = HTTP_OK;
    if (now_ns < machine->is_refused_until_ns)
        status = refuse(&request, &network->dice);
    else
        server_serve(&network->server, &request, number == GAME_MACHINE);
    if (request.kind == REQUEST_FILE && request.code != CODE_OK) status = HTTP_UNAVAILABLE;
    for (uint32_t i = 0; i < request.hints.count; i++)
        box_sockets_hint(&network->sockets, request.hints.items[i]);

    struct link_message outcome = {
        NET_OUTCOME, {message->numbers[0], TRANSFER_DONE, status}, buffer_span(&request.response)};
    if (now_ns < machine->loses_until_ns) {
        /* The game learns of a loss from a reset socket, or only from its timeout. */
        uint32_t delay_ms = roll_magnitude(&network->dice, (uint32_t)message->numbers[1] + 1);
        outcome =
            (struct link_message){NET_OUTCOME, .numbers = {message->numbers[0], TRANSFER_LOST}};
        carry_until(network, (struct parcel){now_ns + delay_ms * MILLISECOND_NS, number,
                                             .message = outcome});
    } else {
        carry(network, number, false, &outcome);
    }
    server_request_free(&request);
}

static struct far_end *find_far_end(const struct network *network, uint32_t machine,
                                    int64_t transfer)
{
    for (struct box_socket *socket = network->sockets.first; socket; socket = socket->next) {
        struct far_end *end = (struct far_end *)socket;
        if (end->machine == machine && end->transfer == transfer) return end;
    }
    return NULL;
}

static void connect_stream(struct network *network, uint32_t machine, int64_t transfer)
{
    struct far_end *end = array_reserve(&network->far_ends, 1) ? malloc(sizeof *end) : NULL;
    send_outcome(network, machine, transfer, end ? TRANSFER_DONE : TRANSFER_FAILED);
    if (!end) return;
    *end = (struct far_end){.network = network, .machine = machine, .transfer = transfer};
    array_push(&network->far_ends, end);
    box_socket_open(&network->sockets, &end->socket);
}

static void receive_on_stream(struct network *network, uint32_t machine,
                              const struct link_message *message)
{
    struct far_end *end = find_far_end(network, machine, message->numbers[0]);
    if (!end) return;
    int64_t kind = message->numbers[1];
    if (message->kind == NET_MESSAGE && kind == MESSAGE_PING)
        send_to_machine(end, MESSAGE_PING, message->data);
    else if (message->kind == NET_END || !box_socket_receive(&network->sockets, &end->socket,
                                                             kind == MESSAGE_BINARY, message->data))
        box_socket_end(&network->sockets, &end->socket);
}

static void arrive(struct network *network, const struct parcel *parcel)
{
    const struct machine *machine = &network->machines[parcel->machine];
    const struct link_message *message = &parcel->message;
    if (!parcel->is_for_server)
        machine->receive(machine->context, message);
    else if (message->kind == NET_MESSAGE || message->kind == NET_END)
        receive_on_stream(network, parcel->machine, message);
    else if (clock_steady_ns() < machine->is_down_until_ns)
        send_outcome(network, parcel->machine, message->numbers[0], TRANSFER_FAILED);
    else if (message->kind == NET_CONNECT)
        connect_stream(network, parcel->machine, message->numbers[0]);
    else
        serve(network, parcel->machine, message);
}

void network_advance(struct network *network)
{
    /* Whatever an arrival causes is due later, and so goes behind these. */
    uint32_t arrived = 0;
    while (arrived < network->parcels.count &&
           network->parcels.items[arrived].due_ns <= clock_steady_ns()) {
        struct parcel parcel = network->parcels.items[arrived++];
        parcel.message.data = buffer_span(&parcel.data);
        arrive(network, &parcel);
        buffer_free(&parcel.data);
    }
    network->parcels.count -= arrived;
    if (arrived > 0)
        memmove(network->parcels.items, network->parcels.items + arrived,
                network->parcels.count * sizeof *network->parcels.items);
    for (uint32_t i = 0; i < network->far_ends.count; i++)
        box_socket_recheck(&network->sockets, &network->far_ends.items[i]->socket);
}
