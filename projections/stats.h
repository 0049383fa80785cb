/* Each gamer's named numbers. */
#ifndef PROJECTIONS_STATS_H
#define PROJECTIONS_STATS_H

#include "events/event.h"
#include "events/util/keyed_index.h"

/* A stat's value, or reports that are yet to be applied to one. Zero is "nothing reported". */
struct tally {
    bool is_set;
    playlog_stat_kind kind; /* of the latest report */
    int64_t value;
};

static inline struct tally tally_of(const struct stat_event *report)
{
    return (struct tally){true, (playlog_stat_kind)report->kind, report->value};
}

/* False, with `tally` untouched, if a sum would overflow. */
bool tally_apply(struct tally *tally, struct tally report);

bool tally_meets(struct tally tally, int64_t threshold);

/* Numbered in order of first report. The ledger has each one's gamer and name. */
struct stats {
    struct keyed_index keyed_index;
    ARRAY(struct tally) all;
};

void stats_free(struct stats *stats);
struct tally stats_get(const struct stats *stats, gamer_id gamer, struct span name);

/* Errors, which change nothing: PLAYLOG_OVERFLOW, PLAYLOG_NO_MEMORY. */
playlog_result stats_apply(struct stats *stats, gamer_id gamer, struct span name,
                           struct tally report);

/* False, with nothing changed, if memory ran out. */
bool stats_remove_gamer(struct stats *stats, gamer_id gamer);

#endif
