/* Steps in which something happens to a game: its disk, its clock, its files. */
#include "engine/client/client.h"
#include "events/util/calendar.h"
#include "fuzz/simulator/files.h"
#include "fuzz/simulator/steps/steps.h"
#include "fuzz/simulator/world/lockstep.h"

/* The model's calendar starts in 1970, so a long walk of the clock is turned back before that. */
#define EARLIEST_TIME (PLAYLOG_TICKS_UNIX_EPOCH + 24 * 365 * TICKS_PER_HOUR)

void step_run_threads(struct game *game)
{
    lockstep_pass_time(roll_below(&world.dice, NANOSECONDS_PER_SECOND / 4));
    lockstep_run_some(game, &world.dice);
}

void step_fail_commits(struct game *game)
{
    (void)game;
    world.commits_to_fail = one_in(&world.dice, 4) ? 1 + roll_below(&world.dice, 8) : 1;
}

void step_pass_time(struct game *game)
{
    (void)game;
    world.now += roll_below(&world.dice, 4 * PLAYLOG_TICKS_PER_SECOND);
}

void step_jump_clock(struct game *game)
{
    (void)game;
    struct dice *dice = &world.dice;
    if (one_in(dice, 8)) {
        /* To any hour from 1971 to 2100. */
        world.now = EARLIEST_TIME + roll_between(dice, 0, 24 * 365 * 130) * TICKS_PER_HOUR;
    } else if (one_in(dice, 2)) {
        int32_t hours_max = one_in(dice, 8) ? 24 * 400 : 30;
        world.now += roll_between(dice, -hours_max, hours_max) * TICKS_PER_HOUR;
    } else {
        /* To the first or the last tick of a season. */
        int32_t length = roll_between(dice, SEASON_DAILY, SEASON_MONTHLY);
        struct season season = season_around((enum board_season)length, world.now);
        world.now = one_in(dice, 2) ? season.start : season.end;
        if (one_in(dice, 2)) world.now--;
    }
    if (world.now < EARLIEST_TIME) world.now = EARLIEST_TIME;
    trace("    clock: %" PRId64, world.now);
}

void step_change_title(struct game *game)
{
    (void)game;
    change_title();
}

void step_copy_store(struct game *game)
{
    copy_store_file(game->client->reader.log);
}

/* The model stays as it is, since none of this may lose anything. */
void step_change_files(struct game *game)
{
    count(COUNT_CHANGED_FILES);
    enum file_change change = roll_below(&world.dice, FOLDER_DELETED);
    change_store_files(game->client->reader.log, change, &world.dice);
    note_changed_file();
}
