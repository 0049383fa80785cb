/* A journal keeps the rows that changes to boards have displaced, so that those can be undone. */
#ifndef PROJECTIONS_BOARDS_JOURNAL_H
#define PROJECTIONS_BOARDS_JOURNAL_H

#include "projections/boards/boards.h"

struct displaced_row {
    uint32_t key;
    int32_t mode;
    uint32_t season;
    bool was_there; /* If not, `row` has only its gamer. */
    struct row row;
    uint32_t columns_size;
};

struct row_journal {
    bool is_on;
    bool has_failed;
    uint32_t board_count; /* There were so many boards when it began. */
    ARRAY(struct displaced_row) rows;
    struct buffer columns; /* It has those of each row in turn. */
};

/* These begin an empty journal, which returns false if memory ran out, and end it. */
bool boards_begin_journal(struct boards *boards);
void boards_end_journal(struct boards *boards);

/* Returns whether the journal has all that has happened to the boards since it began. */
bool boards_can_undo(const struct boards *boards);

/*
 * Undoes the journal's changes, and journals that in their place, so a second call does them again.
 * Returns false if memory ran out, which leaves the boards unusable.
 */
bool boards_undo(struct boards *boards);

/* Notes a gamer's row, which may be NO_ITEM, before it changes. The board must have a journal. */
void journal_note(const struct board *board, gamer_id gamer, uint32_t row);

/* Frees a journal, which may be NULL. */
void journal_free(struct row_journal *journal);

#endif
