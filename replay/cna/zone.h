/* The time zone of the wall clock that CNA read its times from. */
#ifndef REPLAY_CNA_ZONE_H
#define REPLAY_CNA_ZONE_H

#include "io/error.h"

#include <playlog/values.h>

/* Zero is the process's time zone. */
struct zone {
    bool is_fixed;
    playlog_ticks offset;
};

/* UTC, +02:00 or a name of the system's; NULL is the machine's. A name sets the process's time
 * zone. */
playlog_result choose_zone(const char *text, struct zone *zone, playlog_error *error);

playlog_ticks to_local(playlog_ticks utc, void *zone);
playlog_ticks to_utc(playlog_ticks local, void *zone);

#endif
