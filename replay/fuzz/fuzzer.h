/* What the parts of the command fuzz share. */
#ifndef REPLAY_FUZZ_FUZZER_H
#define REPLAY_FUZZ_FUZZER_H

#include "io/log/log.h"
#include "replay/fuzz/failure.h"
#include "replay/fuzz/findings.h"
#include "replay/fuzz/recorded_input.h"
#include "replay/fuzz/scenario.h"
#include "replay/fuzz/world/server.h"

struct fuzzer {
    const char *const *command;
    const char *output;
    uint64_t seed;
    bool is_online;
    uint32_t timeout_seconds;
    playlog_error *error;

    struct path scratch;
    struct path folder; /* of a run, which is emptied before the next */
    struct path errors; /* It gets the game's standard error. */
    struct recorded_input input;
    struct provision provision;

    /* The runs of the search teach it these. Those that reduce a failure do not. */
    struct knowledge knowledge;
    uint32_t known_facts; /* before the latest run of the search */
    struct findings findings;
    uint64_t patience; /* After its scenario, a sound run needs fewer steps. It is 0 if unknown. */
    int64_t longest_silence_ns;

    uint32_t runs;
    uint64_t updates;
    uint32_t error_exits;
    uint32_t doubts; /* So many runs seemed to hang, but their replays did not. */
    int64_t search_ns;
};

/* One start of the game. Set the first five members. */
struct game_run {
    struct scenario scenario;
    bool teaches;
    int64_t deadline_ns; /* It is ended then, by the system's clock. */
    int64_t silence_ns_max;
    uint64_t lasts_until; /* If this is not 0, the recording is made to reach that update. */

    enum run_end {
        RUN_QUIT,        /* The process ended by itself. */
        RUN_READS_INPUT, /* The rest were ended by the tool. */
        RUN_IDLES,
        RUN_WAITS,
        RUN_HANGS,
        RUN_OUT_OF_TIME,
    } end;
    struct failure failure;
    bool has_session;
    struct session_id session;
    int64_t busy_ns; /* from its start until it was last heard from */
    uint64_t steps;
    uint64_t updates;
    uint64_t last_recorded; /* the update of its last event or data */
};

/* A failure that is to be reported. */
struct discovery {
    struct game_run run; /* with only the incidents that the failure needs */
    uint32_t run_number;
    bool is_replayed; /* The bundle fails again. */
    uint32_t inputs;  /* The minimizer found so many in the run, or 0 if it was not used, */
    uint32_t kept;    /* and has kept so many. */
};

/* environment.c: sets the variables that every run and replay of the game gets. */
playlog_result environment_prepare(const struct fuzzer *fuzzer);

/* run.c */

/* Runs the game once. An error is the tool's; the game's own is in `run->failure`. */
playlog_result run_game(struct fuzzer *fuzzer, struct game_run *run);

/* Writes the bundle of the latest run. */
playlog_result run_save_bundle(const struct fuzzer *fuzzer, const struct game_run *run,
                               const char *path);

/*
 * reduce.c: reduces the latest run, which has failed, and tries its replay. It writes the output,
 * unless the failure is a hang that does not replay. That is taken back: its kind becomes none.
 */
playlog_result reduce(struct fuzzer *fuzzer, struct discovery *discovery);

/* report.c */
void report_search(const struct fuzzer *fuzzer, const struct discovery *discovery);

#endif
