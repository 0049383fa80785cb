#include "io/net/line/state.h"

enum {
    RETRY_PAUSE_MS_MIN = 4000,
    RETRY_PAUSE_MS_MAX = 60000,
    ALL_TOPICS = NEWS_OF_FRIENDS | NEWS_OF_INVITATIONS | NEWS_OF_MESSAGES | NEWS_OF_PARTY,
};

bool line_has_event_channel(const struct line *line, line_account account)
{
    struct line *lockable = (struct line *)line;
    mutex_lock(&lockable->mutex);
    const struct account *found = account_find(lockable, account);
    bool are_coming = found && found->hints.are_coming;
    mutex_unlock(&lockable->mutex);
    return are_coming;
}

static void set_coming(struct line *line, struct hints *hints, bool are_coming)
{
    mutex_lock(&line->mutex);
    hints->are_coming = are_coming;
    mutex_unlock(&line->mutex);
}

static void post_hint(struct line *line, const struct account *account, uint32_t topics)
{
    struct news *news = topics ? news_new(NEWS_HINT, 0, account->id) : NULL;
    if (!news) return;
    news->topics = topics;
    news_post(line, news);
}

/* Hints are not stored, so anything may have changed while there was no channel. */
static void welcomed(struct line *line, void *owner)
{
    struct account *account = owner;
    account->hints.settled_at_ns = line_after(line, RETRY_PAUSE_MS_MIN);
    set_coming(line, &account->hints, true);
    post_hint(line, account, ALL_TOPICS);
}

/* 0 for one that a later server may add. */
static uint32_t topic_of(const struct json *name)
{
    static const char *const names[] = {"friends", "invitations", "messages", "party"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (span_equal(name->text, span_of(names[i]))) return UINT32_C(1) << i;
    }
    return 0;
}

static bool received(struct line *line, void *owner, struct span message)
{
    struct json_document document;
    playlog_error ignored;
    if (server_json_parse(message, &document, &ignored) != PLAYLOG_OK) return false;
    const struct json *list = json_member(document.root, "topics");
    uint32_t topics = 0;
    for (const struct json *name = list ? list->first : NULL; name; name = name->next)
        topics |= topic_of(name);
    json_document_free(&document);
    post_hint(line, owner, topics);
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

void hints_close(struct line *line, struct hints *hints)
{
    channel_close(&hints->channel);
    if (hints->are_coming) set_coming(line, hints, false);
}

void hints_tend(struct line *line, struct account *account)
{
    struct hints *hints = &account->hints;
    if (!line->options.uses_hints) return;
    /* The server would soon drop a channel whose token has been rotated away. */
    if (hints->token_serial != account->token_serial) {
        hints_close(line, hints);
        hints->token_serial = account->token_serial;
        hints->retry_at_ns = 0;
    }
    if (hints->channel.stage != CHANNEL_CLOSED && !channel_tend(&hints->channel)) {
        if (hints->are_coming && line->now_ns >= hints->settled_at_ns) hints->retry_pause_ms = 0;
        hints_close(line, hints);
        hints->retry_at_ns =
            line_back_off(line, &hints->retry_pause_ms, RETRY_PAUSE_MS_MIN, RETRY_PAUSE_MS_MAX);
    }
    if (hints->channel.stage == CHANNEL_CLOSED && account->has_token && !account->restoration &&
        line->greeting.is_current && greeting_offers(&line->greeting, "events") &&
        line_is_due(line, hints->retry_at_ns))
        channel_open(line, &hints->channel, &event_channel, account, account->grant.token);
}
