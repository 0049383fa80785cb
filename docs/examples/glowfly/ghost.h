/* The leader's proven night, flown again from its recorded controls. */
#ifndef GLOWFLY_GHOST_H
#define GLOWFLY_GHOST_H

#include "night.h"

#include <playlog/playlog.h>

struct ghost {
    bool is_ready;
    bool is_racing;
    uint32_t seed;
    struct point path[NIGHT_TICKS + 1]; /* Its places, by tick. */
};

/* Makes the ghost ready, if this build's rules give the run that score. */
void ghost_load(struct ghost *ghost, const playlog_ghost *run, int64_t score);

#endif
