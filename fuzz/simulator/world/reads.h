/* Reads through the public API, compared with the model. */
#ifndef FUZZ_SIMULATOR_WORLD_READS_H
#define FUZZ_SIMULATOR_WORLD_READS_H

#include "fuzz/simulator/world/world.h"

/* gamer_reads.c */

/* Their presence, achievements, stats and profile; or, once signed out, the refusals. */
void check_gamer(struct game *game, playlog_gamer gamer);

/* board_reads.c */

enum {
    ROW_COLUMNS_MAX = 4
};

struct columns {
    playlog_column all[ROW_COLUMNS_MAX]; /* in reverse order of their names */
    uint32_t count;
};

struct columns columns_of_seed(uint64_t seed);

/* A query, and all else that its answer depends on. */
struct question {
    uint32_t board;
    int32_t mode;
    uint32_t start;
    uint32_t page_size;
    uint32_t pivot; /* a person, or NONE */
    playlog_scope scope;
    bool is_listed[PEOPLE];
    uint32_t seasons_ago;
    playlog_ticks season_of;

    /* Set by question_ask. */
    struct horizon horizon;
    playlog_ticks now;
    playlog_gamer gamers[PEOPLE];
    const char *list[PEOPLE];
};

/* The query for a read that the game makes now. It points into the question. */
playlog_query question_ask(struct question *question, const struct game *game);

/* What the read must return. */
playlog_result question_result(const struct question *question);

void check_page(const struct question *question, const playlog_page *page);

/* Reads and checks a page, and then so many more, each above or below the last. */
void check_board(struct game *game, struct question question, uint32_t turns);

/* All of a board, in the season around `time`; 0 is now. */
void check_whole_board(struct game *game, uint32_t board, int32_t mode, playlog_ticks time);

#endif
