/*
 * Bringing a local profile's progress to an account. The profile's facts enter the account's outbox
 * with their own identities and times, and are synced like any others. Only a refold has those
 * facts, so a `bringing` asks for one.
 *
 * They change nothing else here. The server may have them already, from another copy of the store,
 * so the account's awards and stats grow only when the mirror copies the server's.
 */
#ifndef PROJECTIONS_BRINGING_H
#define PROJECTIONS_BRINGING_H

#include "projections/boards/boards.h"
#include "projections/outbox.h"

struct state;

struct brought_profile {
    gamer_id profile;
    gamer_id account; /* It is 0 until one has brought it, and once that one is erased. */
    uint8_t mark;
    bool is_named; /* A `bringing_source` has named it, and no `bringing` has followed yet. */
    bool has_more; /* It has earned something since it was last brought. */
};

typedef ARRAY(struct brought_profile) brought_profiles;

/* A zeroed struct is that of a store where nobody has been asked. */
struct bringings {
    brought_profiles profiles;
    ARRAY(gamer_id) answered; /* These accounts have brought a profile, or declined to. */

    /* A refold knows who brings whom in the end, and keeps those profiles' facts until then. */
    bool has_hindsight;
    brought_profiles final;
    struct outbox kept;
};

void bringings_free(struct bringings *bringings);

/* Returns what is known of a profile. It is all zero if no account has asked for it. */
struct brought_profile bringings_find(const struct bringings *bringings, gamer_id profile);

/* Returns whether the account has brought a profile, or declined to. */
bool bringings_has_answered(const struct bringings *bringings, gamer_id account);

/* Returns the mark for a profile. It is the same in each copy of the store, and never 0. */
uint8_t bringings_choose_mark(const struct bringings *bringings, gamer_id profile,
                              struct span gamertag, gamer_id account);

/* These fold the two events. The second refuses a profile that another account has brought. */
struct outcome bringings_fold_source(struct bringings *bringings,
                                     const struct bringing_source_event *source);
struct outcome bringings_fold(struct state *state, const struct bringing_event *bringing);

/* Returns whether any fact can matter to bringings_follow. */
static inline bool bringings_are_following(const struct bringings *bringings)
{
    return bringings->profiles.count > 0 || bringings->final.count > 0;
}

/* Takes note of a fact that has been folded with this outcome. Returns false if memory ran out. */
bool bringings_follow(struct state *state, const struct event *fact, struct origin origin,
                      struct outcome outcome);

/* These follow the reset of a gamer's progress, and an erasure, which begins with a reset. */
void bringings_reset_gamer(struct bringings *bringings, gamer_id gamer);
void bringings_erase_gamer(struct bringings *bringings, gamer_id gamer);

/* The first prepares an empty struct for a refold, and returns false if memory ran out. */
bool bringings_take_hindsight(struct bringings *bringings, const struct bringings *final);
void bringings_end_hindsight(struct bringings *bringings);

/* These write and read its part of an image. Reading returns false if memory ran out. */
void bringings_put(struct buffer *out, const struct bringings *bringings);
bool bringings_get(struct reader *in, gamer_id last_gamer, struct bringings *bringings);

#endif
