/* Tells when, by the server's clock, a fact was earned, from the clock that it was read from. */
#ifndef PROJECTIONS_CLOCKS_H
#define PROJECTIONS_CLOCKS_H

#include "events/commit.h"
#include "events/sync.h"

enum {
    SESSION_CLOCKS_MAX = 32,
    CLOCK_CHECKS_MAX = 8,
};

/*
 * A machine's clock from one boot or setting to the next. Time since the boot cannot be set, so two
 * sources of one boot differ by just their starts. All is zero for a clock that the game supplies.
 */
struct clock_source {
    uint64_t machine;
    uint64_t boot;
    playlog_ticks start; /* It is the time of the boot, by this clock. */
};

/* Returns whether the two give the same time. */
bool is_same_source(struct clock_source a, struct clock_source b);

/* The clocks that the latest online sessions read, the newest last. */
struct session_clocks {
    uint32_t count;
    struct session_clock {
        struct session_id session;
        struct clock_source source;
    } items[SESSION_CLOCKS_MAX];
};

void session_clocks_set(struct session_clocks *clocks, struct session_clock clock);

/* Returns a zero source for a session that has recorded none. */
struct clock_source session_clocks_get(const struct session_clocks *clocks,
                                       const struct session_id *session);

struct source_check {
    struct clock_source source;
    struct clock_check check;
};

/* The last check in each of the latest boots, the newest first. Unused items are zero. */
struct clock_checks {
    struct source_check items[CLOCK_CHECKS_MAX];
};

void clock_checks_add(struct clock_checks *checks, struct source_check added);

/* Returns the time of the newest check, with the offset that is likeliest for this source. */
struct clock_check clock_checks_last(const struct clock_checks *checks, struct clock_source source);

struct estimate {
    playlog_ticks time; /* It is 0 if no working clock can have given the fact's time. */
    bool is_exact;      /* The clocks were compared in the fact's own boot. */
};

/* Dates a fact that was recorded after the `earlier` checks, at the check `now`. */
struct estimate clock_checks_date(const struct clock_checks *earlier, struct source_check now,
                                  struct clock_source source, playlog_ticks machine_time);

#endif
