#include "tests/online/matches/meddling.h"

#include "engine/client/client.h"
#include "engine/online/state.h"

#include <unistd.h>

void crash(struct game *game)
{
    client_discard(game->client);
    game->client = NULL;
}

void take_in_silently(struct game *game)
{
    usleep(1000);
    online_update(game->client->online);
}

void put_raw_message(struct game *game, struct span message)
{
    struct match_client *match = &game->client->live.match;
    for (uint32_t i = 0; i < match->peers.count; i++)
        cr_assert(channel_put(&match->peers.items[i].channel, message, (struct span){0}));
    match_client_poll_at(match, 0);
}

bool has_touched_match(const struct game *game)
{
    return game->client->online->match.touches_ns != 0;
}
