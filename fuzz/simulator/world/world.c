#include "fuzz/simulator/world/world.h"

#include "fuzz/simulator/steps/steps.h"
#include "fuzz/simulator/world/lockstep.h"
#include "fuzz/simulator/world/wrap.h"
#include "io/system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

WRAP(random_bytes);

enum {
    STEP_SECONDS_MAX = 60,
    AUDIT_SECONDS_MAX = 600,
};

/* The last Wednesday of February 2028: the ends of a week and of a leap month are near. */
#define START_TIME (PLAYLOG_TICKS_UNIX_EPOCH + INT64_C(1834920000) * PLAYLOG_TICKS_PER_SECOND)

struct world world;
static FILE *trace_stream;

void simulated_random_bytes(void *out, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)out)[i] = (uint8_t)roll(&world.entropy);
}

void trace(const char *format, ...)
{
    if (!trace_stream) return;
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(trace_stream, format, arguments);
    va_end(arguments);
    (void)fputc('\n', trace_stream);
    (void)fflush(trace_stream);
}

void violation(const char *file, int line, const char *format, ...)
{
    struct report *report = world.report;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(report->message, sizeof report->message, format, arguments);
    va_end(arguments);
    const char *within_tree = strstr(file, "fuzz/");
    (void)snprintf(report->check, sizeof report->check, "%s:%d", within_tree ? within_tree : file,
                   line);
    trace("FAILED: %s", report->message);
    _Exit(EXIT_FAILURE); /* as a crash, which leaves the tapes for the bundle */
}

void blame_session(uint32_t session)
{
    world.report->session = session_id_hex(&world.sessions.items[session].id);
}

struct game *play(uint32_t game)
{
    world.game = &world.games[game];
    lockstep_play(world.game);
    return world.game;
}

void change_title(void)
{
    if (world.setup->given_title) return;
    struct title *title = title_invent(world.model.cast, world.title, &world.dice);
    must_append(&world.invented_titles, title);
    title_write(world.model.cast, title, world.setup->title_directory);
    world.title = title;
}

static void create_world(const struct setup *setup, struct report *report)
{
    world = (struct world){
        .setup = setup,
        .report = report,
        .dice = {setup->seed},
        .now = START_TIME,

        .title = setup->given_title,
    };
    world.entropy.state = roll(&world.dice);
    world.is_extreme = setup->seed % 2 == 0;
    world.game_count = 1 + roll_below(&world.dice, GAMES_MAX);
    model_init(&world.model, &setup->cast);
    world.stat_kinds = must_allocate(setup->cast.stats.all.count, sizeof *world.stat_kinds);
    for (uint32_t stat = 0; stat < setup->cast.stats.all.count; stat++) {
        uint32_t kind = roll_below(&world.dice, stat_kind_words.count);
        world.stat_kinds[stat] = (playlog_stat_kind)kind;
    }
    change_title();
}

static void free_world(void)
{
    for (uint32_t i = 0; i < world.invented_titles.count; i++)
        title_free(world.invented_titles.items[i]);
    free(world.invented_titles.items);
    free(world.sessions.items);
    free(world.stat_kinds);
    model_free(&world.model);
}

void world_run(const struct setup *setup, const struct plan *plan, struct report *report)
{
    if (setup->trace_file) trace_stream = fopen(setup->trace_file, "w");
    if (setup->trace_file && !trace_stream) give_up("cannot write the trace");
    create_world(setup, report);
    steps_choose_mix();
    uint64_t first_step_seed = roll(&world.dice);

    for (uint32_t i = 0; i < plan->steps.count; i++) {
        alarm(STEP_SECONDS_MAX);
        report->steps_begun++;
        world.dice.state = first_step_seed + plan->steps.items[i];
        take_step(plan->steps.items[i]);
    }

    alarm(AUDIT_SECONDS_MAX);
    report->steps_begun++;
    trace("the end");
    world.dice.state = first_step_seed;
    world.commits_to_fail = 0;
    world.nested_steps_left = 0;
    for (uint32_t i = 0; i < world.game_count; i++) {
        struct game *game = play(i);
        if (game->client) game_close(game);
        game_check(game);
    }
    audit_store();
    free_world();
}
