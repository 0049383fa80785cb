/*
 * The order of a board's rows: a B+ tree whose branches count the rows beneath each child, so that
 * a change, a rank and the start of a page each take logarithmic time. Leaves hold only row
 * numbers, and each row knows its leaf.
 */
#ifndef PROJECTIONS_BOARDS_RANKING_H
#define PROJECTIONS_BOARDS_RANKING_H

#include "events/event.h"

/* The smaller comes first. */
struct standing {
    int64_t score;    /* the rating, or its complement on a descending board */
    uint64_t reached; /* the position of the event that reached it, which settles ties */
};

struct row {
    struct standing standing;
    gamer_id gamer;
    uint32_t leaf;
};

struct ranking {
    ARRAY(struct leaf) leaves;
    ARRAY(struct branch) branches;
    uint32_t spare_leaf; /* Spare nodes are chained through `parent`. */
    uint32_t spare_branch;
    uint32_t root;
    uint32_t height; /* levels of branches; 0 until the ranking is built */
    uint32_t count;
};

void ranking_free(struct ranking *ranking);

/* Orders all rows at once, in linear time if they are in order already. */
bool ranking_build(struct ranking *ranking, struct row *rows, uint32_t count);

/* Makes sure that the next ranking_insert has the nodes it needs. */
bool ranking_reserve(struct ranking *ranking);

void ranking_insert(struct ranking *ranking, struct row *rows, uint32_t row);
void ranking_remove(struct ranking *ranking, struct row *rows, uint32_t row);

/* How many rows come before this one. */
uint32_t ranking_place(const struct ranking *ranking, const struct row *rows, uint32_t row);

/* Copies out the numbers of the rows at places `start` to `start + count - 1`, which exist. */
void ranking_range(const struct ranking *ranking, uint32_t start, uint32_t count, uint32_t *out);

#endif
