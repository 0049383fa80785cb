#include "tests/online/support/probe.h"

#include "engine/online/matches/venue.h"
#include "io/log/frame.h"

bool is_settled(const playlog_client *client)
{
    const struct online *online = client->online;
    bool is_carrying = false;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        is_carrying |= courier_is_working(client, &online->links[player]);
    return online->exchanges.count == 0 && !is_carrying &&
           session_in_flight(&client->session) == 0 && !client_has_due(client);
}

bool has_published(const playlog_client *client, playlog_gamer gamer, int32_t value)
{
    return link_of(client, gamer)->presence_value == value;
}

uint64_t poll_now(playlog_client *client, playlog_gamer gamer)
{
    watch_resume(client->online, link_of(client, gamer));
    return client->online->last_tag;
}

uint64_t touch_match_now(playlog_client *client)
{
    client->online->venue->touches_ns = 0;
    look_again_at(client->online, 0);
    return client->online->last_tag;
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
