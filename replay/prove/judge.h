/* Replays a recording in the studio's build, and says what that shows of a claim. */
#ifndef REPLAY_PROVE_JUDGE_H
#define REPLAY_PROVE_JUDGE_H

#include "engine/replay/evidence.h"
#include "io/file.h"

struct build {
    const char *const *command; /* Its words end in NULL. */
    const char *store;          /* The command cannot see into this directory. */
    uint32_t timeout_seconds;
    uint32_t memory_mib;
};

struct judgement {
    enum proof_verdict verdict;
    bool has_timed_out;
    const char *reason;       /* It has no text of the recording's, as it is recorded for good. */
    playlog_error detail;     /* It may have. */
    struct evidence evidence; /* It borrows from `bytes`, which the caller frees. */
    struct buffer bytes;
};

/*
 * Judges the claim of the account with this gamertag. The recording is never parsed here.
 * It fails if the build cannot be confined or run, or does not get as far as the recording.
 */
playlog_result judge_claim(const struct build *build, const struct claim_event *claim,
                           struct span gamertag, struct span recording, struct judgement *judgement,
                           playlog_error *error);

#endif
