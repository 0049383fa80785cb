/* Flies Glowfly's firefly after the sparks. */
#ifndef TESTS_ONLINE_SUPPORT_STEERING_H
#define TESTS_ONLINE_SUPPORT_STEERING_H

#include "docs/examples/glowfly/game.h"

#include <stdlib.h>

static inline int8_t tilt_for(int32_t distance)
{
    if (abs(distance) < 8 * PIXEL) return 0;
    return distance > 0 ? FULL_TILT : -FULL_TILT;
}

/* Runs a frame of four ticks, with these buttons pressed. */
static inline void steer_frame(struct game *game, uint8_t pressed)
{
    struct point from = game->night.firefly.at;
    struct point to = game->night.sparks[0].at;
    playlog_update(game->client);
    game_frame(game,
               (struct controls){4, pressed, tilt_for(to.x - from.x), tilt_for(to.y - from.y)});
}

#endif
