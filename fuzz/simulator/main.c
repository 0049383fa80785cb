/* The simulator's command line. See docs/fuzzing.md. */
#include "fuzz/simulator/failure.h"
#include "fuzz/simulator/summary.h"
#include "io/file.h"
#include "io/system.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    DEFAULT_SEEDS = 20,
    DEFAULT_STEPS = 2000,
    STEPS_MAX = 100000,
};

static const char usage[] =
    "usage: playlog-simulate [OPTION...]\n"
    "  --seed N      the first seed (default: 1; with --seconds, a random one)\n"
    "  --seeds N     how many seeds to run (default: 20; with --seed alone, 1)\n"
    "  --seconds N   start no seed after this long\n"
    "  --steps N     steps in each run (default: 2000)\n"
    "  --only LIST   take only these steps, such as 4,17,90\n"
    "  --title DIR   use DIR/GamerServices in place of invented titles\n"
    "  --output DIR  where a failure leaves its trace and bundle (default: simulator-failures)\n"
    "Exits with 0 if all seeds pass, 1 if one fails, and 2 if it cannot run.\n";

struct options {
    bool has_seed;
    uint64_t seed;
    uint64_t seeds;
    uint64_t seconds;
    uint64_t steps;
    const char *only;
    const char *title;
    const char *output;
};

/* With `rest`, the number may be followed by more. */
static uint64_t parse_number(const char *option, const char *text, uint64_t low, uint64_t high,
                             const char **rest)
{
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    bool is_number = text[0] >= '0' && text[0] <= '9' && errno == 0 && (rest || *end == '\0');
    if (!is_number || number < low || number > high) {
        playlog_error error;
        error_format(&error, PLAYLOG_INVALID_ARGUMENT,
                     "--%s needs a number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", option, low,
                     high, text);
        give_up(error.message);
    }
    if (rest) *rest = end;
    return number;
}

static void take_option(struct options *options, int letter)
{
    switch (letter) {
    case 's':
        options->has_seed = true;
        options->seed = parse_number("seed", optarg, 0, UINT64_MAX, NULL);
        break;
    case 'n':
        options->seeds = parse_number("seeds", optarg, 1, UINT64_MAX, NULL);
        break;
    case 'd':
        options->seconds = parse_number("seconds", optarg, 1, UINT32_MAX, NULL);
        break;
    case 'l':
        options->steps = parse_number("steps", optarg, 0, STEPS_MAX, NULL);
        break;
    case 'k':
        options->only = optarg;
        break;
    case 't':
        options->title = optarg;
        break;
    case 'o':
        options->output = optarg;
        break;
    default:
        (void)fputs(usage, letter == 'h' ? stdout : stderr);
        exit(letter == 'h' ? EXIT_SUCCESS : EXIT_CANNOT_RUN);
    }
}

static struct options parse_options(int count, char **arguments)
{
    static const struct option known[] = {
        {"seed", required_argument, NULL, 's'},
        {"seeds", required_argument, NULL, 'n'},
        {"seconds", required_argument, NULL, 'd'},
        {"steps", required_argument, NULL, 'l'},
        {"only", required_argument, NULL, 'k'},
        {"title", required_argument, NULL, 't'},
        {"output", required_argument, NULL, 'o'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct options options = {.seed = 1, .steps = DEFAULT_STEPS, .output = "simulator-failures"};
    for (int letter; (letter = getopt_long(count, arguments, "", known, NULL)) != -1;)
        take_option(&options, letter);
    if (optind < count) take_option(&options, '?');

    if (options.seconds > 0 && !options.has_seed) options.seed = random_number();
    if (options.seconds > 0 && options.seeds == 0) options.seeds = UINT64_MAX;
    if (options.seeds == 0) options.seeds = options.has_seed ? 1 : DEFAULT_SEEDS;
    return options;
}

static struct plan make_plan(const struct options *options)
{
    struct plan plan = {0};
    if (!options->only) {
        for (uint32_t step = 1; step <= options->steps; step++)
            must_append(&plan.steps, step);
        return plan;
    }
    uint64_t step = 0;
    for (const char *rest = options->only;; rest++) {
        step = parse_number("only", rest, step + 1, STEPS_MAX, &rest);
        must_append(&plan.steps, (uint32_t)step);
        if (*rest == '\0') return plan;
        if (*rest != ',') give_up("--only needs numbers with commas between them");
    }
}

static bool run_seeds(const struct options *options, struct setup setup, struct plan *plan,
                      const struct places *places)
{
    static struct summary summary;
    time_t deadline = time(NULL) + (time_t)options->seconds;
    printf("Simulating from seed %" PRIu64 "\n", options->seed);
    do {
        setup.seed = options->seed + summary.seeds;
        const struct report *report = run_apart(&setup, plan, places->scratch, false);
        if (has_failed(report)) {
            explain_failure(setup, plan, report, places);
            return false;
        }
        summary_add(&summary, report);
    } while (summary.seeds < options->seeds && (options->seconds == 0 || time(NULL) < deadline));
    summary_print(&summary, &setup);
    return true;
}

int main(int count, char **arguments)
{
    playlog_error error;
    if (system_start(&error) != PLAYLOG_OK) give_up(error.message);
    struct options options = parse_options(count, arguments);
    struct plan plan = make_plan(&options);

    struct path title;
    struct setup setup = {.title_directory = INVENTED_TITLE_DIRECTORY};
    if (options.title) {
        if (path_resolve(options.title, &title, &error) != PLAYLOG_OK) give_up(error.message);
        setup.title_directory = title.text;
        setup.given_title = title_load(title.text, &setup.cast);
    } else {
        cast_invent(&setup.cast);
    }

    struct path scratch;
    struct path run;
    if (directory_create_scratch(&scratch, &error) != PLAYLOG_OK ||
        path_format(&run, &error, "%s/run", scratch.text) != PLAYLOG_OK)
        give_up(error.message);
    struct places places = {arguments[0], run.text, options.output};
    bool has_passed = run_seeds(&options, setup, &plan, &places);

    directory_remove_tree(scratch.text);
    title_free(setup.given_title);
    cast_free(&setup.cast);
    free(plan.steps.items);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
