/*
 * The fold of a board that asks for proof. Each rating there is a claim, and a gamer's row is the
 * best of their claims that may be shown. The bar is the Nth best rating that is trusted, so a
 * forged one cannot move it. Claims are part of the boards: no handler's facts may depend on them.
 */
#ifndef PROJECTIONS_SERVICE_CLAIMS_H
#define PROJECTIONS_SERVICE_CLAIMS_H

#include "projections/facts.h"
#include "projections/service/service.h"

enum claim_standing {
    CLAIM_BELOW_BAR,   /* It is shown unproven, as N trusted ratings are better. */
    CLAIM_NEEDS_PROOF, /* It is shown only if its recording is pending, and the rule allows that. */
    CLAIM_PROVEN,
    CLAIM_EXEMPT, /* It is older than the rule, or an operator's seed, and so trusted too. */
    CLAIM_STANDINGS,
};

/* Returns the rule by which the title's board asks for proof, or NULL. */
const struct proof_rule_event *claims_rule(const struct service *service, uint32_t title,
                                           struct span key);

/* Returns the key of a rating's claim. Only a synced rating has an identity, and a recording. */
static inline struct claim_event claim_key(uint32_t title, const struct event *event,
                                           const struct submission *it, uint64_t position)
{
    if (event->type != EVENT_synced_rating)
        return (struct claim_event){title, it->gamer, .sequence = position};
    return (struct claim_event){title, it->gamer, it->session, .sequence = it->sequence};
}

/* These find the row of the same rating in the other table, or NULL. */
static inline const struct proof_event *proof_of_claim(const struct tables *tables,
                                                       const struct claim_event *it)
{
    return FIND_ROW(tables, proof, .title = it->title, .gamer = it->gamer, .session = it->session,
                    .sequence = it->sequence);
}

static inline const struct claim_event *claim_of_proof(const struct tables *tables,
                                                       const struct proof_event *it)
{
    return FIND_ROW(tables, claim, .title = it->title, .gamer = it->gamer, .session = it->session,
                    .sequence = it->sequence);
}

/* Walks the claims that the same gamer has on the same board, mode and season. */
static inline struct walker claims_of_row(const struct tables *tables, const struct claim_event *it)
{
    return index_walk(tables, INDEX_claim_of_row, it);
}

/* Returns the rating, or on an ascending board its complement, so that more is always better. */
int64_t claim_merit(const struct service *service, const struct claim_event *claim);

/* Returns the better of two claims on one board, or the first of equals. Either may be NULL. */
const struct claim_event *better_claim(const struct service *service, const struct claim_event *a,
                                       const struct claim_event *b);

/* Returns whether a claim needs proof, and its recording waits for its first replay. */
bool claim_is_pending(const struct tables *tables, const struct claim_event *claim);

/* Returns the proof, pending or proven, of a row with this rating, or NULL if it needs none. */
const struct proof_event *proof_of_row(const struct tables *tables, const struct claim_event *row,
                                       int64_t rating);

/* Folds a rating of the current request's title. `rated_as` is its key as it was recorded. */
struct outcome claims_submit(struct service *service, const struct rated *rated,
                             struct span rated_as, const struct event *event, uint64_t position);

/* Each of these returns false if memory ran out. */

/* Follows a row that has just been put in its table, if it is a `proof` or an image's `claim`. */
bool claims_follow_row(struct service *service, const struct event *event);

/* Removes a gamer's claims from every title, which may lower a bar. */
bool claims_remove_gamer(struct service *service, gamer_id gamer);

#endif
