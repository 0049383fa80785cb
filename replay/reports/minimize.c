/* The command minimize. */
#include "io/system.h"
#include "io/system/program/interrupt.h"
#include "io/system/program/terminal.h"
#include "replay/commands.h"
#include "replay/inspect/event_line.h"
#include "replay/reports/minimizer.h"
#include "replay/reports/trial.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    DEFAULT_TIMEOUT_SECONDS = 30,
    LISTED_INPUTS_MAX = 100,
};

/* A terminal's line is rewritten in place. Elsewhere each report of progress stays. */
#define TERMINAL_PROGRESS_NS (100 * MILLISECOND_NS)
#define LOGGED_PROGRESS_NS (2 * SECOND_NS)

struct judge {
    const struct invocation *call;
    struct path errors;
    struct trial_outcome failure; /* of the bundle as it was given */
    struct minimized result;
    bool is_on_terminal;
    int64_t progress_due_ns;
};

static playlog_result run_command(const struct judge *judge, const char *bundle,
                                  struct trial_outcome *outcome, playlog_error *error)
{
    uint32_t timeout = judge->call->options.timeout;
    return run_trial(judge->call->arguments + 1, bundle, judge->errors.text,
                     timeout ? timeout : DEFAULT_TIMEOUT_SECONDS, outcome, error);
}

static void show_progress(struct judge *judge)
{
    const struct minimized *it = &judge->result;
    int64_t now_ns = clock_steady_ns();
    if (now_ns < judge->progress_due_ns) return;
    judge->progress_due_ns =
        now_ns + (judge->is_on_terminal ? TERMINAL_PROGRESS_NS : LOGGED_PROGRESS_NS);
    (void)fprintf(stderr,
                  "%sMinimizing: %" PRIu32 " of %" PRIu32 " inputs are left, at run %" PRIu32 "%s",
                  judge->is_on_terminal ? ERASE_LINE : "", it->kept, it->inputs, it->trials,
                  judge->is_on_terminal ? "" : "\n");
}

/* Only a failure of the original kind counts. A game that outlasts its recording has not hung. */
static playlog_result still_fails(void *context, const char *bundle, bool *fails,
                                  playlog_error *error)
{
    struct judge *judge = context;
    const struct trial_outcome *wanted = &judge->failure;
    struct trial_outcome outcome;
    show_progress(judge);
    TRY(run_command(judge, bundle, &outcome, error));
    *fails = outcome.end.exit_status == wanted->end.exit_status &&
             outcome.end.signal == wanted->end.signal &&
             outcome.end.has_timed_out == wanted->end.has_timed_out &&
             outcome.has_differed == wanted->has_differed &&
             (!outcome.end.has_timed_out || outcome.has_ended == wanted->has_ended);
    return PLAYLOG_OK;
}

static void show_result(const struct minimized *result, const char *path)
{
    begin_object(NULL);
    emit(text, "file", path);
    emit(uint, "inputs", result->inputs);
    emit(uint, "kept", result->kept);
    emit(uint, "trials", result->trials);
    emit(bool, "stopped", result->is_stopped);
    end_object();

    print_line(GOOD, "%" PRIu32 " of %" PRIu32 " inputs still make it fail; they are in %s",
               result->kept, result->inputs, path);
    if (result->is_stopped) print_line(NOTABLE, "It was stopped; minimize that file to go on");
    struct buffer fields = {0};
    for (uint32_t step = 0; result->kept <= LISTED_INPUTS_MAX && step < result->steps.all.count;
         step++) {
        if (!minimized_has_input(result, step)) continue;
        struct input input = input_at(&result->steps.inputs, result->steps.all.items[step].offset);
        print(PLAIN, "  ");
        print_event(&fields, &input.event, input.gamertag);
    }
    buffer_free(&fields);
}

static playlog_result minimize(struct judge *judge, struct log *bundle, const char *output,
                               playlog_error *error)
{
    const char *name = judge->call->arguments[0];
    struct path given;
    TRY(path_resolve(name, &given, error));
    TRY(WITH_PROGRESS("Replaying", run_command(judge, given.text, &judge->failure, error)));
    if (judge->failure.end.exit_status == 0 && judge->failure.end.signal == 0)
        return fail(error, PLAYLOG_INVALID_OPERATION,
                    "the command succeeds on %s, so there is no failure to keep", name);

    struct minimizing how = {still_fails, judge, .output = output};
    playlog_result result = minimize_bundle(bundle, how, &judge->result, error);
    if (judge->is_on_terminal) (void)fputs(ERASE_LINE, stderr);
    if (result != PLAYLOG_OK || judge->result.is_saved) return result;
    if (judge->result.is_stopped)
        return fail(error, PLAYLOG_INVALID_OPERATION, "stopped before there was any result");
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "the command fails otherwise, or not at all, once the session is decided afresh; "
                "its failure depends on chance or on positions");
}

static playlog_result minimize_into(struct judge *judge, struct log *bundle, playlog_error *error)
{
    const char *named = judge->call->options.output;
    struct path output;
    struct path scratch;
    TRY(path_format(&output, error, "%s%s", named ? named : judge->call->arguments[0],
                    named ? "" : ".min"));
    interrupt_catch();
    TRY(directory_create_scratch(&scratch, error));
    playlog_result result = path_format(&judge->errors, error, "%s/errors", scratch.text);
    if (result == PLAYLOG_OK) result = minimize(judge, bundle, output.text, error);
    directory_remove_tree(scratch.text);
    if (result == PLAYLOG_OK) show_result(&judge->result, output.text);
    return result;
}

playlog_result command_minimize(const struct invocation *call, playlog_error *error)
{
    struct store store;
    struct judge judge = {call,
                          .is_on_terminal = stream_is_terminal(terminal_stream(STANDARD_ERROR))};
    playlog_result result = store_open_bundle(call->arguments[0], &store, error);
    if (result == PLAYLOG_OK) result = minimize_into(&judge, store.history.log, error);
    minimized_free(&judge.result);
    store_close(&store);
    return result;
}
