/* Keeping an account's lists current, and its presence published. */
#include "engine/client/presence.h"
#include "engine/online/online.h"

#define NEVER INT64_MAX
#define LIST_BIT(list) (UINT64_C(1) << (list))

/* Hints tell of most changes, but not of a friend's presence. */
static const struct watched {
    enum service_call list;
    int64_t seconds_with_hints;
    int64_t seconds_without;
} watched[] = {
    {CALL_GET_FRIENDS, 30, 15},      {CALL_GET_MESSAGES, 300, 15},
    {CALL_GET_INVITATIONS, 120, 10}, {CALL_GET_PARTY, 60, 15},
    {CALL_GET_BLOCKED, 3600, 3600},  {CALL_GET_ACHIEVEMENTS, 900, 900},
    {CALL_GET_PROFILE, 3600, 3600},
};

#define RETRY_NS (15 * SECOND_NS)
#define PRESENCE_PAUSE_NS SECOND_NS

void watch_begin(struct link *link)
{
    /* The server still has the last run's presence, so the first is sent even if it is none. */
    link->presence_mode = -1;
}

void watch_hurry(struct online *online, struct link *link, enum service_call list)
{
    if (link->polls_ns[list] == UNDER_WAY)
        link->stale |= LIST_BIT(list);
    else
        link->polls_ns[list] = 0;
    look_again_at(online, 0);
}

void watch_resume(struct online *online, struct link *link)
{
    if (link->seat == 0) return;
    for (const struct watched *it = watched; it < watched + COUNT_OF(watched); it++)
        watch_hurry(online, link, it->list);
    link->courier.resumes_ns = 0;
    if (link->presence_resumes_ns != UNDER_WAY) link->presence_resumes_ns = 0;
}

static int64_t rest_ns(const struct online *online, const struct link *link, enum service_call list)
{
    bool has_hints = connection_has_event_channel(online->connection, link->account);
    for (const struct watched *it = watched; it < watched + COUNT_OF(watched); it++) {
        if (it->list == list)
            return (has_hints ? it->seconds_with_hints : it->seconds_without) * SECOND_NS;
    }
    return 0;
}

void watch_rest(struct online *online, struct link *link, enum service_call list,
                playlog_result outcome)
{
    int64_t pause = outcome == PLAYLOG_OK ? rest_ns(online, link, list) : RETRY_NS;
    link->polls_ns[list] = link->stale & LIST_BIT(list) ? 0 : online->now_ns + pause;
    if (outcome == PLAYLOG_NOT_AVAILABLE) link->polls_ns[list] = NEVER;
    link->stale &= ~LIST_BIT(list);
}

static bool is_due(struct online *online, int64_t ns)
{
    if (ns == UNDER_WAY) return false;
    if (ns > online->now_ns) look_again_at(online, ns);
    return ns <= online->now_ns;
}

static void take_presence(playlog_client *client, struct exchange *exchange,
                          const struct response *response)
{
    struct link *link = link_of(client, exchange->seat);
    if (!link) return;
    playlog_result outcome = outcome_of(response);
    if (outcome != PLAYLOG_OK) link->presence_mode = -1;
    link->presence_resumes_ns =
        client->online->now_ns + (outcome == PLAYLOG_OK ? PRESENCE_PAUSE_NS : RETRY_NS);
    if (outcome == PLAYLOG_NOT_AVAILABLE) link->presence_resumes_ns = NEVER;
}

static void publish_presence(playlog_client *client, struct link *link)
{
    const struct seat *seat = session_seat(&client->session, link->seat);
    int32_t mode = seat->presence_mode >= 0 && seat->presence_mode < PLAYLOG_PRESENCE_MODE_COUNT
                       ? seat->presence_mode
                       : 0;
    int32_t value = presence_wordings[mode].ends_in_value ? seat->presence_value : 0;
    if ((mode == link->presence_mode && value == link->presence_value) ||
        !is_due(client->online, link->presence_resumes_ns))
        return;

    char text[PLAYLOG_PRESENCE_SIZE];
    presence_format(seat, text);
    struct json_writer *json = online_arguments(client);
    json_put_int(json_key(json, "mode"), mode);
    json_put_text(json_key(json, "text"), text);
    struct connection_request request = {.operation = OP_presence_set};
    if (!online_send(client, (struct exchange){0, take_presence, .seat = link->seat}, request))
        return;
    link->presence_mode = mode;
    link->presence_value = value;
    link->presence_resumes_ns = UNDER_WAY;
}

void watch_look(playlog_client *client, struct link *link)
{
    if (!connection_is_reachable(client->online->connection)) return;
    publish_presence(client, link);
    for (const struct watched *it = watched; it < watched + COUNT_OF(watched); it++) {
        if (is_due(client->online, link->polls_ns[it->list]))
            online_read_list(client, link->seat, it->list, 0);
    }
}
