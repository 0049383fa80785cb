#include "projections/awards.h"

#include <stdlib.h>

void awards_free(struct awards *awards)
{
    ledger_free(&awards->ledger);
    free(awards->all.items);
    free(awards->latest.items);
    *awards = (struct awards){0};
}

const struct award *awards_find(const struct awards *awards, gamer_id gamer, struct span key)
{
    uint32_t number = ledger_find(&awards->ledger, gamer, key);
    return number == NO_ITEM ? NULL : &awards->all.items[number];
}

bool awards_add(struct awards *awards, gamer_id gamer, struct span key, struct award award)
{
    while (awards->latest.count <= gamer) {
        if (!array_reserve(&awards->latest, 1)) return false;
        array_push(&awards->latest, NO_ITEM);
    }
    if (!array_reserve(&awards->all, 1)) return false;
    if (ledger_add(&awards->ledger, gamer, key) == NO_ITEM) return false;
    award.earlier = awards->latest.items[gamer];
    awards->latest.items[gamer] = awards->all.count;
    array_push(&awards->all, award);
    return true;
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
        const struct catalog_entry *entry =
            catalog_find(catalog, ledger_key(&awards->ledger, number));
        if (entry) totals.score += entry->definition.score;
        if (entry || !catalog->present) totals.count++;
    }
    return totals;
}
