#include "night.h"

enum {
    MARGIN = 50,
    GATHER_REACH = 26,
    BITE_REACH = 22,
    DASH_SPEED = 13 * PIXEL,
    RECHARGE_TICKS = 50,
    DAZED_TICKS = 90,
    TICKS_BETWEEN_BATS = 5 * TICKS_PER_SECOND,
    GOLDEN_WORTH = 3
};

int32_t random_up_to(uint32_t *random, int32_t limit)
{
    *random = *random * 1664525U + 1013904223U;
    return (int32_t)((*random >> 8) % (uint32_t)limit);
}

static int32_t clamp(int32_t value, int32_t low, int32_t high)
{
    if (value < low) return low;
    return value > high ? high : value;
}

static bool is_within(struct point a, struct point b, int32_t pixels)
{
    int32_t x = (a.x - b.x) / PIXEL;
    int32_t y = (a.y - b.y) / PIXEL;
    return x * x + y * y <= pixels * pixels;
}

static void light_spark(struct night *night, struct spark *spark)
{
    do {
        spark->at.x = (MARGIN + random_up_to(&night->random, GARDEN_WIDTH - 2 * MARGIN)) * PIXEL;
        spark->at.y = (80 + random_up_to(&night->random, GARDEN_HEIGHT - 80 - MARGIN)) * PIXEL;
    } while (is_within(spark->at, night->firefly.at, 3 * GATHER_REACH));
    spark->worth = random_up_to(&night->random, 7) == 0 ? GOLDEN_WORTH : 1;
    spark->age = 0;
}

struct night night_begin(uint32_t seed)
{
    struct point centre = {GARDEN_WIDTH / 2 * PIXEL, GARDEN_HEIGHT / 2 * PIXEL};
    struct night night = {.random = seed, .firefly.at = centre};
    for (int32_t i = 0; i < SPARKS; i++)
        light_spark(&night, &night.sparks[i]);
    /* An easy one to start with. */
    night.sparks[0].at = (struct point){centre.x + 110 * PIXEL, centre.y};
    return night;
}

static void count_down(int32_t *ticks)
{
    if (*ticks > 0) --*ticks;
}

/* A recording can hold any bytes, but no stick tilts further than this. */
static struct steering within_reach(struct steering it)
{
    while (it.x * it.x + it.y * it.y > FULL_TILT * FULL_TILT) {
        it.x = (int8_t)(it.x * 31 / 32);
        it.y = (int8_t)(it.y * 31 / 32);
    }
    return it;
}

static void fly(struct firefly *firefly, struct steering steering)
{
    count_down(&firefly->combo_ticks);
    count_down(&firefly->dash_ticks);
    count_down(&firefly->recharge_ticks);
    count_down(&firefly->dazed_ticks);
    if (firefly->combo_ticks == 0) firefly->combo = 0;

    struct point *speed = &firefly->speed;
    if (steering.dashes && firefly->recharge_ticks == 0 && (steering.x || steering.y)) {
        speed->x = steering.x * DASH_SPEED / FULL_TILT;
        speed->y = steering.y * DASH_SPEED / FULL_TILT;
        firefly->dash_ticks = DASH_TICKS;
        firefly->recharge_ticks = RECHARGE_TICKS;
    }
    speed->x = (speed->x + steering.x) * 11 / 12;
    speed->y = (speed->y + steering.y) * 11 / 12;
    firefly->at.x = clamp(firefly->at.x + speed->x, 16 * PIXEL, (GARDEN_WIDTH - 16) * PIXEL);
    firefly->at.y = clamp(firefly->at.y + speed->y, 16 * PIXEL, (GARDEN_HEIGHT - 16) * PIXEL);
}

static uint32_t gather(struct night *night, struct spark *spark)
{
    struct firefly *firefly = &night->firefly;
    spark->age++;
    if (!is_within(spark->at, firefly->at, GATHER_REACH)) return 0;
    firefly->combo++;
    firefly->combo_ticks = COMBO_TICKS;
    if (firefly->combo > firefly->best_combo) firefly->best_combo = firefly->combo;
    spark->gathered_at = spark->at;
    spark->gathered_points = 10 * spark->worth * firefly->combo;
    firefly->score += spark->gathered_points;
    light_spark(night, spark);
    if (++firefly->sparks != LANTERN_SPARKS) return GATHERED;
    firefly->lantern_time = night->tick;
    return GATHERED | FILLED_LANTERN;
}

static void take_off(struct night *night, struct bat *bat)
{
    bool from_left = random_up_to(&night->random, 2) == 0;
    int32_t pace = 2 * PIXEL + random_up_to(&night->random, PIXEL) + night->tick / 12;
    bat->at.x = (from_left ? -MARGIN : GARDEN_WIDTH + MARGIN) * PIXEL;
    bat->at.y = (MARGIN + random_up_to(&night->random, GARDEN_HEIGHT - 2 * MARGIN)) * PIXEL;
    bat->speed = (struct point){from_left ? pace : -pace, 0};
}

/* A bat crosses the garden, and swoops toward the light on its way. */
static uint32_t hunt(struct night *night, struct bat *bat)
{
    struct firefly *firefly = &night->firefly;
    bool has_left = bat->at.x < -MARGIN * PIXEL || bat->at.x > (GARDEN_WIDTH + MARGIN) * PIXEL;
    if (bat->speed.x == 0 || has_left) take_off(night, bat);
    bat->speed.y = clamp(bat->speed.y + (firefly->at.y > bat->at.y ? 4 : -4), -PIXEL, PIXEL);
    bat->at.x += bat->speed.x;
    bat->at.y += bat->speed.y;

    if (firefly->dazed_ticks > 0 || !is_within(bat->at, firefly->at, BITE_REACH)) return 0;
    if (firefly->dash_ticks > 0) return DASHED_THROUGH_BAT;
    firefly->bites++;
    firefly->combo = 0;
    firefly->combo_ticks = 0;
    firefly->dazed_ticks = DAZED_TICKS;
    firefly->speed = (struct point){4 * bat->speed.x, 6 * PIXEL};
    return 0;
}

uint32_t night_step(struct night *night, struct steering steering)
{
    if (night->tick == NIGHT_TICKS) return 0;
    uint32_t happenings = ++night->tick == NIGHT_TICKS ? SAW_DAWN : 0;
    struct firefly *firefly = &night->firefly;
    fly(firefly, within_reach(steering));
    for (int32_t i = 0; i < SPARKS; i++)
        happenings |= gather(night, &night->sparks[i]);
    for (int32_t i = 0; i < BATS && i < night->tick / TICKS_BETWEEN_BATS; i++)
        happenings |= hunt(night, &night->bats[i]);

    struct point moon = {MOON_X * PIXEL, MOON_Y * PIXEL};
    firefly->time_on_moon =
        is_within(firefly->at, moon, MOON_RADIUS) ? firefly->time_on_moon + 1 : 0;
    if (firefly->time_on_moon == 2 * TICKS_PER_SECOND) happenings |= RESTED_ON_MOON;
    return happenings;
}
