/* Steps of a game's loop and of its session. */
#include "fuzz/simulator/steps/steps.h"
#include "fuzz/simulator/world/calls.h"
#include "fuzz/simulator/world/lockstep.h"

void step_sign_in(struct game *game)
{
    uint32_t person = roll_below(&world.dice, PEOPLE);
    int32_t player = PLAYLOG_ANY_PLAYER;
    if (one_in(&world.dice, 2)) player = roll_between(&world.dice, 0, PLAYLOG_PLAYERS_MAX);
    game_sign_in(game, person, player);
}

void step_sign_out(struct game *game)
{
    game_sign_out(game, choose_gamer(game));
}

void step_set_presence(struct game *game)
{
    playlog_gamer gamer = choose_gamer(game);
    int32_t mode = roll_between(&world.dice, 0, PLAYLOG_PRESENCE_MODE_COUNT - 1);
    int32_t value = roll_between(&world.dice, -1, 1);
    playlog_result refusal = gamer_refusal(game, gamer);
    struct sitting *sitting = game_sitting(game, gamer);
    if (refusal == PLAYLOG_OK) {
        if (one_in(&world.dice, 2)) mode = sitting->presence_mode;
        sitting->presence_mode = mode;
        sitting->presence_value = value;
    }
    require_result("playlog_set_presence",
                   playlog_set_presence(game->client, gamer, (playlog_presence_mode)mode, value),
                   refusal);
}

void step_update(struct game *game)
{
    playlog_update(game->client);
}

void step_wait(struct game *game)
{
    uint32_t calls = game->calls.count;
    uint32_t passed_over = roll_below(&world.dice, 4);
    for (uint32_t i = 0; i + passed_over < calls; i++) {
        struct call *call = game->calls.items[calls - 1 - passed_over - i];
        if (!call->awaits_wait) continue;
        call_wait(game, call);
        return;
    }
}

void step_flush(struct game *game)
{
    struct call *call = call_prepare(game, (struct fact){.kind = FACT_FLUSH});
    if (one_in(&world.dice, 3)) {
        call_returned(game, call, playlog_flush(game->client), PLAYLOG_OK);
        return;
    }
    playlog_result result = playlog_begin_flush(game->client, call->done, call, call->id_place);
    call_begun(game, call, result, PLAYLOG_OK);
}

void step_close(struct game *game)
{
    game_close(game);
}

void step_crash(struct game *game)
{
    game_crash(game);
}

/* Left alone on a sound disk, a game that only updates must save everything and see everything. */
void step_catch_up(struct game *game)
{
    enum {
        FRAMES_MAX = 200,
        QUIET_FRAMES = 3,
        STAT_SECONDS = 3,
    };
    world.commits_to_fail = 0;
    world.nested_steps_left = 0;
    for (uint32_t frame = 0, quiet = 0; quiet < QUIET_FRAMES; frame++) {
        require(frame < FRAMES_MAX, "a game that only updates never comes to rest");
        uint64_t recorded = game->recorded_through;
        world.now += STAT_SECONDS * PLAYLOG_TICKS_PER_SECOND;
        lockstep_pass_time(STAT_SECONDS * NANOSECONDS_PER_SECOND);
        lockstep_run_all(game);
        playlog_update(game->client);
        bool is_quiet = recorded == game->recorded_through && game->written_through == recorded &&
                        !game->is_committing;
        quiet = is_quiet ? quiet + 1 : 0;
    }
    for (uint32_t unseen = game->view.facts; unseen < world.model.facts.count; unseen++)
        require(world.model.facts.items[unseen].kind == FACT_FLUSH,
                "an idle game misses durable facts");
    require_stats_written(game, "in an idle game");
    require_all_heard(game);
}
