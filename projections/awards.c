#include "projections/awards.h"

#include <stdlib.h>

void awards_free(struct awards *awards)
{
    keyed_index_free(&awards->keyed_index);
    free(awards->all.items);
    free(awards->latest.items);
    free(awards->holders.items);
    free(awards->players.is_player.items);
    renames_free(&awards->renames);
    *awards = (struct awards){0};
}

/* Puts `others` in the place of the awards, and keeps the players and the renames. */
static void replace_awards(struct awards *awards, struct awards others)
{
    struct players players = awards->players;
    struct renames renames = awards->renames;
    awards->players = others.players;
    awards->renames = others.renames;
    awards_free(awards);
    *awards = others;
    awards->players = players;
    awards->renames = renames;
}

void awards_clear(struct awards *awards)
{
    replace_awards(awards, (struct awards){0});
}

uint32_t awards_count_holders(const struct awards *awards, struct span key)
{
    uint32_t number = names_find(&awards->keyed_index.keys, renames_resolve(&awards->renames, key));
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

uint32_t awards_number(const struct awards *awards, gamer_id gamer, struct span key)
{
    return keyed_index_find(&awards->keyed_index, gamer, renames_resolve(&awards->renames, key));
}

const struct award *awards_find(const struct awards *awards, gamer_id gamer, struct span key)
{
    uint32_t number = awards_number(awards, gamer, key);
    return number == NO_ITEM || awards->all.items[number].is_void ? NULL
                                                                  : &awards->all.items[number];
}

bool awards_put(struct awards *awards, gamer_id gamer, struct span key, struct award award)
{
    key = renames_resolve(&awards->renames, key);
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
    uint32_t number = awards_number(awards, gamer, key);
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

static struct award join_awards(const struct award *held, struct award other)
{
    if (!held) return other;
    if (other.is_void) return *held;
    struct award first = other.earned < held->earned ? other : *held;
    first.is_revoked = held->is_revoked || other.is_revoked;
    if (first.is_revoked) first.repeated = 0;
    return first;
}

bool awards_rename(struct awards *awards, const struct renames *renames)
{
    if (renames_equal(&awards->renames, renames)) return true;
    struct awards moved = {0};
    bool complete = renames_copy(&moved.renames, renames);
    for (uint32_t i = 0; complete && i < awards->all.count; i++) {
        gamer_id owner = keyed_index_owner(&awards->keyed_index, i);
        struct span key = keyed_index_key(&awards->keyed_index, i);
        complete = awards_put(&moved, owner, key,
                              join_awards(awards_find(&moved, owner, key), awards->all.items[i]));
    }
    if (!complete) {
        awards_free(&moved);
        return false;
    }
    struct renames earlier = awards->renames;
    awards->renames = moved.renames;
    moved.renames = earlier;
    replace_awards(awards, moved);
    return true;
}

bool awards_follow_catalog(struct awards *awards, const struct catalog *catalog, bool *has_changed)
{
    struct renames next = {0};
    bool complete = renames_update(&next, &awards->renames, &catalog->keys, &catalog->former_keys);
    *has_changed = complete && !renames_equal(&awards->renames, &next);
    complete = complete && awards_rename(awards, &next);
    renames_free(&next);
    return complete;
}

const struct catalog_entry *awards_find_entry(const struct awards *awards,
                                              const struct catalog *catalog, struct span key)
{
    uint32_t number = renames_find(&awards->renames, &catalog->keys, key);
    return number ? &catalog->entries.items[number - 1] : NULL;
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
            awards_find_entry(awards, catalog, keyed_index_key(&awards->keyed_index, number));
        if (entry) totals.score += entry->definition.score;
        if (entry || !catalog->present) totals.count++;
    }
    return totals;
}
