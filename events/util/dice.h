/* Seeded chance: the same numbers on every machine. */
#ifndef EVENTS_UTIL_DICE_H
#define EVENTS_UTIL_DICE_H

#include <stdbool.h>
#include <stdint.h>

/*
 * Roll at most once in an expression. C leaves the order of arguments and initializers to the
 * compiler, and a seed must mean the same under each.
 */
struct dice {
    uint64_t state;
};

/* SplitMix64. */
static inline uint64_t roll(struct dice *dice)
{
    dice->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t mixed = dice->state;
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ mixed >> 31;
}

static inline uint32_t roll_below(struct dice *dice, uint32_t limit)
{
    return limit > 0 ? (uint32_t)(roll(dice) % limit) : 0;
}

/* Both ends are included. */
static inline int32_t roll_between(struct dice *dice, int32_t low, int32_t high)
{
    return low + (int32_t)roll_below(dice, (uint32_t)(high - low + 1));
}

static inline bool one_in(struct dice *dice, uint32_t odds)
{
    return roll_below(dice, odds) == 0;
}

#endif
