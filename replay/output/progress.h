/*
 * The progress bar on standard error. It appears only on a terminal, and only once the work has
 * taken a while. A thread draws it, so it moves even during one long call into the library.
 */
#ifndef REPLAY_OUTPUT_PROGRESS_H
#define REPLAY_OUTPUT_PROGRESS_H

#include "io/error.h"

#include <stdbool.h>
#include <stdint.h>

#define ERASE_LINE "\r\033[K"

/* Starts the bar, of which there is one at a time. With a `total` of 0 it only shows activity. */
void progress_start(const char *label, uint64_t total);

/* Moves the bar. This is cheap enough to call for every event. */
void progress_set(uint64_t done);

/* Erases the bar, if there is one. It passes on `result`, the result of the work. */
playlog_result progress_stop(playlog_result result);

/* Shows a bar with no total during one call, and yields that call's result. */
#define WITH_PROGRESS(label, call) (progress_start((label), 0), progress_stop(call))

bool progress_is_active(void);

#endif
