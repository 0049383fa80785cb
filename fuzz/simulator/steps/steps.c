#include "fuzz/simulator/steps/steps.h"

#include "fuzz/simulator/world/reads.h"

/* Few enough that a close, which gives callbacks a limited number of rounds, always drains. */
enum {
    NESTED_STEPS_MAX = 6
};

struct step_kind {
    const char *name;
    uint32_t weight;
    enum step_place place;
    void (*take)(struct game *game);
};

#define DESCRIBE_STEP(name, weight, place) {#name, weight, place, step_##name},
static const struct step_kind kinds[] = {STEPS(DESCRIBE_STEP)};

static uint32_t weights[COUNT_OF(kinds)];
static uint32_t total_weight;

void steps_choose_mix(void)
{
    static const uint32_t factors[] = {0, 1, 1, 1, 1, 1, 2, 4};
    while (total_weight == 0) {
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            weights[i] = kinds[i].weight * factors[roll_below(&world.dice, COUNT_OF(factors))];
            total_weight += weights[i];
        }
    }
}

static const struct step_kind *choose_kind(void)
{
    uint32_t ticket = roll_below(&world.dice, total_weight);
    size_t i = 0;
    for (; ticket >= weights[i]; i++)
        ticket -= weights[i];
    return &kinds[i];
}

void take_step(uint32_t number)
{
    const struct step_kind *kind = choose_kind();
    struct game *game = play(roll_below(&world.dice, world.game_count));
    trace("step %" PRIu32 ": game %td, %s", number, game - world.games, kind->name);
    count(COUNT_STEPS);
    world.reads_in_step = 0;

    /* Opening rolls apart, so that the step is the same whether or not the game was open. */
    uint64_t own_seed = roll(&world.dice);
    if (!game->client) game_open(game, one_in(&world.dice, 4) ? PLAYLOG_NO_SNAPSHOTS : 0);
    world.dice.state = own_seed;

    blame_session(game->session);
    world.nested_steps_left = NESTED_STEPS_MAX;
    kind->take(game);
    game_check(game);
    if (!game->client) return;
    uint32_t board = choose_board();
    check_whole_board(game, board, choose_mode(), 0);
}

void take_nested_steps(struct game *game)
{
    game->depth++;
    while (world.nested_steps_left > 0 && one_in(&world.dice, 4)) {
        const struct step_kind *kind = choose_kind();
        if (kind->place == OUTSIDE_CALLBACKS) continue;
        world.nested_steps_left--;
        trace("  in a callback, %" PRIu32 " deep: %s", game->depth, kind->name);
        count(COUNT_NESTED_STEPS);
        kind->take(game);
    }
    game->depth--;
}
