/*
 * When commits were written. Stamps never fall, so one clock that was ahead leaves all later stamps
 * ahead. A merge therefore dates such commits by the clock readings that agree with each other.
 */
#ifndef ENGINE_HISTORY_DATES_H
#define ENGINE_HISTORY_DATES_H

#include "events/commit.h"
#include "events/util/names.h"

/* The earliest date that merges have given to each commit. A zeroed one is empty. */
struct commit_dates {
    struct names identities;
    ARRAY(playlog_ticks) dates; /* in the same order */
};

/* Takes in a commit's `commit_date` events, which stand alone in it. False means no memory. */
bool commit_dates_read(struct commit_dates *dates, const struct commit *commit);
void commit_dates_free(struct commit_dates *dates);

/* The members that order commits, from the weightiest down. */
struct commit_place {
    playlog_ticks date; /* It is the stamp, unless a merge has given an earlier date. */
    playlog_ticks stamp;
    struct session_id session;
    uint64_t sequence;
};

struct commit_place commit_place_of(const struct commit_dates *dates, const struct commit *commit);

/* Orders places, or structs that begin with one, for qsort. */
int compare_commit_places(const void *left, const void *right);

#endif
