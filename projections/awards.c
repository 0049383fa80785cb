#include "projections/awards.h"

#include <stdlib.h>

void awards_free(struct awards *awards)
{
    keyed_index_free(&awards->keyed_index);
    free(awards->all.items);
    free(awards->latest.items);
    *awards = (struct awards){0};
}

const struct award *awards_find(const struct awards *awards, gamer_id gamer, struct span key)
{
    uint32_t number = keyed_index_find(&awards->keyed_index, gamer, key);
    return number == NO_ITEM || awards->all.items[number].is_void ? NULL
                                                                  : &awards->all.items[number];
}

bool awards_put(struct awards *awards, gamer_id gamer, struct span key, struct award award)
{
    uint32_t number = keyed_index_find(&awards->keyed_index, gamer, key);
    if (number < awards->all.count) {
        award.earlier = awards->all.items[number].earlier;
        awards->all.items[number] = award;
        return true;
    }
    while (awards->latest.count <= gamer) {
        if (!array_reserve(&awards->latest, 1)) return false;
        array_push(&awards->latest, NO_ITEM);
    }
    if (!array_reserve(&awards->all, 1)) return false;
    if (keyed_index_add(&awards->keyed_index, gamer, key) == NO_ITEM) return false;
    award.earlier = awards->latest.items[gamer];
    awards->latest.items[gamer] = awards->all.count;
    array_push(&awards->all, award);
    return true;
}

void awards_set_revoked(struct awards *awards, gamer_id gamer, struct span key, bool is_revoked)
{
    uint32_t number = keyed_index_find(&awards->keyed_index, gamer, key);
    if (number != NO_ITEM && !awards->all.items[number].is_void)
        awards->all.items[number].is_revoked = is_revoked;
}

bool awards_remove_gamer(struct awards *awards, gamer_id gamer)
{
    struct awards others = {0};
    bool complete = true;
    for (uint32_t i = 0; complete && i < awards->all.count; i++) {
        gamer_id owner = keyed_index_owner(&awards->keyed_index, i);
        if (owner == gamer) continue;
        complete = awards_put(&others, owner, keyed_index_key(&awards->keyed_index, i),
                              awards->all.items[i]);
    }
    awards_free(complete ? awards : &others);
    if (complete) *awards = others;
    return complete;
}

uint32_t awards_latest(const struct awards *awards, gamer_id gamer)
{
    return gamer < awards->latest.count ? awards->latest.items[gamer] : NO_ITEM;
}

struct award_totals awards_total(const struct awards *awards, const struct catalog *catalog,
                                 gamer_id gamer)
{
    struct award_totals totals = {0};
    uint32_t number = awards_latest(awards, gamer);
    for (; number != NO_ITEM; number = awards->all.items[number].earlier) {
        if (awards->all.items[number].is_revoked) continue;
        const struct catalog_entry *entry =
            catalog_find(catalog, keyed_index_key(&awards->keyed_index, number));
        if (entry) totals.score += entry->definition.score;
        if (entry || !catalog->present) totals.count++;
    }
    return totals;
}
