/* playlog's side below the client: the log and the state that is folded from it. */
#ifndef TESTS_BENCH_SIDES_STORED_H
#define TESTS_BENCH_SIDES_STORED_H

#include "tests/bench/sides/game.h"

struct log *stored_open_log(void);

/* Folds the whole log into an empty state, with no snapshot, and ranks it. Returns the time. */
double stored_rebuild(struct state *state);

/* Ranked. The board must exist. */
struct board *stored_board(struct state *state, int32_t mode);

/* Every row of every board, with its rank and columns; as database_boards. */
answer stored_boards(struct state *state, const struct work *work);

#endif
