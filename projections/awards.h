/* The achievements that each gamer has earned. */
#ifndef PROJECTIONS_AWARDS_H
#define PROJECTIONS_AWARDS_H

#include "events/util/keyed_index.h"
#include "projections/catalog.h"
#include "projections/players.h"

struct award {
    playlog_ticks earned;
    playlog_ticks repeated; /* An account's game last awarded it again then, or it is 0. */
    uint64_t position;
    playlog_award_source source;
    bool local_time;  /* `earned` was read off a wall clock in an unknown zone. */
    bool is_revoked;  /* It is not earned, and cannot be again until that is undone or reset. */
    bool is_void;     /* It is also revoked, but as if it had never been: it can be earned again. */
    bool is_doubtful; /* A merge found its clock wrong. Only the refold that sets this reads it. */
    uint32_t earlier; /* the same gamer's award before this one, or NO_ITEM */
};

/* Awards are numbered in log order. The keyed index has each one's gamer and key. */
struct awards {
    struct keyed_index keyed_index;
    ARRAY(struct award) all;
    ARRAY(uint32_t) latest;  /* It is indexed by gamer, up to the last who has an award. */
    ARRAY(uint32_t) holders; /* By the number of a key, it counts the awards that stand. */
    struct players players;  /* Each gamer who has an award is among them. */
    struct renames renames;  /* The index has current keys only, and each function takes any. */
};

void awards_free(struct awards *awards);

/* Removes every award. Those who had them are still players. */
void awards_clear(struct awards *awards);

/* Counts the gamers who hold the achievement. An award that is revoked does not count. */
uint32_t awards_count_holders(const struct awards *awards, struct span key);

/* Returns the number of the gamer's award with this key, even if it is void, or NO_ITEM. */
uint32_t awards_number(const struct awards *awards, gamer_id gamer, struct span key);

/* Returns the gamer's award with this key, which may be revoked but not void, or NULL. */
const struct award *awards_find(const struct awards *awards, gamer_id gamer, struct span key);

/* Adds an award, or replaces the gamer's with that key. Returns false if memory ran out. */
bool awards_put(struct awards *awards, gamer_id gamer, struct span key, struct award award);

/*
 * These take new renames, and move each award to its current key. Of two that meet there the
 * earlier stays, and is revoked if either was. The second goes by a catalog that has been recorded,
 * and says whether that renames anything anew. Without memory they return false, changing nothing.
 */
bool awards_rename(struct awards *awards, const struct renames *renames);
bool awards_follow_catalog(struct awards *awards, const struct catalog *catalog, bool *has_changed);

/* Returns the entry for a key, or NULL. The catalog may be of another version of the game. */
const struct catalog_entry *awards_find_entry(const struct awards *awards,
                                              const struct catalog *catalog, struct span key);

/* Revokes an award, or undoes that. */
void awards_set_revoked(struct awards *awards, gamer_id gamer, struct span key, bool is_revoked);

/* Removes a gamer's awards and renumbers the rest. If memory runs out, returns false instead. */
bool awards_remove_gamer(struct awards *awards, gamer_id gamer);

/* Returns the number of the gamer's latest award, or NO_ITEM. */
uint32_t awards_latest(const struct awards *awards, gamer_id gamer);

struct award_totals {
    uint32_t score;
    uint32_t count;
};

/* Adds up the gamer's awards that the catalog has. With no catalog, all count, and score 0. */
struct award_totals awards_total(const struct awards *awards, const struct catalog *catalog,
                                 gamer_id gamer);

/* Returns whether the game's call to award made the event, whose fields are then in `award`. */
static inline bool is_award_call(enum event_type type)
{
    return type == EVENT_award || type == EVENT_repeated_award;
}

#endif
