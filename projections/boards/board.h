/* One mode and season of a leaderboard: a row for each gamer. */
#ifndef PROJECTIONS_BOARDS_BOARD_H
#define PROJECTIONS_BOARDS_BOARD_H

#include "events/commit.h"
#include "projections/boards/ranking.h"
#include "projections/boards/row_map.h"

/* A rule holds all that decides how a board's ratings are folded. */
struct board_rule {
    enum board_direction direction;
    enum board_keep keep;
    enum board_season season;
    int64_t minimum;
    int64_t maximum;
};

static inline bool board_rule_allows(const struct board_rule *rule, int64_t rating)
{
    return rating >= rule->minimum && rating <= rule->maximum;
}

struct board {
    uint32_t key; /* its number in boards.keys */
    int32_t mode;
    uint32_t season;
    struct board_rule rule;
    row_array rows;
    struct row_map by_gamer;
    CHUNKED(struct row_columns *) columns; /* by row, up to the last that had any */
    struct ranking ranking;      /* It is built when first needed, and then kept current. */
    struct row_journal *journal; /* It is that of `boards`, or NULL. */
};

struct submission {
    gamer_id gamer;
    bool imported; /* It may fill a gap or be a better best, but never replaces progress. */
    int64_t rating;
    struct span columns;
    uint64_t position;
    /* A revocation names it by this identity. An imported rating has none, and goes by its value,
     * or the next import would bring it back. */
    struct span session;
    uint64_t sequence;
};

/* An outcome says what the fold of a fact did. */
struct outcome {
    playlog_result result;
    bool changed;
    bool is_queued; /* The fact is in the outbox, and a server will decide the rest. */
    int64_t rating; /* The gamer has this rating afterwards, if the fact was a rating. */
};

/* Returns what a rating does to a row that holds `held`, whatever the rule's bounds. */
struct outcome board_rule_combine(const struct board_rule *rule, int64_t held, int64_t rating);

void board_free(struct board *board);

/* Makes room for more rows, of gamers up to `highest`. Returns false if memory ran out. */
bool board_reserve(struct board *board, uint32_t extra, gamer_id highest);

/* Returns the gamer's row, or NO_ITEM. */
uint32_t board_find(const struct board *board, gamer_id gamer);

/* Prefetches these gamers' rows, so that their cache misses overlap. */
void board_prefetch(const struct board *board, const gamer_id *gamers, uint32_t count);

/* These return a row's gamer, its rating, and its encoded columns. */
static inline gamer_id board_gamer(const struct board *board, uint32_t row)
{
    return row_at(&board->rows, row)->gamer;
}

int64_t board_rating(const struct board *board, uint32_t row);
struct span board_columns(const struct board *board, uint32_t row);

/* Returns what board_submit would, but changes nothing. */
struct outcome board_consider(const struct board *board, const struct submission *submission);

/* Applies a rating by the board's rule. After PLAYLOG_NO_MEMORY the board is as it was. */
struct outcome board_submit(struct board *board, const struct submission *submission);

/* Puts a row back as it was, whatever the rule. Returns false if memory ran out. */
bool board_restore(struct board *board, struct row restored, struct span columns);

/* Removes a gamer's row, whose number another row may take. Returns false if memory ran out. */
bool board_remove(struct board *board, gamer_id gamer);

/* Builds `ranking`, which board_place needs too. Returns false if memory ran out. */
bool board_rank(struct board *board);

/* Counts the rows that rank before this one. */
static inline uint32_t board_place(const struct board *board, uint32_t row)
{
    return ranking_place(&board->ranking, &board->rows, row);
}

#endif
