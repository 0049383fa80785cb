/* All of a store's leaderboards. */
#ifndef PROJECTIONS_BOARDS_BOARDS_H
#define PROJECTIONS_BOARDS_BOARDS_H

#include "events/util/keyed_index.h"
#include "projections/boards/rules.h"

/* A server has a rule for each mode of a key. */
struct mode_rule {
    struct board_rule rule;
    bool is_template;   /* It is mode 0's, and holds for every mode that has none of its own. */
    bool is_arbitrated; /* Only the results of Ranked games count. */
};

struct boards {
    struct rules rules;
    struct keyed_index modes; /* A server has these two in place of `rules`. */
    ARRAY(struct mode_rule) mode_rules;
    bool has_unranked; /* A server has kept a rating off the boards that another rule may let in. */
    struct names keys; /* every key that was ever rated, with or without effect */
    struct renames renames; /* They hold at once. A refold then moves the ratings. */
    ARRAY(struct board) all;
    struct index index;
    uint32_t latest; /* Ratings come in runs, so the last board is tried first. */

    struct names revocations; /* each rating that was ever revoked, as an encoded key */
    ARRAY(bool) is_revoked;   /* It follows those numbers, from 0, and is false once undone. */

    /*
     * Earlier ratings have changed their meaning. Until a refold replaces the boards, they go on by
     * the old rules, and new ones wait in `next_rules`.
     */
    bool needs_history;
    bool has_next_rules;
    struct rules next_rules;
    /* During a refold the rules and revocations are final, and events about them do nothing. */
    bool has_hindsight;
    /* A running game sets this, as none of its reads may stop to sort a large board. */
    bool keeps_ranks;
    struct row_journal *journal; /* Only a running server has one (journal.h). */
};

void boards_free(struct boards *boards);

/* Returns the key under which a board's rows are kept. The functions below take any of its keys. */
struct span boards_key(const struct boards *boards, struct span key);

/* Returns a board, or NULL if nothing has been rated there. It lasts until the next fold. */
struct board *boards_find(struct boards *boards, struct span key, int32_t mode, uint32_t season);

/* Does the same by the key's number. */
struct board *boards_find_numbered(struct boards *boards, uint32_t number, int32_t mode,
                                   uint32_t season);

/* Finds a board or adds it. Returns NULL if memory ran out. */
struct board *boards_open(struct boards *boards, struct span key, int32_t mode, uint32_t season);

/* Returns the revocation that would withdraw a submission, with no reason yet. */
struct rating_revocation_event revocation_of(struct span key, int32_t mode,
                                             const struct submission *submission);

/* Returns whether the rating that this revocation names is revoked. */
bool boards_is_revoked(const struct boards *boards, const struct rating_revocation_event *target);

/* Returns the rule that a server has for this mode, or NULL if it has no such board. */
const struct mode_rule *boards_mode_rule(const struct boards *boards, struct span key,
                                         int32_t mode);

/* Returns the rule by which a board now takes and ranks ratings. */
struct board_rule boards_rule(const struct boards *boards, struct span key, int32_t mode);

/* Does as boards_find, for the season that `time` is in. */
struct board *boards_find_at(struct boards *boards, struct span key, int32_t mode,
                             playlog_ticks time);

/* Applies a rating to the board of the season that `time` is in. */
struct outcome boards_submit(struct boards *boards, struct span key, int32_t mode,
                             playlog_ticks time, const struct submission *submission);

/* Returns what boards_submit would, but changes nothing. */
struct outcome boards_consider(struct boards *boards, struct span key, int32_t mode,
                               playlog_ticks time, const struct submission *submission);

/* Returns the rules that were set last, even if they still wait for a refold. */
static inline const struct rules *boards_latest_rules(const struct boards *boards)
{
    return boards->has_next_rules ? &boards->next_rules : &boards->rules;
}

/* Replaces the rules, or sets `needs_history` if earlier ratings would change their meaning. */
playlog_result boards_set_rules(struct boards *boards, struct span definitions);

/* Takes only the renames from those definitions, as a server does. It may set `needs_history`. */
playlog_result boards_set_renames(struct boards *boards, struct span definitions);

/* Each function below returns false if memory ran out. */

/* Sets a mode's rule, or `needs_history` if earlier ratings would change their meaning. */
bool boards_set_mode_rule(struct boards *boards, struct span key, int32_t mode,
                          struct mode_rule rule);

/* Sets a mode's rule as release one did: only its bounds change, and rows outside them go. */
bool boards_tighten(struct boards *boards, struct span key, int32_t mode, struct mode_rule rule);

/* These fold a revocation, and restore one from an image by its encoded key. */
bool boards_revoke(struct boards *boards, const struct rating_revocation_event *revocation);
bool boards_restore_revocation(struct boards *boards, struct span key, bool is_revoked);

/* Removes a gamer's row from every board. */
bool boards_remove_gamer(struct boards *boards, gamer_id gamer);

/* Prepares empty boards for a refold, with the rules, renames and revocations of `final`. */
bool boards_take_hindsight(struct boards *boards, const struct boards *final);

/* Ranks the large boards now, and others as they grow large. */
bool boards_keep_ranks(struct boards *boards);

#endif
