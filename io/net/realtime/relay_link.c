#include "io/json/writer.h"
#include "io/net/connection/state.h"
#include "io/net/relay_frame.h"

#include <stdlib.h>

enum {
    RECONNECT_MS = 15000,
    RECONNECT_SPEEDUP_MAX = 5, /* Connecting takes as long as ever. */
    RETRY_PAUSE_MS_MIN = 250,
    RETRY_PAUSE_MS_MAX = 2000,
    WAITING_MAX = 512,

    /*
     * With a burst on top, these stay under the relay's 512 messages and 1 MiB in any second. A
     * burst is half of the 64 frames that may queue for a receiver.
     */
    FRAMES_A_SECOND = 450,
    BYTES_A_SECOND = 900000,
    BURST_FRAMES = 32,
};

#define FRAME_NS (SECOND_NS / FRAMES_A_SECOND)
#define BURST_NS ((BURST_FRAMES - 1) * FRAME_NS)

struct outgoing_frame {
    struct outgoing_frame *next;
    size_t size;
    char bytes[];
};

/* Under the mutex. */
static struct outgoing_frame *pop_frame(struct relay_link *relay)
{
    struct outgoing_frame *frame = relay->first;
    if (!frame) return NULL;
    relay->first = frame->next;
    if (!relay->first) relay->last = NULL;
    relay->waiting--;
    return frame;
}

/* Under the mutex. */
static void drop_frames(struct relay_link *relay)
{
    relay->takes_datagrams = false;
    while (relay->first)
        free(pop_frame(relay));
}

static void make_wish(struct connection *connection, struct relay_wish wish)
{
    struct relay_link *relay = &connection->relay;
    mutex_lock(&connection->mutex);
    wish.serial = relay->wish.serial + 1;
    relay->wish = wish;
    relay->takes_datagrams = false;
    mutex_unlock(&connection->mutex);
    connection_rouse(connection);
}

bool connection_relay_open(struct connection *connection, uint64_t tag, struct span match,
                           const account_handle participants[PLAYLOG_PLAYERS_MAX])
{
    struct relay_wish wish = {.tag = tag};
    /* One that is too long stays empty, and the server refuses that. */
    if (match.size > 0 && match.size <= MATCH_ID_MAX) memcpy(wish.match, match.data, match.size);
    memcpy(wish.participants, participants, sizeof wish.participants);
    make_wish(connection, wish);
    return true;
}

void connection_relay_close(struct connection *connection)
{
    make_wish(connection, (struct relay_wish){0});
}

bool connection_relay_send(struct connection *connection, const uint8_t machine[MACHINE_ID_SIZE],
                           struct span datagram)
{
    /* The relay would close the connection for any of these. */
    static const uint8_t nobody[MACHINE_ID_SIZE];
    if (datagram.size == 0 || datagram.size > RELAY_PAYLOAD_MAX ||
        memcmp(machine, nobody, sizeof nobody) == 0)
        return false;

    char room[RELAY_FRAME_MAX];
    struct relay_frame addressed = {.payload = datagram};
    memcpy(addressed.machine, machine, sizeof addressed.machine);
    struct span bytes = relay_frame_encode(&addressed, room);
    struct outgoing_frame *frame = malloc(sizeof *frame + bytes.size);
    if (!frame) return false;
    frame->next = NULL;
    frame->size = bytes.size;
    memcpy(frame->bytes, bytes.data, bytes.size);

    struct relay_link *relay = &connection->relay;
    mutex_lock(&connection->mutex);
    bool is_first = !relay->first;
    bool is_taken = relay->takes_datagrams && relay->waiting < WAITING_MAX;
    if (is_taken) {
        *(is_first ? &relay->first : &relay->last->next) = frame;
        relay->last = frame;
        relay->waiting++;
    }
    mutex_unlock(&connection->mutex);
    if (!is_taken) free(frame);
    if (is_taken && is_first) connection_rouse(connection);
    return is_taken;
}

uint32_t connection_relay_backlog(struct connection *connection)
{
    mutex_lock(&connection->mutex);
    uint32_t waiting = connection->relay.waiting;
    mutex_unlock(&connection->mutex);
    return waiting;
}

void relay_link_read_wish(struct relay_link *relay)
{
    relay->seen = relay->wish;
}

static void send_due_frames(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    if (relay->paid_until_ns < connection->now_ns) relay->paid_until_ns = connection->now_ns;
    while (!channel_is_backed_up(&relay->channel) &&
           connection_is_due(connection, relay->paid_until_ns - BURST_NS)) {
        mutex_lock(&connection->mutex);
        struct outgoing_frame *frame = pop_frame(relay);
        mutex_unlock(&connection->mutex);
        if (!frame) return;
        int64_t bytes_ns = (int64_t)frame->size * SECOND_NS / BYTES_A_SECOND;
        relay->paid_until_ns += bytes_ns > FRAME_NS ? bytes_ns : FRAME_NS;
        channel_send(&relay->channel, (struct span){frame->bytes, frame->size});
        free(frame);
    }
}

static void welcomed(struct connection *connection, void *owner)
{
    struct relay_link *relay = owner;
    relay->is_up = true;
    mutex_lock(&connection->mutex);
    relay->takes_datagrams = relay->wish.serial == relay->granted.serial;
    mutex_unlock(&connection->mutex);
    response_post(connection, response_new(RESPONSE_RELAY_UP, relay->granted.tag,
                                           relay->granted.participants[0]));
}

static bool received(struct connection *connection, void *owner, struct span message)
{
    const struct relay_link *relay = owner;
    struct relay_frame frame;
    if (relay_frame_decode(message, &frame) != RELAY_SOUND) return false;
    struct response *response =
        response_new(RESPONSE_DATAGRAM, relay->granted.tag, relay->granted.participants[0]);
    if (!response) return true;
    memcpy(response->machine, frame.machine, sizeof response->machine);
    put_bytes(&response->bytes, frame.payload.data, frame.payload.size);
    if (response->bytes.failed)
        response_free(response);
    else
        response_post(connection, response);
    return true;
}

static const struct channel_kind relay_channel = {
    .route = "/cna/relay/v1",
    .secret_name = "ticket",
    .is_binary = true,
    .message_size_max = RELAY_FRAME_MAX,
    .quiet_seconds_max = 4,
    .welcomed = welcomed,
    .received = received,
};

static void disconnect(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    channel_close(&relay->channel);
    relay->is_up = false;
    mutex_lock(&connection->mutex);
    drop_frames(relay);
    mutex_unlock(&connection->mutex);
}

static void give_up(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    disconnect(connection);
    if (response_is_ok(relay->loss))
        error_format(&relay->loss->failure, PLAYLOG_NETWORK, "the relay of %s does not answer",
                     connection->configuration.endpoint);
    response_post(connection, relay->loss);
    relay->loss = NULL;
}

static void plan_retry(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    relay->retry_at_ns = connection_back_off(connection, &relay->retry_pause_ms, RETRY_PAUSE_MS_MIN,
                                             RETRY_PAUSE_MS_MAX);
}

static bool may_pass(const struct response *answer)
{
    return answer->failure.result == PLAYLOG_NETWORK || response_has_code(answer, CODE_OK) ||
           response_has_code(answer, CODE_INTERNAL_ERROR) ||
           response_has_code(answer, CODE_RATE_LIMITED) ||
           response_has_code(answer, CODE_LIMIT_EXCEEDED) ||
           response_has_code(answer, CODE_DUPLICATE_REQUEST);
}

static void take_ticket(struct connection *connection, struct call *call)
{
    struct relay_link *relay = &connection->relay;
    relay->is_asking = false;
    bool is_wanted = relay->loss && call->answer->tag == relay->granted.serial;
    if (!is_wanted || connection->stage != CONNECTION_OPEN) return;

    response_copy_verdict(relay->loss, call->answer);
    struct span ticket;
    if (json_get_hex(json_member(call->answer->result, "ticket"), SECRET_DIGITS, &ticket))
        channel_open(connection, &relay->channel, &relay_channel, relay, ticket.data);
    else if (may_pass(call->answer))
        plan_retry(connection);
    else
        give_up(connection);
}

static void ask_for_ticket(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    const struct relay_wish *wish = &relay->granted;
    struct call *call = call_new(OP_sessions_relay_ticket, wish->participants[0], take_ticket);
    if (!call) {
        plan_retry(connection);
        return;
    }
    call->answer->tag = wish->serial;
    memcpy(call->participants, wish->participants, sizeof call->participants);
    struct json_writer json = json_writer_of(&call->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "session"), wish->match);
    json_end_object(&json);
    relay->is_asking = true;
    call_start(connection, call);
}

static void begin_trying(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    int64_t speedup = connection->options.speedup;
    if (speedup > RECONNECT_SPEEDUP_MAX) speedup = RECONNECT_SPEEDUP_MAX;
    relay->give_up_at_ns = connection->now_ns + RECONNECT_MS * MILLISECOND_NS / speedup;
    relay->retry_at_ns = 0;
    relay->retry_pause_ms = 0;
}

/* A last burst still goes out, as it may be a goodbye. */
void relay_link_destroy(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    if (relay->is_up) send_due_frames(connection);
    disconnect(connection);
    response_free(relay->loss);
    relay->loss = NULL;
}

static void grant_wish(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    relay_link_destroy(connection);
    const struct relay_wish *wish = &relay->seen;
    if (wish->tag != 0)
        relay->loss = response_new(RESPONSE_RELAY_LOST, wish->tag, wish->participants[0]);
    if (wish->tag != 0 && !relay->loss) {
        /* The wish stands, for when there is memory again. */
        connection_is_due(connection, connection_after(connection, RETRY_PAUSE_MS_MIN));
        return;
    }
    relay->granted = *wish;
    begin_trying(connection);
}

static void tend_channel(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    bool was_backed_up = channel_is_backed_up(&relay->channel);
    if (relay->is_up) send_due_frames(connection);
    if (channel_tend(&relay->channel)) {
        if (was_backed_up && !channel_is_backed_up(&relay->channel)) connection->is_stirred = true;
        return;
    }
    if (relay->is_up) {
        disconnect(connection);
        begin_trying(connection);
        const struct relay_wish *wish = &relay->granted;
        response_post(connection,
                      response_new(RESPONSE_RELAY_DOWN, wish->tag, wish->participants[0]));
    }
    plan_retry(connection);
}

void relay_link_tend(struct connection *connection)
{
    struct relay_link *relay = &connection->relay;
    if (relay->seen.serial != relay->granted.serial) grant_wish(connection);
    if (!relay->loss) return;
    if (relay->channel.stage != CHANNEL_CLOSED) tend_channel(connection);
    if (relay->is_up || connection->stage != CONNECTION_OPEN) return;

    if (connection_is_due(connection, relay->give_up_at_ns))
        give_up(connection);
    else if (relay->channel.stage == CHANNEL_CLOSED && !relay->is_asking &&
             connection_is_due(connection, relay->retry_at_ns))
        ask_for_ticket(connection);
}
