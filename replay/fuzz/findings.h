/* What the runs have shown besides a failure: misuse of the API, and the achievements reached. */
#ifndef REPLAY_FUZZ_FINDINGS_H
#define REPLAY_FUZZ_FINDINGS_H

#include "engine/session/session.h"

enum {
    MISUSES_MAX = 50
};

struct misuse {
    char call[64]; /* It is empty if no event names the call. */
    playlog_error error;
    uint32_t runs;
    uint32_t last_run;
};

/* Start from zero. */
struct findings {
    uint32_t run; /* the number of the present one */
    struct misuse misuses[MISUSES_MAX];
    uint32_t misuse_count;
    struct misuse refused; /* The game's next failure has this call's message. */
    struct catalog catalog;
    struct names awarded;
};

/* Takes note of one of the game's events. False means no memory. */
bool findings_add_event(struct findings *findings, const struct event *event);

/* Takes note of a failure of one of the game's calls, if it is the game's own fault. */
void findings_add_failure(struct findings *findings, playlog_result result, struct span message);

/* Takes note of a misuse that no call has failed for. */
void findings_add_misuse(struct findings *findings, const char *call, const char *message);

void findings_free(struct findings *findings);

#endif
