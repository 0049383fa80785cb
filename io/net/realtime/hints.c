#include "io/net/connection/state.h"

enum {
    RETRY_PAUSE_MS_MIN = 4000,
    RETRY_PAUSE_MS_MAX = 60000,
    ALL_TOPICS = TOPIC_FRIENDS | TOPIC_INVITATIONS | TOPIC_MESSAGES | TOPIC_PARTY,
};

bool connection_has_event_channel(const struct connection *connection, account_handle account)
{
    struct connection *lockable = (struct connection *)connection;
    mutex_lock(&lockable->mutex);
    const struct account *found = account_find(lockable, account);
    bool are_coming = found && found->hints.are_coming;
    mutex_unlock(&lockable->mutex);
    return are_coming;
}

static void set_coming(struct connection *connection, struct hints *hints, bool are_coming)
{
    mutex_lock(&connection->mutex);
    hints->are_coming = are_coming;
    mutex_unlock(&connection->mutex);
}

static void post_hint(struct connection *connection, const struct account *account, uint32_t topics)
{
    struct response *response = topics ? response_new(RESPONSE_HINT, 0, account->id) : NULL;
    if (!response) return;
    response->topics = topics;
    response_post(connection, response);
}

/* Hints are not stored, so anything may have changed while there was no channel. */
static void welcomed(struct connection *connection, void *owner)
{
    struct account *account = owner;
    account->hints.settled_at_ns = connection_after(connection, RETRY_PAUSE_MS_MIN);
    set_coming(connection, &account->hints, true);
    post_hint(connection, account, ALL_TOPICS);
}

/* 0 for one that a later server may add. */
static uint32_t topic_of(const struct json *name)
{
    static const char *const names[] = {"friends", "invitations", "messages", "party"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (span_equal(json_text(name), span_of(names[i]))) return UINT32_C(1) << i;
    }
    return 0;
}

static bool received(struct connection *connection, void *owner, struct span message)
{
    struct json_document document;
    playlog_error ignored;
    if (server_json_parse(message, &document, &ignored) != PLAYLOG_OK) return false;
    const struct json *list = json_member(document.root, "topics");
    uint32_t topics = 0;
    for (const struct json *name = list ? json_first(list) : NULL; name; name = json_next(name))
        topics |= topic_of(name);
    json_document_free(&document);
    post_hint(connection, owner, topics);
    return true;
}

static const struct channel_kind event_channel = {
    .route = "/cna/v1/events",
    .secret_name = "token",
    .message_size_max = 1024,
    .quiet_seconds_max = 20,
    .welcomed = welcomed,
    .received = received,
};

void hints_close(struct connection *connection, struct hints *hints)
{
    channel_close(&hints->channel);
    if (hints->are_coming) set_coming(connection, hints, false);
}

void hints_tend(struct connection *connection, struct account *account)
{
    struct hints *hints = &account->hints;
    if (!connection->options.uses_hints) return;
    /* The server would soon drop a channel whose token has been rotated away. */
    if (hints->token_serial != account->token_serial) {
        hints_close(connection, hints);
        hints->token_serial = account->token_serial;
        hints->retry_at_ns = 0;
    }
    if (hints->channel.stage != CHANNEL_CLOSED && !channel_tend(&hints->channel)) {
        if (hints->are_coming && connection->now_ns >= hints->settled_at_ns)
            hints->retry_pause_ms = 0;
        hints_close(connection, hints);
        hints->retry_at_ns = connection_back_off(connection, &hints->retry_pause_ms,
                                                 RETRY_PAUSE_MS_MIN, RETRY_PAUSE_MS_MAX);
    }
    if (hints->channel.stage == CHANNEL_CLOSED && account->has_token && !account->restoration &&
        connection->greeting.is_current &&
        greeting_offers(&connection->greeting, CAPABILITY_events) &&
        connection_is_due(connection, hints->retry_at_ns))
        channel_open(connection, &hints->channel, &event_channel, account, account->grant.token);
}
