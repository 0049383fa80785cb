/* All of a store's leaderboards. */
#ifndef PROJECTIONS_BOARDS_BOARDS_H
#define PROJECTIONS_BOARDS_BOARDS_H

#include "events/util/keyed_index.h"
#include "projections/boards/rules.h"

struct boards {
    struct rules rules;
    struct keyed_index modes; /* A server has a rule for each mode of a key, in place of those. */
    ARRAY(struct board_rule) mode_rules;
    struct names keys; /* every key that was ever rated, with or without effect */
    ARRAY(struct board) all;
    struct index index;
    uint32_t latest; /* Ratings come in runs, so the last board is tried first. */

    struct names revocations; /* each rating that was ever revoked, as an encoded key */
    ARRAY(bool) is_revoked;   /* by that number, from 0: false if it has been undone */

    /* Earlier ratings have changed their meaning. The boards mean nothing until they are refolded.
     */
    bool needs_history;
    /* Set while they are refolded: the rules and revocations are final, and events about them idle.
     */
    bool has_hindsight;
    /* Set in a running game, where no read may stop to sort a large board. */
    bool keeps_ranks;
};

void boards_free(struct boards *boards);

/* NULL if nothing has been rated there. The pointer lasts until the next fold. */
struct board *boards_find(struct boards *boards, struct span key, int32_t mode, uint32_t season);

/* Finds or adds. NULL if memory ran out. */
struct board *boards_open(struct boards *boards, struct span key, int32_t mode, uint32_t season);

/* The revocation that would withdraw a submission, with no reason yet. */
struct rating_revocation_event revocation_of(struct span key, int32_t mode,
                                             const struct submission *submission);
bool boards_is_revoked(const struct boards *boards, const struct rating_revocation_event *target);

/* The board of the season that `time` is in. NULL if nothing has been rated there. */
struct board *boards_find_at(struct boards *boards, struct span key, int32_t mode,
                             playlog_ticks time);

/* `time` decides the season. */
struct outcome boards_submit(struct boards *boards, struct span key, int32_t mode,
                             playlog_ticks time, const struct submission *submission);

/* What boards_submit would answer, with no change made. */
struct outcome boards_consider(struct boards *boards, struct span key, int32_t mode,
                               playlog_ticks time, const struct submission *submission);

playlog_result boards_set_rules(struct boards *boards, struct span definitions);

/* Each of these is false if memory ran out. */

/* Of a rule that is set already only the bounds may change. Rows outside them are removed. */
bool boards_set_mode_rule(struct boards *boards, struct span key, int32_t mode,
                          struct board_rule rule);

bool boards_revoke(struct boards *boards, const struct rating_revocation_event *revocation);
bool boards_restore_revocation(struct boards *boards, struct span key, bool is_revoked);
bool boards_remove_gamer(struct boards *boards, gamer_id gamer);

/* Gives empty boards the final rules and revocations of others. */
bool boards_take_hindsight(struct boards *boards, const struct boards *final);

/* Ranks the large boards now, and others as they grow large. */
bool boards_keep_ranks(struct boards *boards);

#endif
