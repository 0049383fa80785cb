/* What a title declares about its boards. */
#ifndef PROJECTIONS_BOARDS_RULES_H
#define PROJECTIONS_BOARDS_RULES_H

#include "projections/boards/board.h"
#include "projections/renames.h"

struct rules {
    struct buffer encoded; /* The definitions' texts point into this. */
    struct names keys;
    struct renames former_keys; /* as the file declares them */
    ARRAY(struct board_definition_event) definitions;
};

/*
 * Replaces `rules` with the definitions of a board_rules event.
 * Errors, which change nothing: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY.
 */
playlog_result rules_set(struct rules *rules, struct span definitions);
void rules_free(struct rules *rules);

/* Returns a board's definition. One that is not declared is descending, and keeps the latest. */
const struct board_definition_event *rules_definition(const struct rules *rules, struct span key);

/* Returns the part of that definition which decides how ratings are folded. */
struct board_rule rules_rule(const struct rules *rules, struct span key);

enum {
    RATING_TEXT_SIZE = 32
};

/* Writes a rating as people read it: 83120 becomes "1:23.120" on a board of times. */
void rating_format(const struct board_definition_event *definition, int64_t rating,
                   char text[RATING_TEXT_SIZE]);

#endif
