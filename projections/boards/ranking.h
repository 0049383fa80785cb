/*
 * A ranking orders a board's rows. It is a B+ tree whose branches count the rows beneath each
 * child, so that a change, a rank and the start of a page each take logarithmic time. Leaves hold
 * only row numbers. A row is found from the root by its own members, so it must not change while it
 * is in the tree.
 */
#ifndef PROJECTIONS_BOARDS_RANKING_H
#define PROJECTIONS_BOARDS_RANKING_H

#include "projections/boards/row.h"

struct ranking {
    CHUNKED(struct leaf) leaves;
    CHUNKED(struct branch) branches;
    uint32_t spare_leaf; /* Spare nodes are chained through their first slot. */
    uint32_t spare_branch;
    uint32_t root;
    uint32_t height; /* It counts levels of branches, and is 0 until the ranking is built. */
    uint32_t count;
};

void ranking_free(struct ranking *ranking);

/* Ranks all rows, in linear time if they are already in order. Returns false if memory ran out. */
bool ranking_build(struct ranking *ranking, const row_array *rows);

/* Reserves the nodes that the next ranking_insert needs. Returns false if memory ran out. */
bool ranking_reserve(struct ranking *ranking);

/* These put a row into the tree, and take it out. */
void ranking_insert(struct ranking *ranking, const row_array *rows, uint32_t row);
void ranking_remove(struct ranking *ranking, const row_array *rows, uint32_t row);

/* Counts the rows that rank before this one. */
uint32_t ranking_place(const struct ranking *ranking, const row_array *rows, uint32_t row);

/* Copies out the numbers of the rows at places `start` to `start + count - 1`, which exist. */
void ranking_range(const struct ranking *ranking, uint32_t start, uint32_t count, uint32_t *out);

#endif
