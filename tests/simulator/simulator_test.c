/* Runs each simulator as a program, on a fixed set of seeds. */
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

SANDBOXED_SUITE(simulator);

/* Runs a program and returns what it printed, which lasts until the next call. */
static const char *run(const char *program, const char *arguments, int expected_status)
{
    static char output[1 << 16];
    char command[PATH_SIZE];
    (void)snprintf(command, sizeof command, "'%s' %s 2>&1", program, arguments);
    FILE *stream = popen(command, "r"); /* NOLINT(cert-env33-c): it is made of constants */
    cr_assert(stream);
    output[fread(output, 1, sizeof output - 1, stream)] = '\0';
    int status = pclose(stream);
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == expected_status, "%s", output);
    return output;
}

static const char *simulate(const char *arguments, int expected_status)
{
    return run(SIMULATOR, arguments, expected_status);
}

Test(simulator, the_server_agrees_with_its_model_and_every_operation_succeeds)
{
    const char *output = run(SERVER_SIMULATOR, "--seed 1 --seeds 6", 0);
    assert_contains(output, " 6 seeds passed\n");
    cr_assert_null(strstr(output, "never"), "something never happened:\n%s", output);
}

#ifdef ONLINE_SIMULATOR
Test(simulator, games_lose_nothing_and_count_nothing_twice_on_a_faulty_network)
{
    char *all = strdup(run(ONLINE_SIMULATOR, "2 4 500", 0));
    assert_contains(all, " 4 seeds passed\n");
    /* Some events of syncing are too rare for four seeds, and its seeds cost little. */
    cr_assert_eq(setenv("SIMULATE_ONLY", "sync", 1), 0);
    const char *sync = run(ONLINE_SIMULATOR, "6 8 500", 0);
    assert_contains(sync, " 8 seeds passed\n");
    char *rest = NULL;
    for (char *line = strtok_r(all, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        cr_expect(!strstr(line, "never") || !strstr(sync, line), "%s", line);
    free(all);
}

Test(simulator, a_seed_of_the_network_always_gives_the_same_traffic)
{
    char *first = strdup(run(ONLINE_SIMULATOR, "4 1 100", 0));
    const char *traffic = strstr(first, "\ntraffic ");
    cr_assert(traffic);
    cr_assert_str_eq(run(ONLINE_SIMULATOR, "4 1 100", 0), first);
    cr_assert_null(strstr(run(ONLINE_SIMULATOR, "5 1 100", 0), traffic));
    free(first);
}
#endif

Test(simulator, a_seed_of_the_server_always_gives_the_same_log)
{
    char *first = strdup(run(SERVER_SIMULATOR, "--seed 3 --seeds 1", 0));
    const char *head = strstr(first, "\nhead ");
    cr_assert(head);
    cr_assert_str_eq(run(SERVER_SIMULATOR, "--seed 3 --seeds 1", 0), first);
    cr_assert_null(strstr(run(SERVER_SIMULATOR, "--seed 4 --seeds 1", 0), head));
    free(first);
}

Test(simulator, the_engine_agrees_with_the_model_and_every_kind_of_trouble_comes_up)
{
    const char *output = simulate("--seed 1 --seeds 30", 0);
    assert_contains(output, " 30 seeds passed\n");
    cr_assert_null(strstr(output, " 0 "), "something never happened:\n%s", output);
}

Test(simulator, one_seed_twice_gives_the_same_run_and_another_does_not)
{
    char *first = strdup(simulate("--seed 102", 0));
    const char *head = strstr(first, "\nhead ");
    cr_assert(head);
    cr_assert_str_eq(simulate("--seed 102", 0), first);
    cr_assert_null(strstr(simulate("--seed 104", 0), head));
    free(first);
}

Test(simulator, a_list_of_steps_repeats_those_steps_of_the_whole_run)
{
    char *whole = strdup(simulate("--seed 5 --steps 4", 0));
    cr_assert_str_eq(simulate("--seed 5 --only 1,2,3,4", 0), whole);
    assert_contains(simulate("--seed 5 --only 2,4", 0), " 2 steps\n");
    free(whole);
}

Test(simulator, a_developer_is_told_of_rules_that_ordinary_play_never_meets)
{
    write_text("game/GamerServices/Achievements.json",
               "[{\"key\":\"near\",\"score\":1,\"stat\":\"laps\",\"threshold\":100},"
               " {\"key\":\"far\",\"score\":1,\"stat\":\"laps\",\"threshold\":100000000000},"
               " {\"key\":\"free\",\"score\":1,\"stat\":\"laps\",\"threshold\":0}]");
    write_text("game/GamerServices/Leaderboards.json",
               "[{\"key\":\"Open\",\"minimum\":20000},{\"key\":\"Shut\",\"minimum\":200000000}]");
    const char *output = simulate("--title game --seed 1 --seeds 8", 0);
    assert_contains(output, "achievement \"far\" was never earned");
    assert_contains(output, "achievement \"free\" is earned by a report of 0");
    assert_contains(output, "board \"Shut\" refused all");
    cr_assert(!strstr(output, "\"near\"") && !strstr(output, "\"Open\""), "%s", output);
}

Test(simulator, what_it_cannot_run_is_refused_with_the_reason)
{
    assert_contains(simulate("--seed -1", 2), "--seed needs a number");
    assert_contains(simulate("--seeds 0", 2), "--seeds needs a number from 1");
    assert_contains(simulate("--only 3,2", 2), "--only needs a number from 4");
    assert_contains(simulate("17", 2), "usage:");
    assert_contains(simulate("--title missing", 2), "missing");
    assert_contains(simulate("--title .", 2), "has no GamerServices/Achievements.json");
    write_text("GamerServices/Achievements.json", "[{\"key\":\"a\"}]");
    assert_contains(simulate("--title .", 2), "score");
}
