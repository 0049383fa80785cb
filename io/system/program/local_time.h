/* The process's time zone. */
#ifndef IO_SYSTEM_PROGRAM_LOCAL_TIME_H
#define IO_SYSTEM_PROGRAM_LOCAL_TIME_H

#include <playlog/values.h>

#include <stdbool.h>

/* A name that the system knows, for messages. */
extern const char example_zone_name[];

/* Comes first. NULL is the machine's zone. False if the system does not know the name. */
bool local_time_enter_zone(const char *name);

/* How far the local clocks are ahead of UTC at that moment. */
playlog_ticks local_time_offset(playlog_ticks utc);

#endif
