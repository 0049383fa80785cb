#include "projections/boards/board.h"

#include "events/util/arithmetic.h"
#include "projections/boards/journal.h"

#include <stdlib.h>

struct row_columns {
    uint32_t size;
    char data[];
};

void board_free(struct board *board)
{
    for (uint32_t row = 0; row < board->columns.count; row++)
        free(chunked_at(&board->columns, row));
    chunked_free(&board->columns);
    chunked_free(&board->rows);
    row_map_free(&board->by_gamer);
    ranking_free(&board->ranking);
}

bool board_reserve(struct board *board, uint32_t extra, gamer_id highest)
{
    return chunked_reserve(&board->rows, extra) &&
           row_map_reserve(&board->by_gamer, &board->rows, extra, highest);
}

uint32_t board_find(const struct board *board, gamer_id gamer)
{
    return row_map_find(&board->by_gamer, &board->rows, gamer);
}

void board_prefetch(const struct board *board, const gamer_id *gamers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = board_find(board, gamers[i]);
        if (row != NO_ITEM) __builtin_prefetch(row_at(&board->rows, row));
    }
}

/* Turns a rating into a score, and a score back into its rating. */
static int64_t oriented(const struct board *board, int64_t number)
{
    return board->rule.direction == BOARD_ASCENDING ? number : ~number;
}

int64_t board_rating(const struct board *board, uint32_t row)
{
    return oriented(board, row_at(&board->rows, row)->score);
}

struct span board_columns(const struct board *board, uint32_t row)
{
    const struct row_columns *columns =
        row < board->columns.count ? chunked_at(&board->columns, row) : NULL;
    return columns ? (struct span){columns->data, columns->size} : (struct span){0};
}

static inline struct outcome combine(const struct board_rule *rule, int64_t held, int64_t rating)
{
    bool is_better = rule->direction == BOARD_ASCENDING ? rating < held : rating > held;
    if (rule->keep == KEEP_BEST && !is_better) return (struct outcome){.rating = held};
    if (rule->keep == KEEP_SUM && !add_exactly(held, rating, &rating))
        return (struct outcome){.result = PLAYLOG_OVERFLOW, .rating = held};
    return (struct outcome){.changed = true, .rating = rating};
}

struct outcome board_rule_combine(const struct board_rule *rule, int64_t held, int64_t rating)
{
    return combine(rule, held, rating);
}

/* Works out what a submission would do to the gamer's row, which may be NO_ITEM. */
static inline struct outcome outcome_of_rating(const struct board *board, uint32_t row,
                                               const struct submission *submission)
{
    int64_t rating = submission->rating;
    struct outcome unchanged = {.rating = row == NO_ITEM ? 0 : board_rating(board, row)};
    if (!board_rule_allows(&board->rule, rating)) {
        unchanged.result = PLAYLOG_OUT_OF_RANGE;
        return unchanged;
    }
    if (row == NO_ITEM) return (struct outcome){.changed = true, .rating = rating};
    if (submission->imported && board->rule.keep != KEEP_BEST) return unchanged;
    return combine(&board->rule, unchanged.rating, rating);
}

struct outcome board_consider(const struct board *board, const struct submission *submission)
{
    return outcome_of_rating(board, board_find(board, submission->gamer), submission);
}

static bool set_columns(struct board *board, uint32_t row, struct span encoded)
{
    if (encoded.size == 0 && row >= board->columns.count) return true;
    while (board->columns.count <= row) {
        if (!chunked_reserve(&board->columns, 1)) return false;
        chunked_push(&board->columns, NULL);
    }
    struct row_columns *columns = NULL;
    if (encoded.size > 0) {
        columns = malloc(sizeof *columns + encoded.size);
        if (!columns) return false;
        columns->size = (uint32_t)encoded.size;
        memcpy(columns->data, encoded.data, encoded.size);
    }
    free(chunked_at(&board->columns, row));
    chunked_at(&board->columns, row) = columns;
    return true;
}

/* Replaces the gamer's row, or adds one if `row` is NO_ITEM. */
static inline bool set_row(struct board *board, uint32_t row, struct row updated,
                           struct span columns)
{
    if (board->journal) journal_note(board, updated.gamer, row);
    bool is_new = row == NO_ITEM;
    bool is_ranked = board->ranking.height > 0;
    if (is_new) row = board->rows.count;
    if ((is_new && !board_reserve(board, 1, updated.gamer)) ||
        (is_ranked && !ranking_reserve(&board->ranking)) || !set_columns(board, row, columns))
        return false;

    if (is_new) {
        chunked_push(&board->rows, updated);
        row_map_add(&board->by_gamer, &board->rows);
    } else if (row_at(&board->rows, row)->score == updated.score &&
               row_at(&board->rows, row)->reached == updated.reached) {
        return true;
    } else {
        if (is_ranked) ranking_remove(&board->ranking, &board->rows, row);
        *row_at(&board->rows, row) = updated;
    }
    if (is_ranked) ranking_insert(&board->ranking, &board->rows, row);
    return true;
}

struct outcome board_submit(struct board *board, const struct submission *submission)
{
    uint32_t row = board_find(board, submission->gamer);
    struct outcome outcome = outcome_of_rating(board, row, submission);
    if (!outcome.changed) return outcome;

    struct row updated = {oriented(board, outcome.rating), submission->position, submission->gamer};
    /* A gamer who reached this rating earlier keeps that place among ties. */
    if (row != NO_ITEM && row_at(&board->rows, row)->score == updated.score)
        updated = *row_at(&board->rows, row);
    if (set_row(board, row, updated, submission->columns)) return outcome;
    return (struct outcome){.result = PLAYLOG_NO_MEMORY};
}

bool board_restore(struct board *board, struct row restored, struct span columns)
{
    return set_row(board, board_find(board, restored.gamer), restored, columns);
}

static void move_columns(struct board *board, uint32_t from, uint32_t to)
{
    if (to >= board->columns.count) return;
    free(chunked_at(&board->columns, to));
    chunked_at(&board->columns, to) = NULL;
    if (from >= board->columns.count) return;
    chunked_at(&board->columns, to) = chunked_at(&board->columns, from);
    board->columns.count--;
}

bool board_remove(struct board *board, gamer_id gamer)
{
    uint32_t row = board_find(board, gamer);
    if (row == NO_ITEM) return true;
    if (board->journal) journal_note(board, gamer, row);
    uint32_t last = board->rows.count - 1;
    bool is_ranked = board->ranking.height > 0;
    if ((is_ranked && !ranking_reserve(&board->ranking)) ||
        !row_map_remove(&board->by_gamer, &board->rows, row))
        return false;

    /* The last row takes the removed one's place. */
    if (is_ranked) ranking_remove(&board->ranking, &board->rows, row);
    if (is_ranked && row != last) ranking_remove(&board->ranking, &board->rows, last);
    *row_at(&board->rows, row) = *row_at(&board->rows, last);
    board->rows.count--;
    move_columns(board, last, row);
    if (is_ranked && row != last) ranking_insert(&board->ranking, &board->rows, row);
    return true;
}

bool board_rank(struct board *board)
{
    return board->ranking.height > 0 || ranking_build(&board->ranking, &board->rows);
}
