/* Compares the wall clock with the steady one, which tells a jump from time that has passed. */
#ifndef SERVICE_QUEUE_CLOCK_WATCH_H
#define SERVICE_QUEUE_CLOCK_WATCH_H

#include "io/system.h"
#include "service/executor/executor.h"

/* Start from zero. */
struct clock_watch {
    struct clock_reading last; /* The last transaction had these times. */
    struct clock_reading start;
    uint64_t start_position; /* The run began here. It is 0 once the clock has jumped. */
    playlog_ticks downtime;  /* By the clock, the start came this long after the last request. */
};

/* Call it first in each transaction. Returns whether the clock has jumped, and records that. */
bool clock_watch_check(struct clock_watch *watch, struct executor *executor, bool may_write);

#endif
