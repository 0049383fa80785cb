/* Running a user's command on a bundle. */
#ifndef REPLAY_REPORTS_TRIAL_H
#define REPLAY_REPORTS_TRIAL_H

#include "io/file.h"
#include "io/system/program/child.h"

struct verdict {
    struct child_end end;
    bool has_differed; /* The game said that it no longer follows the bundle. */
};

/*
 * The command gets the bundle in PLAYLOG_REPLAY, and in place of each {} in its words, which end in
 * NULL. No shell is involved. Its standard error goes to the file `errors`.
 */
playlog_result run_trial(const char *const *command, const char *bundle, const char *errors,
                         uint32_t timeout_seconds, struct verdict *verdict, playlog_error *error);

#endif
