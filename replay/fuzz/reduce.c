/* Turns a run that has failed into a small bundle that fails again. */
#include "io/simulation/simulation.h"
#include "io/system.h"
#include "replay/fuzz/fuzzer.h"
#include "replay/reports/trial.h"

#define STAGE_NS (10 * SECOND_NS) /* No stage begins another run after this long. */

enum {
    SILENCE_MARGIN = 4,
    BUNDLE_SIZE_MAX = 1 << 30,
};

struct reducer {
    struct fuzzer *fuzzer;
    struct game_run *best;
    struct path bundle; /* of that run */
    uint32_t timeout_seconds;
};

/* Waiting the whole timeout at each try would be slow. The replay that confirms a hang gets it. */
static uint32_t short_timeout(const struct fuzzer *fuzzer)
{
    int64_t seconds = 1 + SILENCE_MARGIN * fuzzer->longest_silence_ns / SECOND_NS;
    return seconds < fuzzer->timeout_seconds ? (uint32_t)seconds : fuzzer->timeout_seconds;
}

/* Runs a variant of the best run, which it replaces if it fails in the same way. */
static playlog_result try_run(struct reducer *reducer, struct game_run run)
{
    run.teaches = false;
    run.deadline_ns = INT64_MAX;
    run.silence_ns_max = reducer->timeout_seconds * SECOND_NS;
    TRY(run_game(reducer->fuzzer, &run));
    if (!failure_is_same(&run.failure, &reducer->best->failure)) return PLAYLOG_OK;
    *reducer->best = run;
    return run_save_bundle(reducer->fuzzer, &run, reducer->bundle.text);
}

static void drop_what_never_happened(struct scenario *scenario)
{
    for (uint32_t i = scenario->count; i-- > 0;) {
        if (!scenario->incidents[i].has_happened) scenario_remove(scenario, i);
    }
}

/* Tries to do without each run of `size` incidents. */
static playlog_result sweep(struct reducer *reducer, uint32_t size, int64_t deadline_ns)
{
    struct scenario *best = &reducer->best->scenario;
    for (uint32_t first = 0; first < best->count && system_steady_ns() < deadline_ns;) {
        uint32_t count = best->count;
        struct game_run run = *reducer->best;
        for (uint32_t i = 0; i < size && first < run.scenario.count; i++)
            scenario_remove(&run.scenario, first);
        TRY(try_run(reducer, run));
        if (best->count == count) first += size;
    }
    return PLAYLOG_OK;
}

static playlog_result reduce_scenario(struct reducer *reducer)
{
    struct scenario *best = &reducer->best->scenario;
    int64_t deadline_ns = system_steady_ns() + STAGE_NS;
    drop_what_never_happened(best);
    for (uint32_t size = best->count; size > 0; size /= 2)
        TRY(sweep(reducer, size, deadline_ns));
    drop_what_never_happened(best);

    /* A recording ends with its last event, and a game may heed that before it gets to its fault.
     */
    struct game_run run = *reducer->best;
    if (run.last_recorded == run.updates || run.failure.kind == FAILURE_WAITING) return PLAYLOG_OK;
    run.lasts_until = run.updates;
    return try_run(reducer, run);
}

static playlog_result try_replay(void *context, const char *bundle, bool *fails,
                                 playlog_error *error)
{
    const struct reducer *reducer = context;
    const struct fuzzer *fuzzer = reducer->fuzzer;
    struct trial_outcome outcome;
    struct failure replayed;
    TRY(run_trial(fuzzer->command, bundle, fuzzer->errors.text, reducer->timeout_seconds, &outcome,
                  error));
    TRY(failure_judge(outcome.end, fuzzer->errors.text, &replayed, error));
    *fails = failure_is_replayed(&reducer->best->failure, &replayed);
    return PLAYLOG_OK;
}

static playlog_result write_output(const struct fuzzer *fuzzer, const char *bundle)
{
    struct buffer bytes = {0};
    playlog_result result = file_read(bundle, BUNDLE_SIZE_MAX, &bytes, fuzzer->error);
    if (result == PLAYLOG_OK)
        result = file_replace(fuzzer->output, buffer_span(&bytes), SYNCED, fuzzer->error);
    buffer_free(&bytes);
    return result;
}

playlog_result reduce(struct fuzzer *fuzzer, struct discovery *discovery)
{
    struct failure *failure = &discovery->run.failure;
    bool is_hang = failure->kind == FAILURE_HANG || failure->kind == FAILURE_WAITING;
    struct reducer reducer = {fuzzer, &discovery->run, .timeout_seconds = short_timeout(fuzzer)};
    if (!is_hang) reducer.timeout_seconds = fuzzer->timeout_seconds;
    TRY(path_format(&reducer.bundle, fuzzer->error, "%s/run.playlog", fuzzer->scratch.text));
    TRY(run_save_bundle(fuzzer, reducer.best, reducer.bundle.text));
    TRY(reduce_scenario(&reducer));

    reducer.timeout_seconds = fuzzer->timeout_seconds;
    TRY(try_replay(&reducer, reducer.bundle.text, &discovery->is_replayed, fuzzer->error));
    if (discovery->is_replayed || !is_hang) return write_output(fuzzer, reducer.bundle.text);
    failure->kind = FAILURE_NONE;
    return PLAYLOG_OK;
}
