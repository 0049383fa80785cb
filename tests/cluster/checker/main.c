/* Runs games and raw clients against a real cluster while faults strike it. See docs/fuzzing.md. */
#include "io/files/characters.h"
#include "tests/cluster/checker/clients.h"
#include "tests/cluster/checker/games.h"
#include "tests/cluster/checker/ledger.h"
#include "tests/cluster/checker/machines.h"
#include "tests/cluster/checker/monitor.h"
#include "tests/cluster/checker/programs.h"
#include "tests/cluster/checker/schedule.h"
#include "tests/service/support/certificate.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define DEFAULT_FAULTS "200"

enum {
    EXIT_VIOLATION = 1,
    EXIT_CANNOT_RUN = 2,
};

static uint32_t seed;
static struct path folder;

/* Other threads still run, so no exit handler may. */
static _Noreturn void end_process(int status)
{
    (void)fflush(stdout);
    _exit(status);
}

static void give_up(const char *cause)
{
    machines_close();
    printf("seed %" PRIu32 " fails: %s\nThe stores and the nodes' output are in %s\n", seed, cause,
           folder.text);
    end_process(EXIT_VIOLATION);
}

static bool enter_scratch_folder(playlog_error *error)
{
    return system_start(error) == PLAYLOG_OK &&
           directory_create_scratch(&folder, error) == PLAYLOG_OK && chdir(folder.text) == 0 &&
           environment_set("HOME", folder.text) && environment_set("XDG_DATA_HOME", folder.text) &&
           environment_set("CNA_GAMER_SERVICES_CREDENTIALS_DIR", folder.text) &&
           environment_set("CNA_GAMER_SERVICES_CACHE_DIR", folder.text) &&
           environment_set("CNA_GAMER_SERVICES_KEYRING", "0") &&
           environment_set("PLAYLOG_PASSWORD_COST", "minimum") &&
           certificate_write(CERTIFICATE, PRIVATE_KEY) &&
           directory_create("GamerServices", error) == PLAYLOG_OK &&
           file_replace("GamerServices/Leaderboards.json",
                        span_of("[{\"key\":\"" BOARD "\",\"keep\":\"sum\"}]"), UNSYNCED,
                        error) == PLAYLOG_OK;
}

/* The first node moves its store in. */
static void start_cluster(void)
{
    const char *store = machines[0].store;
    program_run(WORDS(ADMIN, store, "provision", TITLE, "."));
    for (int account = 0; account < ACCOUNT_COUNT; account++)
        program_run(WORDS(ADMIN, store, "user", account_name(account), account_name(account)));
    machines_open();
    monitor_start();
    for (int node = 0; node < NODE_COUNT; node++) {
        node_start(node);
        AWAIT((nodes_supervise(), machines[node].has_served), "node %d does not start", node);
    }
}

static struct short_text state_hash(int node)
{
    return program_ask(WORDS(TOOL, "state", "--json", "--store", machines[node].store),
                       "stateHash");
}

static bool states_agree(void)
{
    struct short_text first = state_hash(0);
    for (int node = 1; node < NODE_COUNT; node++) {
        if (strcmp(state_hash(node).text, first.text) != 0) return false;
    }
    return true;
}

static void expect_of_store(int node, const char *command, const char *verdict)
{
    const char *const *words = WORDS(TOOL, command, "--json", "--store", machines[node].store);
    if (strcmp(program_ask(words, verdict).text, "true") != 0)
        violation("\"playlog %s\" fails on the copy of node %d", command, node);
}

/* One follower starts afresh, so that the database's own log is among those that are compared. */
static void check_end(void)
{
    int fresh = (monitor_writer().node + 1) % NODE_COUNT;
    node_kill(fresh);
    directory_remove_tree(machines[fresh].store);
    node_start(fresh);
    await_service();

    ledger_settle();
    for (int node = 0; node < NODE_COUNT; node++)
        AWAIT(probe_read(node), "node %d serves no read", node);
    AWAIT(states_agree(), "the nodes end on different state hashes");
    for (int node = 0; node < NODE_COUNT; node++)
        node_stop(node);
    for (int node = 0; node < NODE_COUNT; node++) {
        node_await_exit(node);
        expect_of_store(node, "verify", "ok");
    }
    expect_of_store(fresh, "replay", "identical");
}

static bool parse_number(const char *text, uint32_t *number)
{
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return end != text && *end == '\0' && value <= UINT32_MAX;
}

static bool names_faults(const char *list)
{
    struct splitter names = splitter_of(span_of(list), ",");
    for (struct span name; split_next(&names, &name);) {
        if (!fault_named(name)) return false;
    }
    return true;
}

static void run_faults(const char *wanted, struct dice *dice)
{
    uint32_t count = 0;
    if (parse_number(wanted, &count)) {
        schedule_run_random(count, dice);
        return;
    }
    struct splitter names = splitter_of(span_of(wanted), ",");
    for (struct span name; split_next(&names, &name);)
        schedule_run_on_writer(fault_named(name));
}

static int print_usage(void)
{
    (void)fputs("usage: checker [FAULTS [SEED]]\n"
                "FAULTS is how many to draw (" DEFAULT_FAULTS "), or some of these, with commas:\n",
                stderr);
    for (size_t i = 0; i < FAULT_COUNT; i++)
        (void)fprintf(stderr, "  %s\n", faults[i].name);
    return EXIT_CANNOT_RUN;
}

int main(int count, char **arguments)
{
    const char *wanted = count > 1 ? arguments[1] : DEFAULT_FAULTS;
    if (count > 3 || !(parse_number(wanted, &(uint32_t){0}) || names_faults(wanted)) ||
        (count > 2 && !parse_number(arguments[2], &seed)))
        return print_usage();
    if (!database_is_installed()) return EXIT_CANNOT_RUN;
    playlog_error error = {0};
    if (!enter_scratch_folder(&error)) {
        (void)fprintf(stderr, "checker: cannot prepare a folder: %s\n", error.message);
        return EXIT_CANNOT_RUN;
    }
    if (count <= 2) seed = random_number();

    struct dice dice = {seed};
    run_begin(give_up);
    trace("seed %" PRIu32, seed);
    start_cluster();
    clients_start(&dice);
    games_start();
    AWAIT(games_have_played_since(0), "the match does not begin");
    run_faults(wanted, &dice);
    clients_stop();
    games_stop();
    check_end();
    machines_close();
    directory_remove_tree(folder.text);

    trace("seed %" PRIu32 " passes", seed);
    schedule_summarize();
    ledger_summarize();
    clients_summarize();
    games_summarize();
    end_process(EXIT_SUCCESS);
}
