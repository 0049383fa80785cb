/* Running a user's command on a bundle. */
#ifndef REPLAY_REPORTS_TRIAL_H
#define REPLAY_REPORTS_TRIAL_H

#include "io/file.h"
#include "io/system/program/child.h"

struct trial_outcome {
    struct child_end end;
    bool has_differed; /* The game said that it no longer follows the bundle. */
    bool has_ended;    /* It said that it has come to the end of the recording. */
};

/*
 * Runs a command, whose words end in NULL, without a shell. It gets the bundle in PLAYLOG_REPLAY,
 * and in place of each {} in its words. Its standard error goes to the file `errors`.
 */
playlog_result run_trial(const char *const *command, const char *bundle, const char *errors,
                         uint32_t timeout_seconds, struct trial_outcome *outcome,
                         playlog_error *error);

/* Appends such a file. A game that hangs may write without end, so the middle of a long one is left
 * out. */
playlog_result read_errors(const char *errors, struct buffer *text, playlog_error *error);

#endif
