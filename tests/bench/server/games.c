#include "tests/bench/server/games.h"

#include "engine/online/state.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/server/load.h"
#include "tests/bench/server/population.h"
#include "tests/service/support/certificate.h"

#include <stdio.h>
#include <stdlib.h>

#define PATIENCE_NS 120e9

enum {
    FRAME_PAUSE_US = 250
};

struct running start_serving(const struct work *work)
{
    if (setenv("PLAYLOG_PASSWORD_COST", "minimum", 1) != 0) die("out of memory");
    if (!certificate_write(CERTIFICATE, PRIVATE_KEY)) die("cannot make a certificate");
    population_create(work);
    if (setenv("CNA_GAMER_SERVICES_KEYRING", "0", 1) != 0) die("cannot turn the keyring off");
    title_write_board("best");
    return playlogd_start();
}

double run_frame(const struct game *game, int64_t since_ns)
{
    int64_t start_ns = clock_steady_ns();
    playlog_update(game->client);
    double elapsed_ns = ns_since(start_ns);
    if (ns_since(since_ns) > PATIENCE_NS) die("the game never got its answer");
    sleep_us(FRAME_PAUSE_US);
    return elapsed_ns;
}

struct game open_online(const char *store, uint16_t port, uint64_t flags)
{
    char endpoint[64];
    (void)snprintf(endpoint, sizeof endpoint, "https://127.0.0.1:%d/cna/v1", port);
    playlog_configuration configuration = {sizeof configuration, endpoint, GAME,
                                           .ca_bundle = CERTIFICATE};
    playlog_options options = game_options();
    options.store_directory = store;
    options.configuration = &configuration;
    options.flags = flags;
    return game_open_with(&options);
}

void settle(const struct game *game)
{
    struct online *online = game->client->online;
    int64_t start_ns = clock_steady_ns();
    do
        run_frame(game, start_ns);
    while (online->requests.all.count > 0 || online_has_unsent(online, game->player) ||
           session_in_flight(&game->client->session) > 0);
}

struct game sign_in(const char *store, uint16_t port, uint32_t gamer)
{
    struct game game = open_online(store, port, PLAYLOG_NO_AUTO_SIGN_IN);
    MUST(playlog_sign_in_account(game.client, 0, gamer_name(gamer).text, PASSWORD, &game.player));
    settle(&game);
    return game;
}
