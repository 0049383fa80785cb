/*
 * Games and a server under a faulty network: simulate [FIRST_SEED [SEEDS [STEPS]]]. Each seed runs
 * three scenarios, and always runs them in the same way. docs/fuzzing.md lists what is checked.
 */
#include "fuzz/online/world.h"
#include "io/json/number.h"

#include <inttypes.h>
#include <stdio.h>

static bool is_wanted(const char *scenario)
{
    const char *only = environment_get("SIMULATE_ONLY");
    return !only || strcmp(only, scenario) == 0;
}

int main(int count, char **words)
{
    uint64_t numbers[] = {1, 20, 500};
    for (int i = 1; i < count; i++) {
        if ((size_t)i > COUNT_OF(numbers) || !number_to_uint(span_of(words[i]), &numbers[i - 1]))
            give_up("the arguments are [FIRST_SEED [SEEDS [STEPS]]]");
    }
    playlog_error error;
    if (system_start(&error) != PLAYLOG_OK) give_up(error.message);
    /* The user's keyring and settings must play no part. */
    if (!environment_set("CNA_GAMER_SERVICES_KEYRING", "0") ||
        !environment_set("CNA_GAMER_SERVICES_EVENTS", NULL) ||
        !environment_set("PLAYLOG_REQUEST_TIMEOUT_MS", NULL))
        give_up("out of memory");

    for (uint64_t i = 0; i < numbers[1]; i++) {
        if (is_wanted("progress")) simulate_progress(numbers[0] + i, numbers[2]);
        if (is_wanted("matches")) simulate_matches(numbers[0] + i, numbers[2]);
        if (is_wanted("sync")) simulate_sync(numbers[0] + i, numbers[2]);
    }

#define PRINT_COUNT(name) \
    printf("%-20s %" PRIu64 "%s\n", #name, counts.name, counts.name ? "" : " never");
    COUNTS(PRINT_COUNT)
    printf("traffic %016" PRIx64 ", %" PRIu64 " seeds passed\n", network_fingerprint(), numbers[1]);
    return 0;
}
