/* Each gamer's named numbers. */
#ifndef PROJECTIONS_STATS_H
#define PROJECTIONS_STATS_H

#include "events/event.h"
#include "events/util/keyed_index.h"

/* A tally is a stat's value, or reports yet to be applied to one. A zeroed one has no report. */
struct tally {
    bool is_set;
    playlog_stat_kind kind; /* of the latest report */
    struct weighted value;
};

/* Makes a report, or a total. Only an average keeps the weight. */
static inline struct tally tally_make(uint32_t kind, struct weighted value)
{
    if (kind != PLAYLOG_STAT_AVERAGE) value.weight = decimal_of(0);
    return (struct tally){true, (playlog_stat_kind)kind, value};
}

static inline struct tally tally_of(const struct stat_event *report)
{
    return tally_make(report->kind, report->value);
}

static inline struct tally tally_of_total(const struct stat_total_event *total)
{
    return total->is_set ? tally_make(total->kind, total->value) : (struct tally){0};
}

/* Returns the number that games read and rules judge. An average that has no weight yet is 0. */
static inline struct decimal tally_number(struct tally tally)
{
    if (tally.kind != PLAYLOG_STAT_AVERAGE) return tally.value.number;
    if (decimal_is_zero(tally.value.weight)) return decimal_of(0);
    return decimal_divide(tally.value.number, tally.value.weight);
}

static inline bool tally_equal(struct tally a, struct tally b)
{
    return a.is_set == b.is_set && a.kind == b.kind &&
           decimal_equal(a.value.number, b.value.number) &&
           decimal_equal(a.value.weight, b.value.weight);
}

/* Returns whether the tally adds its reports up, so that one must not be applied twice. */
static inline bool tally_adds_up(struct tally tally)
{
    return tally.is_set && (tally.kind == PLAYLOG_STAT_SUM || tally.kind == PLAYLOG_STAT_AVERAGE);
}

/*
 * Applies a report. Returns false, and leaves `tally` as it is, if a sum would overflow. An average
 * begins anew after any other kind, which goes on from the average's number.
 */
bool tally_apply(struct tally *tally, struct tally report);

/* Returns whether a tally has reached a threshold. A minimum reaches it from above. */
bool tally_meets(struct tally tally, struct decimal threshold);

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
