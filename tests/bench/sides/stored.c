#include "tests/bench/sides/stored.h"

#include <inttypes.h>

struct log *stored_open_log(void)
{
    struct log *log = NULL;
    MUST(log_open(STORE, LOG_EXISTING, &log, &failure));
    return log;
}

double stored_rebuild(struct state *state)
{
    int64_t start_ns = clock_steady_ns();
    struct history history = {.log = stored_open_log()};
    MUST(history_load(&history, LOG_END, state, &failure));
    if (!boards_keep_ranks(&state->boards)) die("out of memory");
    double elapsed_ns = ns_since(start_ns);
    log_close(history.log);
    return elapsed_ns;
}

struct board *stored_board(struct state *state, int32_t mode)
{
    struct board *board = boards_find(&state->boards, span_of(BOARD_KEY), mode, 0);
    if (!board || !board_rank(board)) die("there is no board of mode %" PRId32, mode);
    return board;
}

answer stored_boards(struct state *state, const struct work *work)
{
    answer sum = 0;
    for (uint32_t mode = 0; mode < work->boards; mode++) {
        const struct board *board = stored_board(state, (int32_t)mode);
        for (uint32_t row = 0; row < board->rows.count; row++) {
            uint32_t rank = board_place(board, row) + 1;
            struct span gamertag = names_get(&state->gamers, board_gamer(board, row));
            answer entry = entry_answer(rank, gamertag, board_rating(board, row));
            sum += answer_add_bytes(entry + mode, board_columns(board, row));
        }
    }
    return sum;
}
