/*
 * Which keys stand for the same achievement, or the same board. Facts keep the key that they were
 * recorded with, and count under the one that the title's latest files use.
 */
#ifndef PROJECTIONS_RENAMES_H
#define PROJECTIONS_RENAMES_H

#include "events/codec.h"
#include "events/util/names.h"

/* A zeroed struct renames nothing. The two tables are numbered alike. */
struct renames {
    struct names formers;
    struct names currents;
};

void renames_free(struct renames *renames);

static inline uint32_t renames_count(const struct renames *renames)
{
    return names_count(&renames->formers);
}

/* Returns the key that now stands for this one, which is mostly the key itself. */
static inline struct span renames_resolve(const struct renames *renames, struct span key)
{
    uint32_t number = renames_count(renames) > 0 ? names_find(&renames->formers, key) : 0;
    return number ? names_get(&renames->currents, number) : key;
}

/* Returns whether two keys stand for the same thing. */
static inline bool renames_match(const struct renames *renames, struct span a, struct span b)
{
    return span_equal(renames_resolve(renames, a), renames_resolve(renames, b));
}

/* Finds the next former key of a current one. Start `*number` at 0. Returns false at the end. */
bool renames_next_former(const struct renames *renames, struct span current, uint32_t *number,
                         struct span *former);

/* Returns the number in `keys` of this key, or else of one that stands for the same, or 0. */
uint32_t renames_find(const struct renames *renames, const struct names *keys, struct span key);

bool renames_equal(const struct renames *a, const struct renames *b);

/* Each function below returns false if memory ran out. Free its output in either case. */

bool renames_add(struct renames *renames, struct span former, struct span current);
bool renames_copy(struct renames *empty, const struct renames *from);

/*
 * Works out what holds once a title's file is recorded, which has `keys` and declares `declared`.
 * What was `known` stays known, so an older version of the game keeps the progress of a newer one:
 * its own key becomes the current one again. Only a file that has both keys parts them.
 */
bool renames_update(struct renames *empty, const struct renames *known, const struct names *keys,
                    const struct renames *declared);

/* Appends a `former_key` part for each. */
bool renames_encode(const struct renames *renames, bool is_board, struct encoder *parts);

#endif
