#include "projections/boards/row_map.h"

enum {
    IDS_PER_ROW_MAX = 4,
    /* Each added row does this much of the move to the list. */
    IDS_CLEARED_AT_ONCE = 256,
    ROWS_LISTED_AT_ONCE = 8,
    /* Hashing this few rows again is cheaper than a list of every id. */
    FEW_ROWS = 256,
    /* So is hashing rows that have this many ids between them. */
    IDS_PER_SPARSE_ROW = 1024,
};

void row_map_free(struct row_map *map)
{
    chunked_free(&map->by_id);
    index_free(&map->hashed);
}

/* An odd factor sends any run of ids to slots of their own. */
static uint32_t hash_gamer(gamer_id gamer)
{
    return gamer * UINT32_C(0x9e3779b1);
}

struct hashed_rows {
    const row_array *rows;
    uint32_t first;
};

static uint32_t hash_row(const void *owner, uint32_t item)
{
    const struct hashed_rows *hashed = owner;
    return hash_gamer(row_at(hashed->rows, hashed->first + item)->gamer);
}

uint32_t row_map_find(const struct row_map *map, const row_array *rows, gamer_id gamer)
{
    if (gamer < map->by_id.count && chunked_at(&map->by_id, gamer) != NO_ITEM)
        return chunked_at(&map->by_id, gamer);
    uint32_t cursor = hash_gamer(gamer);
    for (uint32_t item; (item = index_next(&map->hashed, &cursor)) != NO_ITEM;) {
        if (row_at(rows, map->first_hashed + item)->gamer == gamer) return map->first_hashed + item;
    }
    return NO_ITEM;
}

static bool cover_more_ids(struct row_map *map, uint64_t limit)
{
    if (map->highest < map->by_id.count) return true;
    uint32_t missing = map->highest - map->by_id.count + 1;
    if (missing > limit) missing = (uint32_t)limit;
    if (!chunked_reserve(&map->by_id, missing)) return false;
    for (; missing > 0; missing--)
        chunked_push(&map->by_id, NO_ITEM);
    return true;
}

static void list_more_rows(struct row_map *map, const row_array *rows, uint64_t limit)
{
    for (; limit > 0 && map->listed < rows->count; limit--) {
        gamer_id gamer = row_at(rows, map->listed)->gamer;
        chunked_at(&map->by_id, gamer) = map->listed++;
    }
    if (map->listed < rows->count || map->first_hashed == rows->count) return;
    index_free(&map->hashed);
    map->first_hashed = rows->count;
}

static bool covers_all_ids(const struct row_map *map)
{
    return map->highest < map->by_id.count;
}

bool row_map_reserve(struct row_map *map, const row_array *rows, uint32_t extra, gamer_id highest)
{
    if (highest > map->highest) map->highest = highest;
    bool is_dense = map->highest / IDS_PER_ROW_MAX < (uint64_t)rows->count + extra;
    if (is_dense && !cover_more_ids(map, (uint64_t)extra * IDS_CLEARED_AT_ONCE)) return false;
    if (covers_all_ids(map)) {
        list_more_rows(map, rows, (uint64_t)extra * ROWS_LISTED_AT_ONCE);
        if (map->first_hashed == rows->count) return true;
    }
    struct hashed_rows hashed = {rows, map->first_hashed};
    return index_reserve(&map->hashed, extra, hash_row, &hashed);
}

void row_map_add(struct row_map *map, const row_array *rows)
{
    uint32_t row = rows->count - 1;
    gamer_id gamer = row_at(rows, row)->gamer;
    if (map->first_hashed == row && covers_all_ids(map)) {
        chunked_at(&map->by_id, gamer) = row;
        map->listed = map->first_hashed = rows->count;
    } else {
        index_add(&map->hashed, hash_gamer(gamer));
    }
}

static bool hash_all_but(struct row_map *map, const row_array *rows, uint32_t row)
{
    struct hashed_rows hashed = {rows, map->first_hashed};
    if (!index_reserve(&map->hashed, map->first_hashed, hash_row, &hashed)) return false;
    map->by_id.count = map->listed = map->first_hashed = 0;
    uint32_t last = rows->count - 1;
    index_clear(&map->hashed);
    for (uint32_t i = 0; i < last; i++)
        index_add(&map->hashed, hash_gamer(row_at(rows, i == row ? last : i)->gamer));
    return true;
}

bool row_map_remove(struct row_map *map, const row_array *rows, uint32_t row)
{
    bool is_small = map->listed == 0 && rows->count <= FEW_ROWS;
    bool is_sparse = !covers_all_ids(map) && map->highest / IDS_PER_SPARSE_ROW > rows->count;
    if (is_small || is_sparse) return hash_all_but(map, rows, row);
    if (!cover_more_ids(map, UINT32_MAX)) return false;
    list_more_rows(map, rows, UINT32_MAX);
    chunked_at(&map->by_id, row_at(rows, rows->count - 1)->gamer) = row;
    chunked_at(&map->by_id, row_at(rows, row)->gamer) = NO_ITEM;
    map->listed = map->first_hashed = rows->count - 1;
    return true;
}
