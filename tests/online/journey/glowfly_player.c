#include "tests/online/journey/glowfly_player.h"

#include "tests/online/support/steering.h"
#include "tests/support/sandbox.h"

#include <unistd.h>

static struct game game;

void glowfly_begin(playlog_client *client)
{
    game = game_begin(client, 7);
    do {
        steer_frame(&game, 0);
    } while (playlog_is_auto_signing_in(client) && usleep(1000) == 0);
}

void glowfly_press_start(void)
{
    steer_frame(&game, 0);
    steer_frame(&game, BUTTON_CONFIRM);
}

int32_t glowfly_fly_night(void)
{
    glowfly_press_start();
    cr_assert_eq(game.screen, SCREEN_NIGHT);
    while (game.screen == SCREEN_NIGHT && !game.is_over)
        steer_frame(&game, game.night.tick % 200 == 0 ? BUTTON_CONFIRM : 0);
    cr_assert_gt(game.night.firefly.score, 0);
    assert_ok(playlog_flush(game.client));
    return game.night.firefly.score;
}
