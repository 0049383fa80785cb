/*
 * A row map finds a gamer's row. Ids are consecutive, so a board that has a fair share of the
 * gamers lists its rows by id, which takes less memory than a hash index and never needs a rehash.
 * A board moves from the index to the list a few rows at a time, and hashes later rows again if its
 * share falls.
 */
#ifndef PROJECTIONS_BOARDS_ROW_MAP_H
#define PROJECTIONS_BOARDS_ROW_MAP_H

#include "events/util/index.h"
#include "projections/boards/row.h"

struct row_map {
    CHUNKED(uint32_t) by_id; /* a row or NO_ITEM */
    uint32_t listed;         /* The rows before this one are in `by_id`. */
    uint32_t first_hashed;   /* The rows from this one on are the items of `hashed`. */
    struct index hashed;
    gamer_id highest;
};

void row_map_free(struct row_map *map);

/* Returns the gamer's row, or NO_ITEM. */
uint32_t row_map_find(const struct row_map *map, const row_array *rows, gamer_id gamer);

/* Makes room for `extra` more rows, of gamers up to `highest`. Returns false if memory ran out. */
bool row_map_reserve(struct row_map *map, const row_array *rows, uint32_t extra, gamer_id highest);

/* Maps the last row. Room for it must have been reserved before it was added to `rows`. */
void row_map_add(struct row_map *map, const row_array *rows);

/*
 * Unmaps a row. Call it before the last row is moved into that place. Returns false if memory ran
 * out, and the map is then still valid.
 */
bool row_map_remove(struct row_map *map, const row_array *rows, uint32_t row);

#endif
