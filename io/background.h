/*
 * Work that would hold up a frame has a thread of its own, where there are threads. There are none
 * in a browser, in a simulation, or with PLAYLOG_THREADS=0. The game's thread then does that work.
 */
#ifndef IO_BACKGROUND_H
#define IO_BACKGROUND_H

#include <stdbool.h>

bool background_has_threads(void);

#endif
