#include "projections/boards/journal.h"

#include <stdlib.h>

bool boards_begin_journal(struct boards *boards)
{
    if (!boards->journal) {
        boards->journal = calloc(1, sizeof *boards->journal);
        for (uint32_t i = 0; i < boards->all.count; i++)
            boards->all.items[i].journal = boards->journal;
    }
    struct row_journal *journal = boards->journal;
    if (!journal) return false;
    journal->is_on = true;
    journal->has_failed = false;
    journal->board_count = boards->all.count;
    journal->rows.count = 0;
    buffer_rewind(&journal->columns, 0);
    return true;
}

void boards_end_journal(struct boards *boards)
{
    if (boards->journal) boards->journal->is_on = false;
}

void journal_note(const struct board *board, gamer_id gamer, uint32_t row)
{
    struct row_journal *journal = board->journal;
    if (!journal->is_on) return;
    struct displaced_row it = {board->key, board->mode, board->season, .row.gamer = gamer};
    if (row != NO_ITEM) {
        struct span columns = board_columns(board, row);
        put_bytes(&journal->columns, columns.data, columns.size);
        it.was_there = true;
        it.row = *row_at(&board->rows, row);
        it.columns_size = (uint32_t)columns.size;
    }
    journal->has_failed |= journal->columns.failed || !array_reserve(&journal->rows, 1);
    if (!journal->has_failed) array_push(&journal->rows, it);
}

bool boards_can_undo(const struct boards *boards)
{
    const struct row_journal *journal = boards->journal;
    return journal && journal->is_on && !journal->has_failed &&
           journal->board_count == boards->all.count;
}

bool boards_undo(struct boards *boards)
{
    struct row_journal old = *boards->journal;
    if (old.rows.count == 0) return true;
    *boards->journal = (struct row_journal){.is_on = true, .board_count = old.board_count};
    bool has_memory = true;
    for (uint32_t i = old.rows.count; has_memory && i-- > 0;) {
        const struct displaced_row *it = &old.rows.items[i];
        struct board *board = boards_find_numbered(boards, it->key, it->mode, it->season);
        old.columns.size -= it->columns_size;
        struct span columns = {0};
        if (it->columns_size > 0)
            columns = (struct span){old.columns.data + old.columns.size, it->columns_size};
        has_memory = it->was_there ? board_restore(board, it->row, columns)
                                   : board_remove(board, it->row.gamer);
    }
    free(old.rows.items);
    buffer_free(&old.columns);
    return has_memory && !boards->journal->has_failed;
}

void journal_free(struct row_journal *journal)
{
    if (!journal) return;
    free(journal->rows.items);
    buffer_free(&journal->columns);
    free(journal);
}
