/* `playlog fuzz` on the example game dig, with a recording of some thirty keys. */
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/sides/tool.h"
#include "tests/bench/subjects/subjects.h"

#define KEYS "ddsaasdsddaaassdasadadsdsssq"

static void record_keys(const struct work *work)
{
    (void)work;
    title_write_board("latest");
    struct game game = game_open();
    for (const char *typed = KEYS; *typed; typed++) {
        char key = *typed;
        playlog_update(game.client);
        MUST(playlog_replayable(game.client, "key", &key, sizeof key));
    }
    MUST(playlog_save_bundle(game.client, "keys.playlog", 0));
    MUST(playlog_close(game.client));
}

void measure_fuzz_run(struct trial *trial)
{
    scratch_enter_shared("keys", &trial->work, record_keys);
    char runs[16];
    (void)snprintf(runs, sizeof runs, "%u", (unsigned)trial->work.count);
    while (trial_wants_sample(trial)) {
        struct usage usage =
            RUN_TOOL("fuzz", "--runs", runs, "--seed", "1", "--from", "keys.playlog", "-o",
                     "bug.playlog", "--json", "--", DIG_PATH, "2");
        must_agree("the runs", output_count("runs"), trial->work.count);
        trial_record(trial, usage.elapsed_ns / trial->work.count, 0);
    }
}
