/* The command fuzz: runs a game in one scenario after another, until it fails. */
#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/system/program/interrupt.h"
#include "replay/commands.h"
#include "replay/fuzz/fuzzer.h"

#include <stdlib.h>

enum {
    DEFAULT_SECONDS = 60,
    DEFAULT_TIMEOUT_SECONDS = 10,
    FIRST_STEPS = 1000,
    STEPS_GROWTH = 4,
    STEPS_MAX = 16000,      /* for a game that no recording shows to last longer */
    PATIENCE_STEPS = 10000, /* This outlasts every timeout of the library's and the server's. */
    CORPUS_MAX = 1024,
};

struct campaign {
    struct fuzzer fuzzer;
    struct scenario_maker maker;
    uint32_t next_calm_run; /* It is 0 once the game's length is known. */
    uint32_t runs_max;
    int64_t deadline_ns;
    struct discovery discovery;
};

/* Calm runs show how long the game lasts. They start short, as its frames may be slow. */
static struct scenario next_scenario(struct campaign *campaign)
{
    struct fuzzer *fuzzer = &campaign->fuzzer;
    struct scenario_maker *maker = &campaign->maker;
    if (fuzzer->is_online) maker->needs_met |= NEEDS_SERVER;
    if (fuzzer->runs != campaign->next_calm_run) return scenario_make(maker, &fuzzer->knowledge);
    uint64_t steps = fuzzer->input.steps + (uint64_t)FIRST_STEPS * fuzzer->runs;
    if (steps > INT32_MAX) steps = INT32_MAX;
    return (struct scenario){.seed = roll(&maker->dice), .steps = (uint32_t)steps};
}

static void learn_length(struct campaign *campaign, const struct game_run *calm)
{
    struct fuzzer *fuzzer = &campaign->fuzzer;
    bool has_quit = calm->end == RUN_QUIT;
    bool is_last = has_quit || fuzzer->input.steps > 0 || calm->scenario.steps >= STEPS_MAX;
    campaign->next_calm_run = is_last ? 0 : fuzzer->runs * STEPS_GROWTH;
    campaign->maker.steps = has_quit ? (uint32_t)calm->steps : calm->scenario.steps;
    if (has_quit || calm->end == RUN_READS_INPUT)
        fuzzer->patience = PATIENCE_STEPS + (has_quit ? STEPS_GROWTH * calm->steps : 0);
}

static playlog_result run_next(struct campaign *campaign)
{
    struct fuzzer *fuzzer = &campaign->fuzzer;
    struct game_run *run = &campaign->discovery.run;
    fuzzer->findings.run = campaign->discovery.run_number = ++fuzzer->runs;
    fuzzer->known_facts = fuzzer->knowledge.fact_offsets.count;
    bool is_calm = fuzzer->runs == campaign->next_calm_run;
    if (is_calm) fuzzer->patience = 0;
    *run = (struct game_run){next_scenario(campaign), true, campaign->deadline_ns,
                             .silence_ns_max = fuzzer->timeout_seconds * SECOND_NS};
    uint32_t features = names_count(&fuzzer->knowledge.features);
    TRY(run_game(fuzzer, run));
    fuzzer->updates += run->updates;
    if (is_calm) learn_length(campaign, run);

    struct scenario_maker *maker = &campaign->maker;
    bool is_new = names_count(&fuzzer->knowledge.features) > features;
    if (is_new && maker->corpus.count < CORPUS_MAX && array_reserve(&maker->corpus, 1))
        array_push(&maker->corpus, run->scenario);
    return PLAYLOG_OK;
}

static bool is_over(const struct campaign *campaign)
{
    uint32_t runs = campaign->fuzzer.runs;
    return campaign->discovery.run.failure.kind != FAILURE_NONE || interrupt_is_pending() ||
           (runs > 0 &&
            (runs == campaign->runs_max || system_steady_ns() >= campaign->deadline_ns));
}

static playlog_result run_until_over(struct campaign *campaign, int64_t began_ns)
{
    struct fuzzer *fuzzer = &campaign->fuzzer;
    while (!is_over(campaign)) {
        TRY(run_next(campaign));
        fuzzer->search_ns = system_steady_ns() - began_ns;
        progress_set(campaign->runs_max ? fuzzer->runs : (uint64_t)(fuzzer->search_ns / SECOND_NS));
    }
    return PLAYLOG_OK;
}

/* The search goes on after a hang that has been taken back. */
static playlog_result search_for_failure(struct campaign *campaign, uint32_t seconds)
{
    struct fuzzer *fuzzer = &campaign->fuzzer;
    const struct failure *failure = &campaign->discovery.run.failure;
    int64_t began_ns = system_steady_ns();
    campaign->deadline_ns = began_ns + seconds * SECOND_NS;
    while (!is_over(campaign)) {
        progress_start("Fuzzing", campaign->runs_max ? campaign->runs_max : seconds);
        TRY(progress_stop(run_until_over(campaign, began_ns)));
        if (failure->kind == FAILURE_NONE) break;
        TRY(WITH_PROGRESS("Minimizing", reduce(fuzzer, &campaign->discovery)));
        fuzzer->doubts += failure->kind == FAILURE_NONE;
    }
    return PLAYLOG_OK;
}

/* A failure may take long to find, so a place that cannot be written is refused first. */
static playlog_result check_output(const char *path, playlog_error *error)
{
    if (file_status(path).kind == FILE_DIRECTORY)
        return fail(error, PLAYLOG_STORAGE, "%s is a directory; name a file for the bundle", path);
    struct path trial;
    TRY(temporary_path(path, &trial, error));
    if (file_replace(trial.text, (struct span){0}, UNSYNCED, error) != PLAYLOG_OK)
        return fail(error, PLAYLOG_STORAGE, "cannot write %s; name a file in a writable directory",
                    path);
    file_remove(trial.text);
    return PLAYLOG_OK;
}

static playlog_result read_options(struct campaign *campaign, const struct options *options)
{
    struct fuzzer *fuzzer = &campaign->fuzzer;
    int64_t seed = random_number();
    if (options->seed)
        TRY(parse_integer("--seed", span_of(options->seed), 0, INT64_MAX, &seed, fuzzer->error));
    TRY(check_output(options->output, fuzzer->error));
    if (options->input) TRY(recorded_input_read(options->input, &fuzzer->input, fuzzer->error));
    bool has_input = fuzzer->input.tracks.count > 0;
    if (options->input && !has_input)
        report_warning(
            "the bundle has nothing from playlog_replayable, so there is no input to vary");

    fuzzer->output = options->output;
    fuzzer->seed = (uint64_t)seed;
    fuzzer->timeout_seconds = options->timeout ? options->timeout : DEFAULT_TIMEOUT_SECONDS;
    fuzzer->is_online = options->online || fuzzer->input.was_online ||
                        environment_get("CNA_GAMER_SERVICES_ENDPOINT");
    campaign->runs_max = options->runs;
    campaign->next_calm_run = 1;
    campaign->maker.dice.state = fuzzer->seed;
    campaign->maker.needs_met = NEEDS_NOTHING | (has_input ? NEEDS_INPUT : 0) |
                                (has_input && !options->recorded_values ? NEEDS_NEW_VALUES : 0);
    return PLAYLOG_OK;
}

static playlog_result search_in_scratch(struct campaign *campaign, const struct options *options)
{
    struct fuzzer *fuzzer = &campaign->fuzzer;
    playlog_error *error = fuzzer->error;
    TRY(path_format(&fuzzer->folder, error, "%s/run", fuzzer->scratch.text));
    TRY(path_format(&fuzzer->errors, error, "%s/errors", fuzzer->scratch.text));
    TRY(environment_prepare(fuzzer));
    uint32_t unlimited = options->runs ? UINT32_MAX : DEFAULT_SECONDS;
    TRY(search_for_failure(campaign, options->seconds ? options->seconds : unlimited));
    report_search(fuzzer, &campaign->discovery);
    if (campaign->discovery.run.failure.kind == FAILURE_NONE) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_OPERATION, "the game has failed; its session is in %s",
                fuzzer->output);
}

static playlog_result fuzz(struct campaign *campaign, const struct options *options)
{
    struct fuzzer *fuzzer = &campaign->fuzzer;
    TRY(system_start(fuzzer->error));
    TRY(read_options(campaign, options));
    TRY(directory_create_scratch(&fuzzer->scratch, fuzzer->error));
    interrupt_catch();
    playlog_result result = search_in_scratch(campaign, options);
    directory_remove_tree(fuzzer->scratch.text);
    return result;
}

playlog_result command_fuzz(const struct invocation *call, playlog_error *error)
{
    if (!call->options.output)
        return fail_usage(error, "name the file for a failure's bundle, with -o FILE");
    struct campaign *campaign = calloc(1, sizeof *campaign);
    if (!campaign) return fail_no_memory(error);
    struct fuzzer *fuzzer = &campaign->fuzzer;
    fuzzer->command = call->arguments;
    fuzzer->error = error;
    playlog_result result = fuzz(campaign, &call->options);
    /* A script must be able to tell a bug in the game from a search that could not be made. */
    const struct game_run *last = &campaign->discovery.run;
    bool has_found_bug = last->has_session && last->failure.kind != FAILURE_NONE;
    if (result != PLAYLOG_OK && !has_found_bug) result = error->result = PLAYLOG_INVALID_ARGUMENT;
    recorded_input_free(&fuzzer->input);
    provision_free(&fuzzer->provision);
    knowledge_free(&fuzzer->knowledge);
    findings_free(&fuzzer->findings);
    free(campaign->maker.corpus.items);
    free(campaign);
    return result;
}
