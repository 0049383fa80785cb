/* Sets and reads the process's time zone. */
#ifndef IO_SYSTEM_PROGRAM_LOCAL_TIME_H
#define IO_SYSTEM_PROGRAM_LOCAL_TIME_H

#include <playlog/values.h>

#include <stdbool.h>

/* Messages give this as an example of a name that the system knows. */
extern const char example_zone_name[];

/* Selects a zone, or with NULL the machine's. Call it first. Returns false if it is unknown. */
bool local_time_enter_zone(const char *name);

/* Returns how far the local clocks are ahead of UTC at that moment. */
playlog_ticks local_time_offset(playlog_ticks utc);

#endif
