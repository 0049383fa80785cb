#include "tests/online/matches/meddling.h"

#include "engine/online/matches/venue.h"

#include <unistd.h>

void crash(struct game *game)
{
    client_discard(game->client);
    game->client = NULL;
}

void take_in_silently(struct game *game)
{
    usleep(1000);
    online_update(game->client);
}

void put_raw_message(struct game *game, struct span message)
{
    struct online *online = game->client->online;
    for (uint32_t i = 0; i < online->venue->peers.count; i++)
        cr_assert(channel_put(&online->venue->peers.items[i].channel, message, (struct span){0}));
    look_again_at(online, 0);
}

bool has_touched_match(const struct game *game)
{
    return game->client->online->venue->touches_ns != 0;
}
