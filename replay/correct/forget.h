/* What other commands need of forget. */
#ifndef REPLAY_CORRECT_FORGET_H
#define REPLAY_CORRECT_FORGET_H

#include "replay/cli/invocation.h"

/* For after a merge, which can bring a tombstone over. */
playlog_result finish_merged_erasures(const struct options *options, playlog_error *error);

void warn_of_waiting_erasure(void);

#endif
