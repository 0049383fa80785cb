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
    struct online *online = game->client->online;
    for (uint32_t i = 0; i < online->match.peers.count; i++)
        cr_assert(channel_put(&online->match.peers.items[i].channel, message, (struct span){0}));
    online_poll_at(online, 0);
}

bool has_touched_match(const struct game *game)
{
    return game->client->online->match.touches_ns != 0;
}
