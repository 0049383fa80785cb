/* Measures playlog beside its peers. The rows are in table.c. */
#include "tests/bench/harness/process.h"
#include "tests/bench/harness/report.h"
#include "tests/bench/harness/scratch.h"

#include <errno.h>
#include <fnmatch.h>
#include <getopt.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    EXIT_USAGE = 2
};

static const char usage[] =
    "usage: bench [OPTION...]\n"
    "  --only NAME      just this row, or those that match a pattern such as 'open-*'\n"
    "  --list           name the rows, and measure nothing\n"
    "  --json           print one JSON array in place of the table\n"
    "  --seed N         of the generated work (default 1)\n"
    "  --scale X        shrink the sizes, with 0 < X <= 1; the goals are set for 1\n"
    "  --samples N      take the median of N, from 1 to 99 (default 5)\n"
    "  --directory DIR  put the stores there; use a real disk (default: the build directory)\n"
    "It exits with 1 if a row fails or its sides disagree, but not for a missed goal.\n";

struct settings {
    const char *only;
    bool lists;
    bool is_json;
    uint64_t seed;
    double scale;
    uint32_t samples;
    const char *directory;
};

static _Noreturn void refuse_usage(const char *problem, const char *argument)
{
    (void)fprintf(stderr, "bench: %s: %s\n%s", problem, argument, usage);
    exit(EXIT_USAGE);
}

static uint64_t parse_integer(const char *text, uint64_t least, uint64_t most)
{
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    bool is_plain = text[0] >= '0' && text[0] <= '9' && *end == '\0' && errno == 0;
    if (!is_plain || value < least || value > most)
        refuse_usage("not a whole number in range", text);
    return value;
}

static double parse_scale(const char *text)
{
    char *end = NULL;
    double scale = strtod(text, &end);
    if (*end != '\0' || !(scale > 0 && scale <= 1)) refuse_usage("not a scale", text);
    return scale;
}

static struct settings parse_arguments(int count, char **arguments)
{
    static const struct option options[] = {
        {"only", required_argument, NULL, 'o'},
        {"list", no_argument, NULL, 'l'},
        {"json", no_argument, NULL, 'j'},
        {"seed", required_argument, NULL, 's'},
        {"scale", required_argument, NULL, 'x'},
        {"samples", required_argument, NULL, 'n'},
        {"directory", required_argument, NULL, 'd'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct settings settings = {
        .only = "*", .seed = 1, .scale = 1, .samples = 5, .directory = BUILD_ROOT};
    for (int option; (option = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        switch (option) {
        case 'o':
            settings.only = optarg;
            break;
        case 'l':
            settings.lists = true;
            break;
        case 'j':
            settings.is_json = true;
            break;
        case 's':
            settings.seed = parse_integer(optarg, 0, UINT64_MAX);
            break;
        case 'x':
            settings.scale = parse_scale(optarg);
            break;
        case 'n':
            settings.samples = (uint32_t)parse_integer(optarg, 1, SAMPLES_MAX);
            break;
        case 'd':
            settings.directory = optarg;
            break;
        default:
            (void)fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
        }
    }
    if (optind < count) refuse_usage("unexpected argument", arguments[optind]);
    return settings;
}

/* The first chosen row from `index` on, or benchmark_count. */
static size_t next_chosen(const struct settings *settings, size_t index)
{
    while (index < benchmark_count && fnmatch(settings->only, benchmarks[index].name, 0) != 0)
        index++;
    return index;
}

static volatile sig_atomic_t is_interrupted;
static volatile sig_atomic_t measuring; /* the process of the current row, or 0 */

static void interrupt(int number)
{
    (void)number;
    is_interrupted = true;
    if (measuring > 0) kill(measuring, SIGKILL);
}

/* These end the current row, and leave this process to remove the scratch directory. */
static void catch_interruptions(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = interrupt}, NULL);
}

/* In a process of its own, so that no row inherits another's heap, threads or failure. */
static bool measure(const struct benchmark *benchmark, struct trial *shared_trial)
{
    pid_t child = process_fork();
    if (child == 0) {
        scratch_enter_empty();
        benchmark->measure(shared_trial);
        _Exit(EXIT_SUCCESS);
    }
    measuring = child;
    struct ending ending = process_wait(child);
    measuring = 0;
    if (!ending.succeeded && !is_interrupted)
        (void)fprintf(stderr, "bench: %s failed. %s\n", benchmark->name,
                      ending.signal ? strsignal(ending.signal) : "");
    return ending.succeeded;
}

static bool measure_all(const struct settings *settings)
{
    struct trial *trial =
        mmap(NULL, sizeof *trial, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (trial == MAP_FAILED) die("out of memory");

    bool all_ran = true;
    struct report report = {.is_json = settings->is_json};
    report_begin(&report);
    for (size_t i = next_chosen(settings, 0); i < benchmark_count && !is_interrupted;
         i = next_chosen(settings, i + 1)) {
        *trial = (struct trial){
            .work = work_scaled(benchmarks[i].work, settings->seed, settings->scale),
            .samples_wanted = settings->samples,
        };
        if (measure(&benchmarks[i], trial))
            report_add(&report, &benchmarks[i], trial);
        else
            all_ran = false;
    }
    report_end(&report);
    munmap(trial, sizeof *trial);
    return all_ran && !is_interrupted;
}

int main(int count, char **arguments)
{
    struct settings settings = parse_arguments(count, arguments);
    size_t first = next_chosen(&settings, 0);
    if (first == benchmark_count) refuse_usage("no row has this name", settings.only);
    if (settings.lists) {
        for (size_t i = first; i < benchmark_count; i = next_chosen(&settings, i + 1))
            puts(benchmarks[i].name);
        return EXIT_SUCCESS;
    }

    MUST(system_start(&failure));
    catch_interruptions();
    scratch_create(settings.directory);
    bool succeeded = measure_all(&settings);
    scratch_remove();
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
