/* What a run leaves for the process that started it, even if it crashes. */
#ifndef FUZZ_SIMULATOR_REPORT_H
#define FUZZ_SIMULATOR_REPORT_H

#include "io/digest.h"

/* clang-format off */
#define COUNTS(COUNT)                                    \
    COUNT(STEPS, "steps")                                \
    COUNT(NESTED_STEPS, "steps inside callbacks")        \
    COUNT(SESSIONS, "sessions replayed")                 \
    COUNT(CRASHES, "crashes")                            \
    COUNT(TITLES, "changes of board rules")              \
    COUNT(CHANGE_OVERS, "change-overs after a refold")   \
    COUNT(OUTDATED_READS, "reads of an outdated board")  \
    COUNT(COMMITS, "commits")                            \
    COUNT(SLOW_COMMITS, "slow commits")                  \
    COUNT(FAILED_COMMITS, "failed commits")              \
    COUNT(CHANGED_FILES, "files swapped or deleted")     \
    COUNT(COMPLETIONS, "completions checked")            \
    COUNT(OVERFLOWS, "overflows refused")                \
    COUNT(NOTICES, "notices checked")                    \
    COUNT(UNLOCKS, "awards by a stat's rule")            \
    COUNT(READS, "reads checked")                        \
    COUNT(TIES, "tied rows read")                        \
    COUNT(SNAPSHOTS, "snapshots compared with a full fold")

#define COUNT_NAME(name, text) COUNT_##name,
enum count {
    COUNTS(COUNT_NAME)
    COUNT_KINDS
};
/* clang-format on */

/* The limits of a title's files, and one name more that they do not declare. */
enum {
    CAST_KEYS_MAX = 1024 + 1,
    CAST_BOARDS_MAX = 4096 + 1,
};

/* How a title's own rules met ordinary play. */
struct usage {
    struct {
        uint64_t reports; /* for its stat */
        uint64_t earned;
    } keys[CAST_KEYS_MAX];
    struct {
        uint64_t ratings;
        uint64_t refused;
    } boards[CAST_BOARDS_MAX];
};

struct report {
    uint64_t counts[COUNT_KINDS];
    struct usage usage;
    struct digest head;

    uint32_t steps_begun;
    struct hex session; /* the one at work; empty before the first */
    char check[128];    /* which one failed, or how the process died; empty if all is well */
    char message[2048];
};

#endif
