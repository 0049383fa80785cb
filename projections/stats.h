/* Each gamer's named numbers. */
#ifndef PROJECTIONS_STATS_H
#define PROJECTIONS_STATS_H

#include "events/event.h"
#include "events/util/keyed_index.h"

/* A tally is a stat's value, or reports yet to be applied to one. A zeroed one has no report. */
struct tally {
    bool is_set;
    playlog_stat_kind kind; /* of the latest report */
    int64_t value;
};

static inline struct tally tally_of(const struct stat_event *report)
{
    return (struct tally){true, (playlog_stat_kind)report->kind, report->value};
}

/* Applies a report. Returns false, and leaves `tally` as it is, if a sum would overflow. */
bool tally_apply(struct tally *tally, struct tally report);

/* Returns whether a tally has reached a threshold. A minimum reaches it from above. */
bool tally_meets(struct tally tally, int64_t threshold);

/* Stats are numbered in order of first report. The keyed index has each one's gamer and name. */
struct stats {
    struct keyed_index keyed_index;
    ARRAY(struct tally) all;
    ARRAY(uint32_t) earlier; /* For each stat it has the same gamer's one before, or NO_ITEM. */
    ARRAY(uint32_t) latest;  /* It is indexed by gamer, up to the last who has a stat. */
};

void stats_free(struct stats *stats);

/* Returns a gamer's stat, which is not set if it was never reported. */
struct tally stats_get(const struct stats *stats, gamer_id gamer, struct span name);

/* Applies a report to a stat. Errors, which change nothing: PLAYLOG_OVERFLOW, PLAYLOG_NO_MEMORY. */
playlog_result stats_apply(struct stats *stats, gamer_id gamer, struct span name,
                           struct tally report);

/* Returns the number of the gamer's newest stat, or NO_ITEM. */
uint32_t stats_latest(const struct stats *stats, gamer_id gamer);

/* Each function below does nothing, and returns false, if memory ran out. */

/* Replaces a stat's value, or removes the stat if `value` is not set. */
bool stats_set(struct stats *stats, gamer_id gamer, struct span name, struct tally value);

typedef bool stat_filter(const void *context, gamer_id gamer, struct span name);

/* These remove the stats for which the filter holds, and a gamer's stats. */
bool stats_remove_if(struct stats *stats, stat_filter *is_unwanted, const void *context);
bool stats_remove_gamer(struct stats *stats, gamer_id gamer);

#endif
