/* The players of a title, among whom an achievement is rare or common. */
#ifndef PROJECTIONS_PLAYERS_H
#define PROJECTIONS_PLAYERS_H

#include "events/event.h"
#include "events/util/names.h"

/* All of this follows from the rest of stored state, so an image does not hold it. */
struct players {
    ARRAY(bool) is_player; /* It is indexed by gamer, up to the last player. */
    uint32_t count;
    uint32_t names_seen; /* players_add_named has looked at this many. */
};

/* Adds a gamer, who may be a player already. Returns false if memory ran out. */
bool players_add(struct players *players, gamer_id gamer);
void players_remove(struct players *players, gamer_id gamer);

/* Adds the gamers that a game's store has named since the last call, but for strangers. */
void players_add_named(struct players *players, const struct names *gamers);

#endif
