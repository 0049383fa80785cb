/* The boards of a state, one entry for each mode. */
#ifndef REPLAY_INSPECT_BOARD_LIST_H
#define REPLAY_INSPECT_BOARD_LIST_H

#include "projections/state.h"

struct board_mode_summary {
    struct span key;
    int32_t mode;
    uint32_t rows; /* in the current season */
    const struct board_definition_event *definition;
};

typedef ARRAY(struct board_mode_summary) board_list;

/* Lists the boards that are rated or only declared. Returns false if memory ran out. */
bool list_boards(const struct boards *boards, uint32_t today, board_list *list);

#endif
