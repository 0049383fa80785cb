/* An account's event channel, on which the server hints at what has changed. */
#include "io/net/connection/state.h"

#define RETRY_NS_MIN (4 * SECOND_NS)
#define RETRY_NS_MAX (60 * SECOND_NS)

bool connection_has_event_channel(const struct connection *connection, account_handle account)
{
    struct connection *lockable = (struct connection *)connection;
    mutex_lock(&lockable->mutex);
    const struct account *found = account_find(lockable, account);
    bool is_up = found && found->events.is_up;
    mutex_unlock(&lockable->mutex);
    return is_up;
}

static void post_hint(struct connection *connection, const struct account *account, uint32_t topics)
{
    struct response *response = topics ? response_new(RESPONSE_HINT, 0, account->handle) : NULL;
    if (response) response->topics = topics;
    response_post(connection, response);
}

static void hint_at_everything(struct connection *connection, const struct account *account)
{
    post_hint(connection, account, (UINT32_C(1) << topic_words.count) - 1);
}

static void on_welcome(struct connection *connection, void *owner)
{
    struct account *account = owner;
    account->events.stable_at_ns = connection->now_ns + RETRY_NS_MIN;
    account->events.is_up = true;
    /* The server stores no hints, so any topic may have changed while there was no channel. */
    hint_at_everything(connection, account);
}

static bool on_message(struct connection *connection, void *owner, struct span message)
{
    struct json_document document;
    playlog_error ignored;
    if (server_json_parse(message, &document, &ignored) != PLAYLOG_OK) return false;
    const struct json *list = json_member(document.root, "topics");
    uint32_t topics = 0;
    for (const struct json *name = list ? json_first(list) : NULL; name; name = json_next(name)) {
        int bit = json_find_word(name, &topic_words);
        if (bit >= 0) topics |= UINT32_C(1) << bit; /* A later server may know more topics. */
    }
    json_document_free(&document);
    post_hint(connection, owner, topics);
    return true;
}

static const struct channel_kind event_channel_kind = {
    .path = PROTOCOL_EVENTS_PATH,
    .secret_name = "token",
    .message_kind = MESSAGE_TEXT,
    .message_size_max = 1024,
    .quiet_seconds_max = 20,
    .on_welcome = on_welcome,
    .on_message = on_message,
};

void event_channel_close(struct account *account)
{
    channel_close(&account->events.channel);
    account->events.is_up = false;
}

/* The relay comes first, and then the accounts in their order. The others poll. */
static bool may_have_stream(const struct connection *connection, const struct account *account)
{
    uint32_t taken = connection->relay.loss != NULL;
    for (const struct account *it = connection->accounts; it < account; it++)
        taken += it->events.channel.stage != CHANNEL_CLOSED;
    return taken < TRANSPORT_STREAMS_MAX;
}

void event_channel_service(struct connection *connection, struct account *account)
{
    struct event_subscription *events = &account->events;
    if (!connection->options.uses_event_channel) return;
    if (!may_have_stream(connection, account)) {
        bool was_up = events->is_up;
        connection->needs_service |= events->channel.stage != CHANNEL_CLOSED;
        event_channel_close(account);
        /* Reading the lists now puts them on the shorter periods of an account without hints. */
        if (was_up) hint_at_everything(connection, account);
        return;
    }
    /* The server would soon drop a channel whose token has been replaced. */
    if (events->token_serial != account->token_serial) {
        event_channel_close(account);
        events->token_serial = account->token_serial;
        events->retry.due_ns = 0;
    }
    if (events->channel.stage != CHANNEL_CLOSED && !channel_service(&events->channel)) {
        if (events->is_up && connection->now_ns >= events->stable_at_ns) events->retry.pause_ns = 0;
        events->is_up = false;
        backoff_fail(&events->retry, connection->now_ns, RETRY_NS_MIN, RETRY_NS_MAX);
    }
    if (events->channel.stage == CHANNEL_CLOSED && account->has_token && !account->restoration &&
        connection->hello.is_current && connection->hello.offers[CAPABILITY_events] &&
        connection_is_due(connection, events->retry.due_ns))
        channel_open(connection, &events->channel, &event_channel_kind, account,
                     account->grant.token);
}
