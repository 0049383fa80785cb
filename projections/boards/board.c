#include "projections/boards/board.h"

#include "projections/arithmetic.h"

#include <stdlib.h>

struct row_columns {
    uint32_t size;
    char data[];
};

void board_free(struct board *board)
{
    for (uint32_t row = 0; row < board->columns.count; row++)
        free(board->columns.items[row]);
    free(board->columns.items);
    free(board->rows.items);
    index_free(&board->by_gamer);
    ranking_free(&board->ranking);
}

/* Ids are given out in turn, and an odd factor sends any run of them to slots of their own. */
static uint32_t hash_gamer(gamer_id gamer)
{
    return gamer * UINT32_C(0x9e3779b1);
}

static uint32_t hash_row(const void *owner, uint32_t row)
{
    const struct board *board = owner;
    return hash_gamer(board->rows.items[row].gamer);
}

bool board_reserve(struct board *board, uint32_t extra)
{
    return array_reserve(&board->rows, extra) &&
           index_reserve(&board->by_gamer, extra, hash_row, board);
}

uint32_t board_find(const struct board *board, gamer_id gamer)
{
    uint32_t cursor = hash_gamer(gamer);
    uint32_t row = index_next(&board->by_gamer, &cursor);
    while (row != NO_ITEM && board->rows.items[row].gamer != gamer)
        row = index_next(&board->by_gamer, &cursor);
    return row;
}

void board_prefetch(const struct board *board, const gamer_id *gamers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cursor = hash_gamer(gamers[i]);
        uint32_t row = index_next(&board->by_gamer, &cursor);
        if (row != NO_ITEM) __builtin_prefetch(&board->rows.items[row]);
    }
}

/* Turns a rating into a score, and a score back into its rating. */
static int64_t oriented(const struct board *board, int64_t number)
{
    return board->rule.direction == BOARD_ASCENDING ? number : ~number;
}

int64_t board_rating(const struct board *board, uint32_t row)
{
    return oriented(board, board->rows.items[row].standing.score);
}

struct span board_columns(const struct board *board, uint32_t row)
{
    const struct row_columns *columns =
        row < board->columns.count ? board->columns.items[row] : NULL;
    return columns ? (struct span){columns->data, columns->size} : (struct span){0};
}

static inline struct outcome judge(const struct board *board, uint32_t row,
                                   const struct submission *submission)
{
    int64_t rating = submission->rating;
    struct outcome unchanged = {.value = row == NO_ITEM ? 0 : board_rating(board, row)};
    if (!board_rule_allows(&board->rule, rating)) {
        unchanged.result = PLAYLOG_OUT_OF_RANGE;
        return unchanged;
    }
    if (row == NO_ITEM) return (struct outcome){.changed = true, .value = rating};

    if (board->rule.keep == KEEP_BEST) {
        if (oriented(board, rating) >= oriented(board, unchanged.value)) return unchanged;
    } else if (submission->imported) {
        return unchanged;
    } else if (board->rule.keep == KEEP_SUM && !add_exactly(unchanged.value, rating, &rating)) {
        unchanged.result = PLAYLOG_OVERFLOW;
        return unchanged;
    }
    return (struct outcome){.changed = true, .value = rating};
}

struct outcome board_consider(const struct board *board, const struct submission *submission)
{
    return judge(board, board_find(board, submission->gamer), submission);
}

static bool set_columns(struct board *board, uint32_t row, struct span encoded)
{
    if (encoded.size == 0 && row >= board->columns.count) return true;
    while (board->columns.count <= row) {
        if (!array_reserve(&board->columns, 1)) return false;
        array_push(&board->columns, NULL);
    }
    struct row_columns *columns = NULL;
    if (encoded.size > 0) {
        columns = malloc(sizeof *columns + encoded.size);
        if (!columns) return false;
        columns->size = (uint32_t)encoded.size;
        memcpy(columns->data, encoded.data, encoded.size);
    }
    free(board->columns.items[row]);
    board->columns.items[row] = columns;
    return true;
}

struct outcome board_submit(struct board *board, const struct submission *submission)
{
    uint32_t row = board_find(board, submission->gamer);
    struct outcome outcome = judge(board, row, submission);
    if (!outcome.changed) return outcome;

    bool is_new = row == NO_ITEM;
    bool is_ranked = board->ranking.height > 0;
    if (is_new) row = board->rows.count;
    if ((is_new && !board_reserve(board, 1)) || (is_ranked && !ranking_reserve(&board->ranking)) ||
        !set_columns(board, row, submission->columns))
        return (struct outcome){.result = PLAYLOG_NO_MEMORY};

    struct standing standing = {oriented(board, outcome.value), submission->position};
    if (is_new) {
        array_push(&board->rows, (struct row){.gamer = submission->gamer});
        index_add(&board->by_gamer, hash_gamer(submission->gamer));
    } else if (board->rows.items[row].standing.score == standing.score) {
        /* The gamer reached this rating earlier, and keeps that place among ties. */
        return outcome;
    } else if (is_ranked) {
        ranking_remove(&board->ranking, board->rows.items, row);
    }
    board->rows.items[row].standing = standing;
    if (is_ranked) ranking_insert(&board->ranking, board->rows.items, row);
    return outcome;
}

bool board_remove(struct board *board, gamer_id gamer)
{
    uint32_t row = board_find(board, gamer);
    if (row == NO_ITEM) return true;
    uint32_t last = board->rows.count - 1;
    if (!set_columns(board, row, board_columns(board, last))) return false;
    set_columns(board, last, (struct span){0});
    board->rows.items[row] = board->rows.items[last];
    board->rows.count--;

    index_clear(&board->by_gamer);
    for (row = 0; row < board->rows.count; row++)
        index_add(&board->by_gamer, hash_row(board, row));
    ranking_free(&board->ranking);
    return true;
}

bool board_rank(struct board *board)
{
    return board->ranking.height > 0 ||
           ranking_build(&board->ranking, board->rows.items, board->rows.count);
}
