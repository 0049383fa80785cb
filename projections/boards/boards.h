/* All of a store's leaderboards. */
#ifndef PROJECTIONS_BOARDS_BOARDS_H
#define PROJECTIONS_BOARDS_BOARDS_H

#include "projections/boards/rules.h"

struct boards {
    struct rules rules;
    struct names keys; /* every key that was ever rated, with or without effect */
    ARRAY(struct board) all;
    struct index index;
    uint32_t latest; /* Ratings come in runs, so the last board is tried first. */

    /* A rule has changed under existing ratings. The boards mean nothing until they are refolded.
     */
    bool needs_history;
    /* Set while they are refolded: `rules` is final, and earlier ones are passed over. */
    bool rules_are_final;
    /* Set in a running game, where no read may stop to sort a large board. */
    bool keeps_ranks;
};

void boards_free(struct boards *boards);

/* NULL if nothing has been rated there. The pointer lasts until the next fold. */
struct board *boards_find(struct boards *boards, struct span key, int32_t mode, uint32_t season);

/* Finds or adds. NULL if memory ran out. */
struct board *boards_open(struct boards *boards, struct span key, int32_t mode, uint32_t season);

/* `time` decides the season. */
struct outcome boards_submit(struct boards *boards, struct span key, int32_t mode,
                             playlog_ticks time, const struct submission *submission);

/* What boards_submit would answer, with no change made. */
struct outcome boards_consider(struct boards *boards, struct span key, int32_t mode,
                               playlog_ticks time, const struct submission *submission);

playlog_result boards_set_rules(struct boards *boards, struct span definitions);

/* Ranks the large boards now, and others as they grow large. */
bool boards_keep_ranks(struct boards *boards);

#endif
