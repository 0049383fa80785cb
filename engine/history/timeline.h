/* A timeline tells which of the times in a log can be trusted, though clocks have jumped. */
#ifndef ENGINE_HISTORY_TIMELINE_H
#define ENGINE_HISTORY_TIMELINE_H

#include "engine/history/dates.h"
#include "io/log/log.h"

struct timed_commit {
    struct commit_place place;
    uint64_t last_position;
    playlog_ticks time; /* of its last event */
    uint32_t earlier;   /* the commit before it in the longest run of rising times, or NO_ITEM */
    bool is_merged;
    bool is_trusted; /* Its time is one of those that agree. */
};

struct timeline {
    ARRAY(struct timed_commit) commits;
};

/* Returns the time of a commit's last event. */
playlog_ticks commit_time(const struct commit *commit);

/*
 * Lists the commits as far as a position, in the order in which they count. It trusts the most
 * times that never fall, none of which is after `now`. Free `timeline.commits.items` in any case.
 */
playlog_result timeline_read(struct log *log, uint64_t through, playlog_ticks now,
                             struct timeline *timeline, playlog_error *error);

#endif
