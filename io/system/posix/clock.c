#include "io/simulation/simulation.h"
#include "io/system.h"

#include <time.h>

playlog_ticks system_clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ticks_of_unix_time(now.tv_sec) + now.tv_nsec / 100;
}

int64_t system_steady_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND_NS + now.tv_nsec;
}
