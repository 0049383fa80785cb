/* Pell's game, with the faulty proxy between it and the server. */
#ifndef TESTS_ONLINE_SUPPORT_PROXIED_H
#define TESTS_ONLINE_SUPPORT_PROXIED_H

#include "tests/online/support/player.h"
#include "tests/service/support/proxy.h"

/* These match a sync that carries a rating, and CNA's requests for one. */
#define SYNC_OF_RATING "\"board\":"
#define CNA_BEGIN "leaderboards.game.begin"
#define CNA_COMMIT "leaderboards.game.commit"

/* Starts a proxy, and signs in behind it. `speedup` divides the pauses of the game's connection. */
struct proxy *open_behind_proxy(struct player *player, const char *speedup);

/* Does the same with a proxy that makes the server look like one of CNA's. */
struct proxy *open_behind_cna_proxy(struct player *player, const char *speedup);

/* Opens the game again. */
void sign_in_behind(struct proxy *proxy, struct player *player);

#endif
