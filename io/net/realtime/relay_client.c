#include "io/net/connection/state.h"
#include "io/net/relay_frame.h"

#include <stdlib.h>

#define RECONNECT_NS (15 * SECOND_NS)
#define RETRY_NS_MIN (SECOND_NS / 4)
#define RETRY_NS_MAX (2 * SECOND_NS)

enum {
    QUEUED_FRAMES_MAX = 512,

    /* With a burst on top, these stay under the relay's 512 messages and 1 MiB in any second. */
    FRAMES_A_SECOND = 450,
    BYTES_A_SECOND = 900000,
    BURST_FRAMES = PROTOCOL_RELAY_QUEUE_MAX / 2,

    /* Voice takes up to half of those frames. */
    VOICE_FRAMES_A_SECOND = FRAMES_A_SECOND / 2,
    VOICE_BURST_FRAMES = 8,
};

#define FRAME_NS (SECOND_NS / FRAMES_A_SECOND)
#define BURST_NS ((BURST_FRAMES - 1) * FRAME_NS)
#define VOICE_FRAME_NS (SECOND_NS / VOICE_FRAMES_A_SECOND)
#define VOICE_BURST_NS ((VOICE_BURST_FRAMES - 1) * VOICE_FRAME_NS)

struct outgoing_frame {
    struct outgoing_frame *next;
    size_t size;
    char bytes[];
};

static void post_target(struct connection *connection, struct relay_target target)
{
    struct relay_client *relay = &connection->relay;
    mutex_lock(&connection->mutex);
    target.serial = relay->posted.serial + 1;
    relay->posted = target;
    relay->accepts_datagrams = false;
    mutex_unlock(&connection->mutex);
    connection_wake(connection);
}

bool connection_relay_open(struct connection *connection, uint64_t tag, struct span match,
                           const account_handle participants[PLAYLOG_PLAYERS_MAX])
{
    struct relay_target target = {.tag = tag};
    /* An id that is too long stays empty, and the server refuses that. */
    if (match.size > 0 && match.size < sizeof target.match)
        memcpy(target.match, match.data, match.size);
    memcpy(target.participants, participants, sizeof target.participants);
    post_target(connection, target);
    return true;
}

void connection_relay_close(struct connection *connection)
{
    post_target(connection, (struct relay_target){0});
}

bool connection_relay_send(struct connection *connection, const uint8_t machine[PROTOCOL_ID_SIZE],
                           struct span datagram)
{
    struct relay_frame addressed = {.payload = datagram};
    memcpy(addressed.machine, machine, sizeof addressed.machine);
    /* The relay would close the channel for an invalid frame. */
    if (relay_frame_validate(&addressed) != RELAY_VALID) return false;
    struct outgoing_frame *frame = malloc(sizeof *frame + RELAY_HEADER_SIZE + datagram.size);
    if (!frame) return false;
    frame->size = relay_frame_encode(&addressed, frame->bytes).size;

    struct relay_client *relay = &connection->relay;
    mutex_lock(&connection->mutex);
    bool is_first = relay->frame_count == 0;
    bool is_queued = relay->accepts_datagrams && relay->frame_count < QUEUED_FRAMES_MAX;
    if (is_queued) {
        QUEUE_PUSH(&relay->frames, frame);
        relay->frame_count++;
    }
    mutex_unlock(&connection->mutex);
    if (!is_queued) free(frame);
    if (is_queued && is_first) connection_wake(connection);
    return is_queued;
}

static void send_voice(void *carrier, const struct machine_list *to, struct span frame)
{
    struct connection *connection = carrier;
    struct relay_client *relay = &connection->relay;
    mutex_lock(&connection->mutex);
    bool is_first = relay->accepts_datagrams && relay->voice.count == 0;
    if (relay->accepts_datagrams) relay_voice_put(&relay->voice, to, frame);
    mutex_unlock(&connection->mutex);
    if (is_first) connection_wake(connection);
}

void connection_relay_carry(struct connection *connection, struct voice_link *link)
{
    connection->relay.voice_link = link;
    voice_link_attach(link, send_voice, connection);
}

uint32_t connection_relay_backlog(struct connection *connection)
{
    mutex_lock(&connection->mutex);
    uint32_t count = connection->relay.frame_count;
    mutex_unlock(&connection->mutex);
    return count;
}

static struct outgoing_frame *take_frame(struct connection *connection)
{
    struct relay_client *relay = &connection->relay;
    mutex_lock(&connection->mutex);
    struct outgoing_frame *frame = relay->frames.first;
    if (frame) {
        relay->frames.first = frame->next;
        relay->frame_count--;
    }
    mutex_unlock(&connection->mutex);
    return frame;
}

/* Sends a message, and counts `relayed` bytes against the rate. */
static void send_paced(struct connection *connection, struct span message, size_t relayed)
{
    struct relay_client *relay = &connection->relay;
    int64_t bytes_ns = (int64_t)relayed * SECOND_NS / BYTES_A_SECOND;
    relay->paced_until_ns += bytes_ns > FRAME_NS ? bytes_ns : FRAME_NS;
    connection->transport->framing->send(&relay->channel, MESSAGE_BINARY, message);
}

/* Returns false if no voice is waiting, or it has had its share for now. */
static bool send_due_voice(struct connection *connection)
{
    struct relay_client *relay = &connection->relay;
    if (relay->voice_paced_until_ns < connection->now_ns)
        relay->voice_paced_until_ns = connection->now_ns;
    if (!connection_is_due(connection, relay->voice_paced_until_ns - VOICE_BURST_NS)) return false;
    char room[RELAY_FRAME_MAX];
    struct relay_message message = {0};
    mutex_lock(&connection->mutex);
    if (relay->voice.count > 0)
        message = relay_voice_take(&relay->voice,
                                   connection->hello.offers[CAPABILITY_relay_multicast], room);
    mutex_unlock(&connection->mutex);
    if (message.bytes.size == 0) return false;
    relay->voice_paced_until_ns += VOICE_FRAME_NS;
    send_paced(connection, message.bytes, message.relayed);
    return true;
}

static void send_due_frames(struct connection *connection)
{
    struct relay_client *relay = &connection->relay;
    if (relay->paced_until_ns < connection->now_ns) relay->paced_until_ns = connection->now_ns;
    while (relay->is_up && !relay->channel.is_backed_up &&
           connection_is_due(connection, relay->paced_until_ns - BURST_NS)) {
        if (send_due_voice(connection)) continue;
        struct outgoing_frame *frame = take_frame(connection);
        if (!frame) return;
        send_paced(connection, (struct span){frame->bytes, frame->size}, frame->size);
        free(frame);
    }
}

static struct response *new_response(const struct relay_target *target, enum response_kind kind)
{
    return response_new(kind, target->tag, target->participants[0]);
}

static void set_up(struct connection *connection, bool is_up)
{
    struct relay_client *relay = &connection->relay;
    relay->is_up = is_up;
    mutex_lock(&connection->mutex);
    relay->accepts_datagrams = is_up && relay->posted.serial == relay->active.serial;
    relay->voice.count = 0;
    mutex_unlock(&connection->mutex);
}

static void on_welcome(struct connection *connection, void *owner)
{
    const struct relay_client *relay = owner;
    set_up(connection, true);
    response_post(connection, new_response(&relay->active, RESPONSE_RELAY_UP));
}

static bool on_message(struct connection *connection, void *owner, struct span message)
{
    const struct relay_client *relay = owner;
    struct relay_frame frame;
    if (relay_frame_decode(message, &frame) != RELAY_VALID) return false;
    if (relay_voice_deliver(relay->voice_link, &frame)) return true;
    struct response *response = new_response(&relay->active, RESPONSE_DATAGRAM);
    if (!response) return true;
    memcpy(response->machine, frame.machine, sizeof response->machine);
    put_bytes(&response->bytes, frame.payload.data, frame.payload.size);
    if (response->bytes.failed)
        response_free(response);
    else
        response_post(connection, response);
    return true;
}

static const struct channel_kind relay_channel_kind = {
    .path = PROTOCOL_RELAY_PATH,
    .secret_name = "ticket",
    .message_kind = MESSAGE_BINARY,
    .message_size_max = RELAY_FRAME_MAX,
    .quiet_seconds_max = 4,
    .on_welcome = on_welcome,
    .on_message = on_message,
};

static void disconnect(struct connection *connection)
{
    channel_close(&connection->relay.channel);
    set_up(connection, false);
    for (struct outgoing_frame *frame; (frame = take_frame(connection));)
        free(frame);
}

static void give_up(struct connection *connection)
{
    struct relay_client *relay = &connection->relay;
    disconnect(connection);
    if (response_is_ok(relay->loss))
        error_format(&relay->loss->failure, PLAYLOG_NETWORK, "the relay of %s does not answer",
                     connection->configuration.endpoint);
    response_post(connection, relay->loss);
    relay->loss = NULL;
}

static void schedule_retry(struct connection *connection)
{
    backoff_fail(&connection->relay.retry, connection->now_ns, RETRY_NS_MIN, RETRY_NS_MAX);
}

/* Returns whether a later request may get the ticket that this response lacks. */
static bool is_transient(const struct response *response)
{
    return response->failure.result == PLAYLOG_NETWORK || response_has_code(response, CODE_OK) ||
           response_has_code(response, CODE_INTERNAL_ERROR) ||
           response_has_code(response, CODE_RATE_LIMITED) ||
           response_has_code(response, CODE_LIMIT_EXCEEDED) ||
           response_has_code(response, CODE_DUPLICATE_REQUEST);
}

static void handle_ticket(struct connection *connection, struct pending_request *request)
{
    struct relay_client *relay = &connection->relay;
    const struct response *response = request->response;
    relay->awaits_ticket = false;
    bool is_wanted = relay->loss && response->tag == relay->active.serial;
    if (!is_wanted || connection->stage != CONNECTION_OPEN) return;

    response_copy_status(relay->loss, response);
    struct span ticket;
    if (json_get_hex(json_member(response->result, "ticket"), PROTOCOL_SECRET_DIGITS, &ticket))
        channel_open(connection, &relay->channel, &relay_channel_kind, relay, ticket.data);
    else if (is_transient(response))
        schedule_retry(connection);
    else
        give_up(connection);
}

static void request_ticket(struct connection *connection)
{
    const struct relay_target *target = &connection->relay.active;
    struct pending_request *request = request_new(ROLE_ORDINARY, OP_sessions_relay_ticket,
                                                  target->participants[0], handle_ticket);
    if (!request) {
        schedule_retry(connection);
        return;
    }
    request->response->tag = target->serial;
    memcpy(request->participants, target->participants, sizeof request->participants);
    request_set_argument(request, "session", target->match);
    connection->relay.awaits_ticket = true;
    request_start(connection, request);
}

static void begin_connecting(struct connection *connection)
{
    struct relay_client *relay = &connection->relay;
    relay->give_up_at_ns = connection->now_ns + RECONNECT_NS;
    relay->retry = (struct backoff){0};
}

void relay_client_stop(struct connection *connection)
{
    send_due_frames(connection);
    disconnect(connection);
    response_free(connection->relay.loss);
    connection->relay.loss = NULL;
}

static void switch_target(struct connection *connection)
{
    struct relay_client *relay = &connection->relay;
    relay_client_stop(connection);
    if (relay->latest.tag != 0) relay->loss = new_response(&relay->latest, RESPONSE_RELAY_LOST);
    if (relay->latest.tag != 0 && !relay->loss) {
        /* Memory has run out, so the switch is tried again later. */
        connection_is_due(connection, connection->now_ns + RETRY_NS_MIN);
        return;
    }
    relay->active = relay->latest;
    begin_connecting(connection);
}

static void service_channel(struct connection *connection)
{
    struct relay_client *relay = &connection->relay;
    bool was_backed_up = relay->channel.is_backed_up;
    send_due_frames(connection);
    if (channel_service(&relay->channel)) {
        if (was_backed_up && !relay->channel.is_backed_up) connection->needs_service = true;
        return;
    }
    if (relay->is_up) {
        disconnect(connection);
        begin_connecting(connection);
        response_post(connection, new_response(&relay->active, RESPONSE_RELAY_DOWN));
    }
    schedule_retry(connection);
}

void relay_client_service(struct connection *connection)
{
    struct relay_client *relay = &connection->relay;
    if (relay->latest.serial != relay->active.serial) switch_target(connection);
    if (!relay->loss) return;
    if (relay->channel.stage != CHANNEL_CLOSED) service_channel(connection);
    if (relay->is_up || connection->stage != CONNECTION_OPEN) return;

    if (connection_is_due(connection, relay->give_up_at_ns))
        give_up(connection);
    else if (relay->channel.stage == CHANNEL_CLOSED && !relay->awaits_ticket &&
             connection_is_due(connection, relay->retry.due_ns))
        request_ticket(connection);
}
