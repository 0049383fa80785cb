/* The WebSocket on which an account hears that something of its own has changed. */
#include "service/transport/realtime/websocket.h"

#include <stdlib.h>

struct event_channel {
    struct websocket socket;
    struct subscriber *subscriber; /* It is set while the channel is welcomed. */
    LIST_ENTRY(event_channel) siblings;
    uint32_t unsent_topics;
};

/* A subscriber holds the channels of one account. */
struct subscriber {
    uint32_t account; /* It comes first, because it is the tree's key. */
    uint32_t count;
    LIST_HEAD(channel_list, event_channel) channels;
};

static int compare_accounts(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Topics merge while a write is under way, so a peer that does not read costs nothing more. */
static void send_topics(struct websocket *socket)
{
    struct event_channel *channel = (struct event_channel *)socket;
    if (!channel->unsent_topics || client_connection_has_output(socket->connection)) return;
    struct buffer hint = {0};
    put_hint(&hint, channel->unsent_topics);
    if (!hint.failed) {
        channel->unsent_topics = 0;
        websocket_send(socket, WSLAY_TEXT_FRAME, buffer_span(&hint));
    }
    buffer_free(&hint);
}

void event_channels_hint(struct http_server *server, struct account_hint hint)
{
    struct subscriber *subscriber = tree_find(&hint.account, &server->accounts, compare_accounts);
    struct event_channel *channel = subscriber ? LIST_FIRST(&subscriber->channels) : NULL;
    while (channel) {
        struct event_channel *next = LIST_NEXT(channel, siblings); /* Sending may close it. */
        channel->unsent_topics |= hint.topics;
        send_topics(&channel->socket);
        channel = next;
    }
}

void event_channels_hint_all(struct http_server *server)
{
    struct client_connection *connection = LIST_FIRST(&server->connections);
    while (connection) {
        struct client_connection *next = LIST_NEXT(connection, siblings);
        if (connection->surface == SURFACE_EVENTS) {
            struct event_channel *channel = connection->state;
            channel->unsent_topics = (1U << topic_words.count) - 1;
            send_topics(&channel->socket);
        }
        connection = next;
    }
}

static struct subscriber *find_or_add_subscriber(struct http_server *server, uint32_t account)
{
    struct subscriber *subscriber = tree_find(&account, &server->accounts, compare_accounts);
    if (subscriber) return subscriber;
    subscriber = malloc(sizeof *subscriber);
    if (!subscriber) return NULL;
    *subscriber = (struct subscriber){.account = account};
    if (tsearch(subscriber, &server->accounts, compare_accounts)) return subscriber;
    free(subscriber);
    return NULL;
}

static void join(struct event_channel *channel, uint32_t account)
{
    struct http_server *server = channel->socket.connection->server;
    const struct http_server_limits *limits = &server->limits;
    bool has_room = server->metrics.open[SURFACE_EVENTS] < limits->channels;
    struct subscriber *subscriber = has_room ? find_or_add_subscriber(server, account) : NULL;
    if (!subscriber || subscriber->count >= limits->account_channels) {
        websocket_refuse(&channel->socket);
        return;
    }
    channel->subscriber = subscriber;
    subscriber->count++;
    LIST_INSERT_HEAD(&subscriber->channels, channel, siblings);
    websocket_welcome(&channel->socket,
                      "{\"topics\":[\"invitations\",\"messages\",\"friends\",\"party\"]}",
                      limits->token_recheck_ms);
}

static void left(struct websocket *socket)
{
    struct event_channel *channel = (struct event_channel *)socket;
    struct subscriber *subscriber = channel->subscriber;
    if (!subscriber) return;
    channel->subscriber = NULL;
    LIST_REMOVE(channel, siblings);
    if (--subscriber->count > 0) return;
    tdelete(subscriber, &socket->connection->server->accounts, compare_accounts);
    free(subscriber);
}

static void completed(struct websocket *socket, const struct server_request *request)
{
    bool is_hello = socket->stage == WEBSOCKET_AWAITING_QUEUE;
    if (is_hello && request->code == CODE_OK)
        join((struct event_channel *)socket, request->account);
    else if (is_hello || is_revocation(request))
        websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
}

static void refuse_message(struct websocket *socket, bool is_binary, struct span message)
{
    (void)is_binary;
    (void)message;
    websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
}

const struct websocket_endpoint event_endpoint = {
    .size = sizeof(struct event_channel),
    .surface = SURFACE_EVENTS,
    .secret_key = "token",
    .hello_request = REQUEST_CHECK_TOKEN,
    .message_size_max = PROTOCOL_HELLO_SIZE_MAX,
    .backlog_bytes = 4096,
    .completed = completed,
    .recheck = websocket_submit_hello,
    .message = refuse_message,
    .drained = send_topics,
    .left = left,
};
