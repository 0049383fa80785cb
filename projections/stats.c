#include "projections/stats.h"

#include "projections/arithmetic.h"

#include <stdlib.h>

bool tally_apply(struct tally *tally, struct tally report)
{
    if (!report.is_set) return true;
    if (tally->is_set) {
        switch (report.kind) {
        case PLAYLOG_STAT_SUM:
            if (!add_exactly(tally->value, report.value, &report.value)) return false;
            break;
        case PLAYLOG_STAT_MAX:
            if (tally->value > report.value) report.value = tally->value;
            break;
        case PLAYLOG_STAT_MIN:
            if (tally->value < report.value) report.value = tally->value;
            break;
        case PLAYLOG_STAT_LATEST:
            break;
        }
    }
    *tally = report;
    return true;
}

bool tally_meets(struct tally tally, int64_t threshold)
{
    if (!tally.is_set) return false;
    return tally.kind == PLAYLOG_STAT_MIN ? tally.value <= threshold : tally.value >= threshold;
}

void stats_free(struct stats *stats)
{
    keyed_index_free(&stats->keyed_index);
    free(stats->all.items);
    *stats = (struct stats){0};
}

struct tally stats_get(const struct stats *stats, gamer_id gamer, struct span name)
{
    uint32_t number = keyed_index_find(&stats->keyed_index, gamer, name);
    if (number == NO_ITEM) return (struct tally){0};
    return stats->all.items[number];
}

playlog_result stats_apply(struct stats *stats, gamer_id gamer, struct span name,
                           struct tally report)
{
    uint32_t number = keyed_index_find(&stats->keyed_index, gamer, name);
    if (number < stats->all.count)
        return tally_apply(&stats->all.items[number], report) ? PLAYLOG_OK : PLAYLOG_OVERFLOW;

    if (!array_reserve(&stats->all, 1)) return PLAYLOG_NO_MEMORY;
    if (keyed_index_add(&stats->keyed_index, gamer, name) == NO_ITEM) return PLAYLOG_NO_MEMORY;
    array_push(&stats->all, report);
    return PLAYLOG_OK;
}

bool stats_remove_gamer(struct stats *stats, gamer_id gamer)
{
    struct stats others = {0};
    playlog_result result = PLAYLOG_OK;
    for (uint32_t i = 0; result == PLAYLOG_OK && i < stats->all.count; i++) {
        gamer_id owner = keyed_index_owner(&stats->keyed_index, i);
        if (owner == gamer) continue;
        result = stats_apply(&others, owner, keyed_index_key(&stats->keyed_index, i),
                             stats->all.items[i]);
    }
    stats_free(result == PLAYLOG_OK ? stats : &others);
    if (result == PLAYLOG_OK) *stats = others;
    return result == PLAYLOG_OK;
}
