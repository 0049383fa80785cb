#include "tests/online/duelist.h"

#include "tests/online/player.h"

#include <stdlib.h>

#define TITLE SOURCE_ROOT "/docs/examples/glowfly"

static struct player duelists[] = {{.machine = "Pell"}, {.machine = "Ivo"}};

void duel_enter(void)
{
    service_enter();
    setenv("PLAYLOG_KEYRING", "0", 1);
    admin("provision", GAME, TITLE);
    admin_fed("{'key':'duel','mode':0,'ascending':false,'aggregation':'best','arbitrated':true,"
              "'columns':{}}",
              "leaderboard", GAME);
    add_account("Pell");
    add_account("Ivo");
    server_start(NULL);
}

playlog_client *duelist_open(int number, const char *bundle)
{
    struct player *player = &duelists[number];
    playlog_options options = player_options(player);
    options.title_directory = TITLE;
    options.replay_file = bundle;
    assert_ok(playlog_open(&options, &player->game.client, NULL));
    assert_ok(
        playlog_sign_in_account(player->game.client, 0, player->machine, PLAYER_PASSWORD, NULL));
    return player->game.client;
}

void duelist_close(int number)
{
    player_close(&duelists[number]);
}
