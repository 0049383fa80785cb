/* A gamer's row on a board. */
#ifndef PROJECTIONS_BOARDS_ROW_H
#define PROJECTIONS_BOARDS_ROW_H

#include "events/event.h"
#include "events/util/chunked.h"

/* Rows rank by these members in turn, the smaller first. Padding would add a fifth to a row. */
struct __attribute__((packed, aligned(4))) row {
    int64_t score;    /* the rating, or its complement on a descending board */
    uint64_t reached; /* the position of the event that reached it, which settles ties */
    gamer_id gamer;   /* It decides only if a damaged image has given two rows one position. */
};

typedef CHUNKED(struct row) row_array;

static inline struct row *row_at(const row_array *rows, uint32_t row)
{
    return &chunked_at(rows, row);
}

#endif
