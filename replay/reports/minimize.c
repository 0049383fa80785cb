/* The command minimize: delta debugging over a bundle's steps. */

#include "engine/replay/steps.h"
#include "io/system/program/interrupt.h"
#include "replay/commands.h"
#include "replay/inspect/event_line.h"
#include "replay/reports/trial.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    DEFAULT_TIMEOUT_SECONDS = 30
};

struct minimizer {
    const struct invocation *call;
    playlog_error *error;
    struct steps steps;
    struct path scratch;
    struct trial_outcome failure; /* of the bundle as it was given */
    uint32_t trials;
    bool *keep;
    bool *candidate;
    ARRAY(uint32_t) units; /* where each run of steps that may go as one starts; then their end */
};

static playlog_result try_bundle(struct minimizer *minimizer, const char *bundle,
                                 struct trial_outcome *outcome)
{
    struct path errors;
    TRY(path_format(&errors, minimizer->error, "%s/errors", minimizer->scratch.text));
    uint32_t timeout = minimizer->call->options.timeout;
    if (interrupt_is_pending())
        return fail(minimizer->error, PLAYLOG_INVALID_OPERATION, "interrupted");
    minimizer->trials++;
    return run_trial(minimizer->call->arguments + 1, bundle, errors.text,
                     timeout ? timeout : DEFAULT_TIMEOUT_SECONDS, outcome, minimizer->error);
}

/* Runs the command on the kept steps. Only a failure of the original kind counts. */
static playlog_result still_fails(struct minimizer *minimizer, const bool *keep, bool *fails)
{
    struct path path;
    struct trial_outcome outcome;
    TRY(path_format(&path, minimizer->error, "%s/candidate.playlog", minimizer->scratch.text));
    TRY(steps_write(&minimizer->steps, keep, path.text, minimizer->error));
    TRY(try_bundle(minimizer, path.text, &outcome));
    const struct trial_outcome *wanted = &minimizer->failure;
    *fails = outcome.end.exit_status == wanted->end.exit_status &&
             outcome.end.signal == wanted->end.signal &&
             outcome.end.has_timed_out == wanted->end.has_timed_out &&
             outcome.has_differed == wanted->has_differed;
    return PLAYLOG_OK;
}

static bool is_input(const struct minimizer *minimizer, uint32_t step)
{
    return minimizer->keep[step] && minimizer->steps.all.items[step].kind != STEP_FIXED;
}

static uint32_t count_inputs(const struct minimizer *minimizer)
{
    uint32_t count = 0;
    for (uint32_t step = 0; step < minimizer->steps.all.count; step++)
        count += is_input(minimizer, step);
    return count;
}

static void list_units(struct minimizer *minimizer, bool by_update)
{
    const struct step *steps = minimizer->steps.all.items;
    minimizer->units.count = 0;
    for (uint32_t step = 0; step < minimizer->steps.all.count; step++) {
        uint32_t count = minimizer->units.count;
        bool joins_last = by_update && count > 0 &&
                          steps[minimizer->units.items[count - 1]].update == steps[step].update;
        if (is_input(minimizer, step) && !joins_last) array_push(&minimizer->units, step);
    }
    array_push(&minimizer->units, minimizer->steps.all.count);
}

/* Tries to do without each run of `size` units in turn. */
static playlog_result sweep(struct minimizer *minimizer, uint32_t size, bool overlaps)
{
    uint32_t units = minimizer->units.count - 1;
    size_t bytes = minimizer->steps.all.count * sizeof(bool);
    for (uint32_t first = 0; first < units;) {
        uint32_t end = units - first > size ? first + size : units;
        memcpy(minimizer->candidate, minimizer->keep, bytes);
        for (uint32_t step = minimizer->units.items[first]; step < minimizer->units.items[end];
             step++)
            minimizer->candidate[step] = false;
        bool fails = false;
        TRY(still_fails(minimizer, minimizer->candidate, &fails));
        if (fails) memcpy(minimizer->keep, minimizer->candidate, bytes);
        first = fails || !overlaps ? end : first + 1;
    }
    return PLAYLOG_OK;
}

static playlog_result shrink(struct minimizer *minimizer, bool by_update)
{
    /* Short runs are tried at every offset, as steps that cancel out can only go together. */
    enum {
        SHORT_RUN = 4
    };
    list_units(minimizer, by_update);
    for (uint32_t size = minimizer->units.count - 1; size > 0;
         size = size > SHORT_RUN ? (size + 1) / 2 : size - 1) {
        TRY(sweep(minimizer, size, size <= SHORT_RUN));
        list_units(minimizer, by_update);
    }
    return PLAYLOG_OK;
}

static playlog_result minimize(struct minimizer *minimizer)
{
    const struct invocation *call = minimizer->call;
    playlog_error *error = minimizer->error;
    uint32_t count = minimizer->steps.all.count;
    minimizer->keep = calloc(count + 1, sizeof(bool));
    minimizer->candidate = calloc(count + 1, sizeof(bool));
    if (!minimizer->keep || !minimizer->candidate || !array_reserve(&minimizer->units, count + 1))
        return fail_no_memory(error);
    memset(minimizer->keep, true, count);

    struct path given;
    TRY(path_resolve(call->arguments[0], &given, error));
    TRY(try_bundle(minimizer, given.text, &minimizer->failure));
    if (minimizer->failure.end.exit_status == 0 && minimizer->failure.end.signal == 0)
        return fail(error, PLAYLOG_INVALID_OPERATION,
                    "the command succeeds on %s, so there is no failure to keep",
                    call->arguments[0]);
    bool fails = false;
    TRY(still_fails(minimizer, minimizer->keep, &fails));
    if (!fails)
        return fail(
            error, PLAYLOG_INVALID_OPERATION,
            "the command fails otherwise, or not at all, once the session is decided afresh; "
            "its failure depends on chance, on positions or on a failed write");

    /*
     * Whole updates go first, as a game's calls can only be removed with the data that led to them.
     */
    for (uint32_t before = UINT32_MAX; count_inputs(minimizer) < before;) {
        before = count_inputs(minimizer);
        TRY(shrink(minimizer, true));
        TRY(shrink(minimizer, false));
    }
    return PLAYLOG_OK;
}

static void show_result(const struct minimizer *minimizer, const char *path)
{
    uint32_t given = 0;
    for (uint32_t step = 0; step < minimizer->steps.all.count; step++)
        given += minimizer->steps.all.items[step].kind != STEP_FIXED;
    uint32_t kept = count_inputs(minimizer);
    begin_object(NULL);
    emit(text, "file", path);
    emit(uint, "inputs", given);
    emit(uint, "kept", kept);
    emit(uint, "trials", minimizer->trials);
    end_object();

    print_line(GOOD, "%" PRIu32 " of %" PRIu32 " inputs still make it fail; they are in %s", kept,
               given, path);
    struct buffer fields = {0};
    for (uint32_t step = 0; step < minimizer->steps.all.count; step++) {
        if (!is_input(minimizer, step)) continue;
        struct input input =
            input_at(&minimizer->steps.inputs, minimizer->steps.all.items[step].offset);
        print(PLAIN, "  ");
        print_event(&fields, &input.event, input.gamertag);
    }
    buffer_free(&fields);
}

static playlog_result minimize_into(struct minimizer *minimizer, struct log *bundle)
{
    const struct invocation *call = minimizer->call;
    playlog_error *error = minimizer->error;
    struct path output;
    const char *named = call->options.output;
    TRY(path_format(&output, error, "%s%s", named ? named : call->arguments[0],
                    named ? "" : ".min"));
    TRY(steps_read(bundle, &minimizer->steps, error));
    interrupt_catch();
    TRY(directory_create_scratch(&minimizer->scratch, error));
    playlog_result result = WITH_PROGRESS("Minimizing", minimize(minimizer));
    directory_remove_tree(minimizer->scratch.text);
    TRY(result);
    TRY(steps_write(&minimizer->steps, minimizer->keep, output.text, error));
    show_result(minimizer, output.text);
    return PLAYLOG_OK;
}

playlog_result command_minimize(const struct invocation *call, playlog_error *error)
{
    struct store store;
    struct minimizer minimizer = {.call = call, .error = error};
    playlog_result result = store_open_bundle(call->arguments[0], &store, error);
    if (result == PLAYLOG_OK) result = minimize_into(&minimizer, store.history.log);
    steps_free(&minimizer.steps);
    free(minimizer.keep);
    free(minimizer.candidate);
    free(minimizer.units.items);
    store_close(&store);
    return result;
}
