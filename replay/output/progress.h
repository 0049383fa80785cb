/*
 * The progress bar on standard error. It appears only on a terminal, and only once the work has
 * taken a while. A thread draws it, so it moves even during one long call into the library.
 */
#ifndef REPLAY_OUTPUT_PROGRESS_H
#define REPLAY_OUTPUT_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#define ERASE_LINE "\r\033[K"

/* With a `total` of 0, the bar shows only that the work goes on. There is one bar at a time. */
void progress_start(const char *label, uint64_t total);

/* Cheap enough for every event. */
void progress_set(uint64_t done);

/* Erases the bar, if there is one. */
void progress_stop(void);

bool progress_is_active(void);

#endif
