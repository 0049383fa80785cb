/* Turns a run that has failed into a small bundle that fails again. */
#include "io/log/files/bundle.h"
#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/system/program/interrupt.h"
#include "replay/fuzz/fuzzer.h"
#include "replay/reports/minimizer.h"
#include "replay/reports/trial.h"

#define STAGE_NS (10 * SECOND_NS) /* No stage begins another run after this long. */

enum {
    SILENCE_MARGIN = 4,
    BUNDLE_SIZE_MAX = 1 << 30,
};

struct reducer {
    struct fuzzer *fuzzer;
    struct game_run *best;
    struct path bundle;       /* of that run */
    uint32_t timeout_seconds; /* of silence */
    bool outlasts_recording;  /* The replay of that bundle reaches its end before it fails. */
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
    for (uint32_t first = 0; first < best->count;) {
        if (system_steady_ns() >= deadline_ns || interrupt_is_pending()) break;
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

/* A game that never quits outlasts any recording, so a hang must come before the end of that. */
static playlog_result replay(const struct reducer *reducer, const char *bundle, bool *fails,
                             bool *has_ended)
{
    const struct fuzzer *fuzzer = reducer->fuzzer;
    const struct failure *found = &reducer->best->failure;
    uint32_t seconds = reducer->timeout_seconds + (uint32_t)(reducer->best->busy_ns / SECOND_NS);
    struct trial_outcome outcome;
    struct failure replayed;
    TRY(run_trial(fuzzer->command, bundle, fuzzer->errors.text, seconds, &outcome, fuzzer->error));
    TRY(failure_judge(outcome.end, fuzzer->errors.text, &replayed, fuzzer->error));
    if (replayed.kind == FAILURE_HANG && (outcome.has_ended || found->kind == FAILURE_WAITING))
        replayed.kind = FAILURE_WAITING;
    *fails = failure_is_same(found, &replayed) && !outcome.has_differed && !interrupt_is_pending();
    *has_ended = outcome.has_ended;
    return PLAYLOG_OK;
}

/* Once a recording has ended every call fails, which a game may crash on for another reason. */
static playlog_result try_smaller(void *context, const char *bundle, bool *fails,
                                  playlog_error *error)
{
    (void)error;
    const struct reducer *reducer = context;
    bool has_ended = false;
    TRY(replay(reducer, bundle, fails, &has_ended));
    *fails = *fails && (!has_ended || reducer->outlasts_recording);
    return PLAYLOG_OK;
}

/* Leaves `discovery->inputs` at 0 unless it has written a bundle to `path`. */
static playlog_result minimize_inputs(struct reducer *reducer, const char *path,
                                      struct discovery *discovery)
{
    playlog_error *error = reducer->fuzzer->error;
    struct log *bundle = NULL;
    TRY(bundle_open(reducer->bundle.text, &bundle, error));
    struct minimizing how = {try_smaller, reducer, path, system_steady_ns() + STAGE_NS};
    struct minimized minimized;
    playlog_result result = minimize_bundle(bundle, how, &minimized, error);
    if (minimized.is_saved) {
        discovery->inputs = minimized.inputs;
        discovery->kept = minimized.kept;
    }
    minimized_free(&minimized);
    log_close(bundle);
    return result;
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

/* A game that waits for ever would do so on any part of its recording, so that stays whole. */
static playlog_result choose_bundle(struct reducer *reducer, struct discovery *discovery)
{
    const struct fuzzer *fuzzer = reducer->fuzzer;
    const struct failure *failure = &reducer->best->failure;
    struct path smaller;
    TRY(path_format(&smaller, fuzzer->error, "%s/minimized.playlog", fuzzer->scratch.text));
    TRY(replay(reducer, reducer->bundle.text, &discovery->is_replayed,
               &reducer->outlasts_recording));
    if (discovery->is_replayed && failure->kind != FAILURE_WAITING) {
        /* The run's own bundle will do, whatever keeps the minimizer from a smaller one. */
        (void)minimize_inputs(reducer, smaller.text, discovery);
    }
    if (discovery->inputs > 0 && !failure_is_hang(failure)) reducer->bundle = smaller;
    if (!failure_is_hang(failure)) return PLAYLOG_OK;

    reducer->timeout_seconds = fuzzer->timeout_seconds;
    bool has_ended = false;
    bool hangs = false;
    if (discovery->inputs > 0) TRY(replay(reducer, smaller.text, &hangs, &has_ended));
    if (hangs) {
        reducer->bundle = smaller;
        return PLAYLOG_OK;
    }
    discovery->inputs = 0;
    if (!discovery->is_replayed) return PLAYLOG_OK;
    return replay(reducer, reducer->bundle.text, &discovery->is_replayed, &has_ended);
}

playlog_result reduce(struct fuzzer *fuzzer, struct discovery *discovery)
{
    struct failure *failure = &discovery->run.failure;
    bool is_hang = failure_is_hang(failure);
    struct reducer reducer = {fuzzer, &discovery->run,
                              .timeout_seconds =
                                  is_hang ? short_timeout(fuzzer) : fuzzer->timeout_seconds};
    TRY(path_format(&reducer.bundle, fuzzer->error, "%s/run.playlog", fuzzer->scratch.text));
    TRY(run_save_bundle(fuzzer, reducer.best, reducer.bundle.text));
    TRY(reduce_scenario(&reducer));
    TRY(choose_bundle(&reducer, discovery));
    if (discovery->is_replayed || !is_hang || interrupt_is_pending())
        return write_output(fuzzer, reducer.bundle.text);
    failure->kind = FAILURE_NONE;
    return PLAYLOG_OK;
}
