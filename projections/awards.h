/* Who has earned what. */
#ifndef PROJECTIONS_AWARDS_H
#define PROJECTIONS_AWARDS_H

#include "events/util/keyed_index.h"
#include "projections/catalog.h"

struct award {
    playlog_ticks earned;
    uint64_t position;
    playlog_award_source source;
    bool local_time;  /* `earned` was read off a wall clock in an unknown zone. */
    bool is_revoked;  /* It is not earned, and cannot be again until that is undone or reset. */
    uint32_t earlier; /* the same gamer's award before this one, or NO_ITEM */
};

/* Numbered in log order. The ledger has each one's gamer and key. */
struct awards {
    struct keyed_index keyed_index;
    ARRAY(struct award) all;
    ARRAY(uint32_t) latest; /* by gamer; it stops after the last gamer who has any */
};

void awards_free(struct awards *awards);

/* NULL if it was never awarded. It may have been revoked. */
const struct award *awards_find(const struct awards *awards, gamer_id gamer, struct span key);

/* Adds one that was never awarded. False if memory ran out. */
bool awards_add(struct awards *awards, gamer_id gamer, struct span key, struct award award);

void awards_set_revoked(struct awards *awards, gamer_id gamer, struct span key, bool is_revoked);

/* Numbers the others anew. False, with nothing changed, if memory ran out. */
bool awards_remove_gamer(struct awards *awards, gamer_id gamer);

/* The number of the gamer's latest award, or NO_ITEM. */
uint32_t awards_latest(const struct awards *awards, gamer_id gamer);

struct award_totals {
    uint32_t score;
    uint32_t count;
};

/* Keys that a catalog lacks count for nothing. With no catalog, all count, and score 0. */
struct award_totals awards_total(const struct awards *awards, const struct catalog *catalog,
                                 gamer_id gamer);

#endif
