/*
 * The rules of one night in the garden. All is integers, in fixed steps, so the same seed and the
 * same steering give the same night on any machine. It knows nothing of SDL or playlog.
 */
#ifndef GLOWFLY_NIGHT_H
#define GLOWFLY_NIGHT_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PIXEL = 256, /* The unit of places and speeds is 1/256 of a pixel. */
    GARDEN_WIDTH = 960,
    GARDEN_HEIGHT = 540,
    MOON_X = 835,
    MOON_Y = 130,
    MOON_RADIUS = 44,

    TICKS_PER_SECOND = 60,
    NIGHT_TICKS = 60 * TICKS_PER_SECOND,
    COMBO_TICKS = 100, /* The next spark must come within this. */
    DASH_TICKS = 14,

    SPARKS = 5,
    BATS = 10,
    LANTERN_SPARKS = 25,
    FULL_TILT = 127
};

/* What can happen to the firefly in a step. */
enum happening {
    GATHERED = 1 << 0,
    FILLED_LANTERN = 1 << 1,
    DASHED_THROUGH_BAT = 1 << 2,
    RESTED_ON_MOON = 1 << 3,
    SAW_DAWN = 1 << 4
};

struct point {
    int32_t x;
    int32_t y;
};

struct steering {
    int8_t x; /* Up to FULL_TILT either way. */
    int8_t y;
    bool dashes;
};

struct spark {
    struct point at;
    int32_t worth;
    int32_t age;
    struct point gathered_at; /* Of the spark that this one has replaced. */
    int32_t gathered_points;
};

struct bat {
    struct point at;
    struct point speed; /* All zero until it first takes off. */
};

/* Members that end in `_ticks` count down to 0. */
struct firefly {
    struct point at;
    struct point speed;
    int32_t score;
    int32_t sparks;
    int32_t bites;
    int32_t combo;
    int32_t best_combo;
    int32_t combo_ticks;
    int32_t dash_ticks;
    int32_t recharge_ticks;
    int32_t dazed_ticks;
    int32_t time_on_moon;
    int32_t lantern_time; /* The tick of the spark that filled it, or 0. */
};

struct night {
    uint32_t random;
    int32_t tick;
    struct firefly firefly;
    struct spark sparks[SPARKS];
    struct bat bats[BATS];
};

struct night night_begin(uint32_t seed);

/* Returns `enum happening` bits. */
uint32_t night_step(struct night *night, struct steering steering);

/* From 0 to `limit` - 1. */
int32_t random_up_to(uint32_t *random, int32_t limit);

#endif
