/* Runs a game's steps again and again, with a resource failing at each of its uses in turn. */
#include "tests/faults/support/fault.h"
#include "tests/faults/support/steps.h"
#include "tests/faults/support/system_calls.h"

#include <inttypes.h>
#include <stdio.h>

#define USAGE "shortage disk|memory|mapping brief|everyday|growing STRIDE [FIRST_USE]"

struct trial {
    enum resource resource;
    const struct step *steps;
    uint32_t use;
    bool lasts;
};

static uint32_t open_descriptors(void)
{
    playlog_error error;
    struct listing descriptors;
    require_ok(directory_list("/proc/self/fd", &descriptors, &error));
    uint32_t count = descriptors.names.count;
    listing_free(&descriptors);
    return count;
}

static void require_named_error(const struct trial *trial, const struct player *player,
                                playlog_result result)
{
    const char *message = player->error.message;
    require(fault_has_struck(), "it failed with no cause: %s", message);
    require(player->error.result == result && message[0], "%s came with the message of %s: %s",
            playlog_result_name(result), playlog_result_name(player->error.result), message);
    /* The C library's own allocations fail as errors of the file that they were for. */
    bool fits = result == PLAYLOG_STORAGE ||
                (result == PLAYLOG_NO_MEMORY && trial->resource == RESOURCE_MEMORY);
    require(fits, "the error is %s: %s", playlog_result_name(result), message);
}

/* A failure is reported by one more flush, and all work after that. */
static void recover(struct player *player)
{
    fault_lift();
    if (!player->client) return;
    if (playlog_flush(player->client) != PLAYLOG_OK)
        require_call(player->client, playlog_flush(player->client));
}

/* Returns whether the game saw an error. */
static bool run_step(const struct trial *trial, const struct step *step, struct player *player)
{
    trying("%s, with use %" PRIu32 " failing %s", step->name, trial->use,
           trial->lasts ? "and all after it" : "alone");
    playlog_result result = step->run(player);
    if (result == PLAYLOG_OK) return false;

    require_named_error(trial, player, result);
    if (trial->resource != RESOURCE_MEMORY)
        require_old_data(player, trial->resource == RESOURCE_DISK && player->client);
    recover(player);
    require_old_data(player, true);
    require(step->run(player) == PLAYLOG_OK, "it fails once more: %s", player->error.message);
    return true;
}

struct totals {
    uint32_t trials;
    uint32_t with_errors;
    uint32_t with_notices_only;
};

/* Runs the steps with one fault. Returns false if they ended before the fault struck. */
static bool run_trial(const struct trial *trial, struct totals *totals)
{
    uint32_t descriptors = open_descriptors();
    struct player player = {0};
    bool saw_error = false;
    fault_arm(trial->resource, trial->use, trial->lasts);
    for (const struct step *step = trial->steps; step->run; step++)
        saw_error |= run_step(trial, step, &player);
    fault_lift();

    trying("the store after use %" PRIu32 " failed", trial->use);
    require_all_that_was_claimed(&player);
    require(open_descriptors() == descriptors, "a descriptor has leaked");
    directory_remove_tree("saves");
    if (!fault_has_struck()) return false;
    totals->trials++;
    totals->with_errors += saw_error;
    totals->with_notices_only += !saw_error && player.notices.problems > 0;
    return true;
}

int main(int count, char **arguments)
{
    static const char *const resources[] = {"disk", "memory", "mapping", NULL};
    static const char *const days[] = {"brief", "everyday", "growing", NULL};
    static const struct step *const lists[] = {brief_steps, everyday_steps, growing_steps};
    if (count != 4 && count != 5) program_usage(USAGE);
    struct trial trial = {
        .resource = (enum resource)word_argument(arguments[1], resources, USAGE),
        .steps = lists[word_argument(arguments[2], days, USAGE)],
        .use = count == 5 ? count_argument(arguments[4], USAGE) : 1,
    };
    uint32_t stride = count_argument(arguments[3], USAGE);

    feign_flushes();
    program_start();
    steps_prepare();
    struct totals totals = {0};
    for (bool has_struck = true; has_struck; trial.use += stride) {
        trial.lasts = false;
        has_struck = run_trial(&trial, &totals);
        trial.lasts = true;
        has_struck |= run_trial(&trial, &totals);
    }
    require(totals.with_errors > 0, "no fault had any effect");
    printf("%s, %s: %" PRIu32 " trials; %" PRIu32 " gave an error, %" PRIu32
           " only a notice, and the rest cost no data\n",
           arguments[1], arguments[2], totals.trials, totals.with_errors, totals.with_notices_only);
    return program_finish();
}
