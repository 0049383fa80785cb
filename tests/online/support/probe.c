#include "tests/online/support/probe.h"

#include "engine/client/client.h"
#include "engine/online/state.h"
#include "io/log/frame.h"

bool is_settled(const playlog_client *client)
{
    const struct online *online = client->online;
    bool is_sending = false;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        is_sending |= outbox_sender_is_working(online, &online->accounts[player]);
    return online->requests.all.count == 0 && !is_sending &&
           session_in_flight(&client->session) == 0 && !client_has_due(client);
}

bool has_published(const playlog_client *client, playlog_gamer gamer, int32_t value)
{
    return online_account(client->online, gamer)->presence.value == value;
}

uint64_t poll_now(playlog_client *client, playlog_gamer gamer)
{
    lists_resume(client->online, online_account(client->online, gamer));
    return client->online->requests.last_tag;
}

uint64_t touch_match_now(playlog_client *client)
{
    client->online->match.touches_ns = 0;
    online_poll_at(client->online, 0);
    return client->online->requests.last_tag;
}

size_t bytes_logged(const playlog_client *client)
{
    struct buffer bodies = {0};
    size_t besides = 0;
    playlog_error error;
    struct scan scan = scan_after(client->reader.log, 0);
    for (const struct commit *commit; scan_next(&scan, &commit, &error) == PLAYLOG_OK && commit;) {
        commit_put_body(&bodies, commit);
        besides += FRAME_OVERHEAD + commit->names.size;
    }
    size_t bytes = bodies.size + besides;
    scan_free(&scan);
    buffer_free(&bodies);
    return bytes;
}

void revoke_as_release_one(playlog_client *client, playlog_gamer gamer, const char *key)
{
    struct event revocation = {.type = EVENT_award_revocation,
                               .award_revocation = {0, span_of(key), false, span_of("not held")}};
    sender_record(client->online, online_account(client->online, gamer), revocation);
    session_deliver(&client->session);
}

void spend_commits(playlog_client *client, playlog_gamer gamer, int64_t commits)
{
    online_account(client->online, gamer)->sender.cna.paced_ns =
        clock_steady_ns() + commits * CNA_COMMIT_PERIOD_NS;
}
