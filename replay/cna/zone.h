/* The time zone of the wall clock that CNA read its times from. */
#ifndef REPLAY_CNA_ZONE_H
#define REPLAY_CNA_ZONE_H

#include "replay/cli/values.h"

/* A zeroed struct stands for the process's time zone. */
struct zone {
    bool is_fixed;
    playlog_ticks offset;
};

/*
 * Parses UTC, an offset such as +02:00, or the system's name for a zone; NULL means the machine's
 * zone. A name also sets the process's time zone.
 */
playlog_result choose_zone(const char *text, struct zone *zone, playlog_error *error);

/* These convert a time between UTC and a struct zone. */
playlog_ticks to_local(playlog_ticks utc, void *zone);
playlog_ticks to_utc(playlog_ticks local, void *zone);

#endif
