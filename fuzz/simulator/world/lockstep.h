/*
 * The library's threads are real, but only one runs at a time. Each stands still until it is given
 * a turn, and hands back when it next waits or pauses. A wait ends only with a signal or with its
 * timeout on a simulated clock, so a lost wake-up shows as a game that never saves.
 */
#ifndef FUZZ_SIMULATOR_WORLD_LOCKSTEP_H
#define FUZZ_SIMULATOR_WORLD_LOCKSTEP_H

#include "events/util/dice.h"

#define NANOSECONDS_PER_SECOND INT64_C(1000000000)

/* The game that the main thread now plays. Threads that it starts are that game's. */
void lockstep_play(const void *owner);

/* Moves the clock that timeouts and the library's clock_steady_ns go by. */
void lockstep_pass_time(int64_t nanoseconds);

/* For the main thread: a turn for each of the owner's threads that can run, or for about half. */
void lockstep_run_all(const void *owner);
void lockstep_run_some(const void *owner, struct dice *dice);

bool lockstep_is_main_thread(void);

/* For any other thread: hands back, and goes on at its next turn. */
void lockstep_pause(void);

#endif
