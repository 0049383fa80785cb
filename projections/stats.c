#include "projections/stats.h"

#include <stdlib.h>

bool tally_apply(struct tally *tally, struct tally report)
{
    if (!report.is_set) return true;
    struct weighted *next = &report.value;
    if (tally->is_set) {
        switch (report.kind) {
        case PLAYLOG_STAT_SUM:
            if (!decimal_add(tally_number(*tally), next->number, &next->number)) return false;
            break;
        case PLAYLOG_STAT_MAX:
            if (decimal_is_below(next->number, tally_number(*tally)))
                next->number = tally_number(*tally);
            break;
        case PLAYLOG_STAT_MIN:
            if (decimal_is_below(tally_number(*tally), next->number))
                next->number = tally_number(*tally);
            break;
        case PLAYLOG_STAT_LATEST:
            break;
        case PLAYLOG_STAT_AVERAGE:
            if (tally->kind != PLAYLOG_STAT_AVERAGE) break;
            if (!decimal_add(tally->value.number, next->number, &next->number) ||
                !decimal_add(tally->value.weight, next->weight, &next->weight))
                return false;
            break;
        }
    }
    *tally = report;
    return true;
}

bool tally_meets(struct tally tally, struct decimal threshold)
{
    if (!tally.is_set) return false;
    if (tally.kind == PLAYLOG_STAT_AVERAGE && decimal_is_zero(tally.value.weight)) return false;
    if (tally.kind == PLAYLOG_STAT_MIN) return !decimal_is_below(threshold, tally_number(tally));
    return !decimal_is_below(tally_number(tally), threshold);
}

void stats_free(struct stats *stats)
{
    keyed_index_free(&stats->keyed_index);
    free(stats->all.items);
    free(stats->earlier.items);
    free(stats->latest.items);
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

    while (stats->latest.count <= gamer) {
        if (!array_reserve(&stats->latest, 1)) return PLAYLOG_NO_MEMORY;
        array_push(&stats->latest, NO_ITEM);
    }
    if (!array_reserve(&stats->all, 1) || !array_reserve(&stats->earlier, 1) ||
        keyed_index_add(&stats->keyed_index, gamer, name) == NO_ITEM)
        return PLAYLOG_NO_MEMORY;
    array_push(&stats->earlier, stats->latest.items[gamer]);
    stats->latest.items[gamer] = stats->all.count;
    array_push(&stats->all, report);
    return PLAYLOG_OK;
}

uint32_t stats_latest(const struct stats *stats, gamer_id gamer)
{
    return gamer < stats->latest.count ? stats->latest.items[gamer] : NO_ITEM;
}

bool stats_remove_if(struct stats *stats, stat_filter *is_unwanted, const void *context)
{
    struct stats others = {0};
    playlog_result result = PLAYLOG_OK;
    for (uint32_t i = 0; result == PLAYLOG_OK && i < stats->all.count; i++) {
        gamer_id owner = keyed_index_owner(&stats->keyed_index, i);
        struct span name = keyed_index_key(&stats->keyed_index, i);
        if (!is_unwanted(context, owner, name))
            result = stats_apply(&others, owner, name, stats->all.items[i]);
    }
    stats_free(result == PLAYLOG_OK ? stats : &others);
    if (result == PLAYLOG_OK) *stats = others;
    return result == PLAYLOG_OK;
}

/* It selects one of a gamer's stats, or with no name all of them. */
struct stat_selection {
    gamer_id gamer;
    const struct span *name;
};

static bool is_selected(const void *context, gamer_id gamer, struct span name)
{
    const struct stat_selection *it = context;
    return gamer == it->gamer && (!it->name || span_equal(name, *it->name));
}

bool stats_remove_gamer(struct stats *stats, gamer_id gamer)
{
    return stats_remove_if(stats, is_selected, &(struct stat_selection){gamer, NULL});
}

bool stats_set(struct stats *stats, gamer_id gamer, struct span name, struct tally value)
{
    if (!value.is_set)
        return stats_remove_if(stats, is_selected, &(struct stat_selection){gamer, &name});
    uint32_t number = keyed_index_find(&stats->keyed_index, gamer, name);
    if (number >= stats->all.count) return stats_apply(stats, gamer, name, value) == PLAYLOG_OK;
    stats->all.items[number] = value;
    return true;
}
