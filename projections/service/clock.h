/*
 * What a server's log says about its clock, which may jump by years and come back. The running time
 * leaves jumps out and never goes back, so rows are dropped by it. A jump that a later one undoes
 * was an error, and what came between the two is dated anew.
 */
#ifndef PROJECTIONS_SERVICE_CLOCK_H
#define PROJECTIONS_SERVICE_CLOCK_H

#include "events/event.h"
#include "events/util/calendar.h"

/* A step of the clock that the server has measured, or that goes back, or that is very long. */
struct clock_jump {
    uint64_t position; /* The request here was the first after it. */
    playlog_ticks running;
    playlog_ticks wall; /* The clock showed this after it. */
    playlog_ticks step;
    playlog_ticks shift; /* Adding it corrects the times from here to the next jump. */
    bool is_measured;    /* The steady clock showed that no time passed in it. */
    bool is_undone;      /* It was an error, or ended one. */
};

/* These are the arguments of `server.jump`, in their order. */
struct measured_jump {
    playlog_ticks step;
    /* If these are set, it ends an error that the clock had when the server started. */
    uint64_t start_position;
    playlog_ticks start_time;
};

#define CLOCK_JUMP_MIN TICKS_PER_MINUTE
#define DOWNTIME_MAX (30 * TICKS_PER_DAY) /* A server is hardly ever down for longer. */

/* It is zero until the first request of format 2, as release one went by the wall clock alone. */
struct server_clock {
    playlog_ticks wall; /* The last request had this time. */
    playlog_ticks running;
    ARRAY(struct clock_jump) jumps;
};

/* Returns whether a step of the wall clock, by so many ticks, is no time that has passed. */
bool server_clock_disbelieves(playlog_ticks step);

/* Returns the running time for a request that comes next, at this time of the wall clock. */
playlog_ticks server_clock_running(const struct server_clock *clock, playlog_ticks wall);

/* Returns whether the server should record the time, so that a jump can be told from silence. */
bool server_clock_is_outdated(const struct server_clock *clock, playlog_ticks wall);

/* Takes the time of the request at a position. Returns false if memory ran out. */
bool server_clock_advance(struct server_clock *clock, playlog_ticks wall, uint64_t position);

/* Does the same for a request that follows this jump. */
bool server_clock_measure(struct server_clock *clock, struct measured_jump measured,
                          playlog_ticks wall, uint64_t position);

/* Returns the first of the jumps that the request at this position undoes, or NULL. */
struct clock_jump *server_clock_find_error(struct server_clock *clock, uint64_t position);

/* The first gives what that error adds to the shift at a position, and the second adds it. */
playlog_ticks server_clock_correction(const struct server_clock *clock,
                                      const struct clock_jump *error, uint64_t position);
void server_clock_correct(struct server_clock *clock, struct clock_jump *error);

/* Returns the last jump before the event at a position, or zeros. */
struct clock_jump server_clock_jump_at(const struct server_clock *clock, uint64_t position);

/* Adds up the jumps after a position, except those that may be time in which the server was down.
 */
playlog_ticks server_clock_jumped_since(const struct server_clock *clock, uint64_t position);

/* Corrects when a fact that came after this jump was earned, which was no later than `latest`. */
playlog_ticks shift_earned(playlog_ticks earned, struct clock_jump jump, playlog_ticks latest);

/* These write the clock for an image, and read it. Reading returns false if memory ran out. */
void server_clock_put(struct buffer *out, const struct server_clock *clock);
bool server_clock_get(struct reader *in, struct server_clock *clock);

#endif
