/* The arguments that steps choose. */
#include "fuzz/simulator/steps/steps.h"

enum {
    ORDINARY_VALUE_BITS = 20
};

playlog_gamer choose_gamer(struct game *game)
{
    /* Any that has been given out, or 0, or the next. */
    if (one_in(&world.dice, 30)) return roll_below(&world.dice, game->sittings.count + 2);

    /* Low numbers come up most, so that the games often contend for the same person. */
    uint32_t among = 1 + roll_below(&world.dice, PEOPLE);
    uint32_t wanted = roll_below(&world.dice, among);
    bool settles_for_another = !one_in(&world.dice, 8);
    for (uint32_t i = 0; i < (settles_for_another ? PEOPLE : 1); i++) {
        playlog_gamer gamer = game_find_gamer(game, (wanted + i) % PEOPLE);
        if (gamer) return gamer;
    }
    playlog_gamer gamer = game_sign_in(game, wanted, PLAYLOG_ANY_PLAYER);
    return gamer ? gamer : playlog_player_gamer(game->client, 0);
}

uint32_t person_of(const struct game *game, playlog_gamer gamer)
{
    const struct sitting *sitting = game_sitting(game, gamer);
    return sitting ? sitting->person : 0;
}

uint32_t choose_key(void)
{
    return roll_below(&world.dice, world.model.cast->keys.all.count);
}

uint32_t choose_board(void)
{
    return roll_below(&world.dice, world.model.cast->boards.all.count);
}

int32_t choose_mode(void)
{
    return one_in(&world.dice, 5) ? -7 : 0;
}

static int64_t choose_near(int64_t edge)
{
    int64_t near = 0;
    bool overflows = __builtin_add_overflow(edge, (int64_t)roll_between(&world.dice, -2, 2), &near);
    return overflows ? edge : near;
}

int64_t choose_value(int64_t edge)
{
    static const int64_t limits[] = {INT64_MAX, INT64_MIN, INT64_MAX / 2, INT64_C(1) << 53};
    if (world.is_extreme && one_in(&world.dice, 5)) return choose_near(edge);
    if (world.is_extreme && one_in(&world.dice, 8))
        return choose_near(limits[roll_below(&world.dice, COUNT_OF(limits))]);

    /* A developer's thresholds and bounds may be of any size. */
    if (one_in(&world.dice, world.setup->given_title ? 2 : 20)) {
        uint32_t bits = 1 + roll_below(&world.dice, ORDINARY_VALUE_BITS);
        return roll_below(&world.dice, UINT32_C(1) << bits);
    }
    return roll_between(&world.dice, -3, 5);
}
