#include "tests/online/support/proxied.h"

#include <stdlib.h>

void sign_in_behind(struct proxy *proxy, struct player *player)
{
    playlog_options options = player_options(player);
    playlog_configuration plain = {sizeof plain,
                                   text("http://127.0.0.1:%u/cna/v1", proxy_port(proxy)), GAME,
                                   .insecure_loopback = true};
    options.configuration = &plain;
    options.flags |= PLAYLOG_NO_AUTO_SIGN_IN;
    game_open_with(&player->game, options);
    assert_ok(playlog_sign_in_account(player->game.client, 0, "Pell", PLAYER_PASSWORD,
                                      &player->game.gamer));
}

static struct proxy *open_behind(struct player *player, const char *speedup, bool withholds)
{
    setenv("PLAYLOG_REQUEST_TIMEOUT_MS", "2000", 1);
    setenv("PLAYLOG_ONLINE_SPEEDUP", speedup, 1);
    struct proxy *proxy = proxy_start(server.port, server.trust);
    proxy_withhold_capabilities(proxy, withholds);
    sign_in_behind(proxy, player);
    return proxy;
}

struct proxy *open_behind_proxy(struct player *player, const char *speedup)
{
    return open_behind(player, speedup, false);
}

struct proxy *open_behind_cna_proxy(struct player *player, const char *speedup)
{
    return open_behind(player, speedup, true);
}
