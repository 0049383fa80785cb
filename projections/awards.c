#include "projections/awards.h"

#include <stdlib.h>

void awards_free(struct awards *awards)
{
    keyed_index_free(&awards->keyed_index);
    free(awards->all.items);
    free(awards->latest.items);
    free(awards->holders.items);
    free(awards->players.is_player.items);
    *awards = (struct awards){0};
}

/* Puts `others` in the place of the awards, and keeps the players. */
static void replace_awards(struct awards *awards, struct awards others)
{
    struct players players = awards->players;
    awards->players = others.players;
    awards_free(awards);
    *awards = others;
    awards->players = players;
}

void awards_clear(struct awards *awards)
{
    replace_awards(awards, (struct awards){0});
}

uint32_t awards_count_holders(const struct awards *awards, struct span key)
{
    uint32_t number = names_find(&awards->keyed_index.keys, key);
    return number < awards->holders.count ? awards->holders.items[number] : 0;
}

static void set_award(struct awards *awards, uint32_t number, struct award award)
{
    uint32_t *holders = &awards->holders.items[awards->keyed_index.entries.items[number].key];
    *holders -= !awards->all.items[number].is_revoked;
    *holders += !award.is_revoked;
    awards->all.items[number] = award;
}

/* Makes room to count the holders of each key so far, and of one more. */
static bool reserve_holders(struct awards *awards)
{
    while (awards->holders.count <= names_count(&awards->keyed_index.keys) + 1) {
        if (!array_reserve(&awards->holders, 1)) return false;
        array_push(&awards->holders, 0);
    }
    return true;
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
        set_award(awards, number, award);
        return true;
    }
    while (awards->latest.count <= gamer) {
        if (!array_reserve(&awards->latest, 1)) return false;
        array_push(&awards->latest, NO_ITEM);
    }
    if (!array_reserve(&awards->all, 1) || !reserve_holders(awards) ||
        !players_add(&awards->players, gamer))
        return false;
    if (keyed_index_add(&awards->keyed_index, gamer, key) == NO_ITEM) return false;
    award.earlier = awards->latest.items[gamer];
    awards->latest.items[gamer] = awards->all.count;
    array_push(&awards->all, (struct award){.is_revoked = true});
    set_award(awards, awards->all.count - 1, award);
    return true;
}

void awards_set_revoked(struct awards *awards, gamer_id gamer, struct span key, bool is_revoked)
{
    uint32_t number = keyed_index_find(&awards->keyed_index, gamer, key);
    if (number == NO_ITEM || awards->all.items[number].is_void) return;
    struct award award = awards->all.items[number];
    award.is_revoked = is_revoked;
    award.repeated = 0;
    set_award(awards, number, award);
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
    if (complete)
        replace_awards(awards, others);
    else
        awards_free(&others);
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
