#include "service/transport/realtime/event_channel.h"

#include "io/json/writer.h"
#include "service/transport/net/tree.h"

#include <stdlib.h>

/* In the order of the bits of enum topic. */
static const char *const topic_names[] = {"friends", "invitations", "messages", "party"};

struct channel {
    struct websocket socket;
    struct audience *audience; /* while it is welcomed */
    LIST_ENTRY(channel) siblings;
    uint32_t unsent_topics;
};

/* The channels of one account. */
struct audience {
    uint32_t account; /* first, as the tree's key */
    uint32_t count;
    LIST_HEAD(channel_list, channel) channels;
};

static int compare_accounts(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static void put_hint(struct buffer *out, uint32_t topics)
{
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), 1);
    json_begin_array(json_key(&json, "topics"));
    for (size_t i = 0; i < COUNT_OF(topic_names); i++) {
        if (topics & 1U << i) json_put_text(&json, topic_names[i]);
    }
    json_end_array(&json);
    json_end_object(&json);
}

/* Topics merge while a write is under way, so a peer that does not read costs nothing more. */
static void send_topics(struct websocket *socket)
{
    struct channel *channel = (struct channel *)socket;
    if (!channel->unsent_topics || client_connection_has_output(socket->connection)) return;
    struct buffer hint = {0};
    put_hint(&hint, channel->unsent_topics);
    if (!hint.failed) {
        channel->unsent_topics = 0;
        websocket_send(socket, WSLAY_TEXT_FRAME, buffer_span(&hint));
    }
    buffer_free(&hint);
}

void event_channels_hint(struct http_server *transport, struct hint hint)
{
    struct audience *audience = tree_find(&hint.account, &transport->accounts, compare_accounts);
    struct channel *channel = audience ? LIST_FIRST(&audience->channels) : NULL;
    while (channel) {
        struct channel *next = LIST_NEXT(channel, siblings); /* Sending may close it. */
        channel->unsent_topics |= hint.topics;
        send_topics(&channel->socket);
        channel = next;
    }
}

static struct audience *find_or_add_audience(struct http_server *transport, uint32_t account)
{
    struct audience *audience = tree_find(&account, &transport->accounts, compare_accounts);
    if (audience) return audience;
    audience = malloc(sizeof *audience);
    if (!audience) return NULL;
    *audience = (struct audience){.account = account};
    if (tsearch(audience, &transport->accounts, compare_accounts)) return audience;
    free(audience);
    return NULL;
}

static void join(struct channel *channel, uint32_t account)
{
    struct http_server *transport = channel->socket.connection->transport;
    const struct http_server_limits *limits = &transport->limits;
    bool has_room = transport->tally.open[SURFACE_EVENTS] < limits->channels;
    struct audience *audience = has_room ? find_or_add_audience(transport, account) : NULL;
    if (!audience || audience->count >= limits->account_channels) {
        websocket_turn_away(&channel->socket);
        return;
    }
    channel->audience = audience;
    audience->count++;
    LIST_INSERT_HEAD(&audience->channels, channel, siblings);
    websocket_welcome(&channel->socket,
                      "{\"topics\":[\"invitations\",\"messages\",\"friends\",\"party\"]}",
                      limits->token_recheck_ms);
}

static void left(struct websocket *socket)
{
    struct channel *channel = (struct channel *)socket;
    struct audience *audience = channel->audience;
    if (!audience) return;
    channel->audience = NULL;
    LIST_REMOVE(channel, siblings);
    if (--audience->count > 0) return;
    tdelete(audience, &socket->connection->transport->accounts, compare_accounts);
    free(audience);
}

static void answered(struct websocket *socket, const struct server_request *errand)
{
    bool is_hello = socket->stage == WEBSOCKET_AWAITING_QUEUE;
    if (is_hello && errand->code == CODE_OK)
        join((struct channel *)socket, errand->account);
    else if (is_hello || is_revocation(errand))
        websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
}

static void recheck(struct websocket *socket)
{
    struct server_request *errand = client_connection_ask(socket->connection, REQUEST_CHECK_TOKEN);
    memcpy(errand->game, socket->hello.game, sizeof errand->game);
    memcpy(errand->secret, socket->hello.secret, sizeof errand->secret);
}

static void refuse_message(struct websocket *socket, bool is_binary, struct span message)
{
    (void)is_binary;
    (void)message;
    websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
}

static uint32_t hello_timeout_ms(const struct http_server_limits *limits)
{
    return limits->channel_hello_ms;
}

const struct endpoint event_endpoint = {
    .size = sizeof(struct channel),
    .surface = SURFACE_EVENTS,
    .secret_key = "token",
    .hello_errand = REQUEST_CHECK_TOKEN,
    .message_size_max = HELLO_SIZE_MAX,
    .backlog_bytes = 4096,
    .hello_timeout_ms = hello_timeout_ms,
    .answered = answered,
    .recheck = recheck,
    .message = refuse_message,
    .drained = send_topics,
    .left = left,
};
