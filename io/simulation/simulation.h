/*
 * Under `playlog fuzz`, a process is part of a simulation. The clocks and the randomness of
 * io/system.h then come from here, nothing is flushed to the disk, the log writer has no threads,
 * and no credential or picture is read or kept.
 */
#ifndef IO_SIMULATION_SIMULATION_H
#define IO_SIMULATION_SIMULATION_H

#include <playlog/values.h>
#include <stdbool.h>

/* These begin and end the simulation, for the whole process. */
void simulation_start(uint64_t seed);
void simulation_stop(void);

bool simulation_is_on(void);

/* Sets what clock_steady_ns and clock_now return. */
void simulation_set_time(int64_t steady_ns, playlog_ticks now);

/* These are the system's own, whether or not a simulation is on. */
playlog_ticks system_clock_now(void);
int64_t system_steady_ns(void);
uint32_t system_random_number(void);

#endif
