/* The ratings that wait for the end of a match's game, in any session of the store. */
#ifndef PROJECTIONS_HELD_H
#define PROJECTIONS_HELD_H

#include "events/codec.h"
#include "events/commit.h"

/* A zeroed struct is empty. A session holds few, so each change encodes them all anew. */
struct held_ratings {
    struct encoder events; /* `held_rating` events, in the order in which they were first held */
};

/* Returns them all: for (struct decoder all = held_all(held); decoder_next(&all, &event);) */
static inline struct decoder held_all(const struct held_ratings *held)
{
    return decoder_of(buffer_span(&held->events.bytes));
}

/* Adds, replaces or removes a rating. Without memory it returns false, changing nothing. */
bool held_put(struct held_ratings *held, struct held_rating_event rating);

/* Removes all ratings of a gamer. It fails in the same way. */
bool held_remove_gamer(struct held_ratings *held, gamer_id gamer);

/*
 * Finds the next rating that a release counts, whose spans last until the next change. Returns
 * false if there is none. A server needs a holder's ratings in order, so an account's release also
 * counts the earlier ones whose own release could not be written.
 */
bool held_next_released(const struct held_ratings *held,
                        const struct released_rating_event *release,
                        struct held_rating_event *found);

/* Makes a copy that lacks one rating. Returns false if memory ran out. */
bool held_without(const struct held_ratings *held, const struct held_rating_event *rating,
                  struct held_ratings *copy);

/* Puts a copy in the place of `held`, or else frees it. Returns `is_wanted`. */
bool held_adopt(struct held_ratings *held, struct held_ratings *copy, bool is_wanted);

/* Returns the event that releases a rating. */
struct event held_release(const struct held_rating_event *it, bool is_for_server);

/*
 * Returns the session under which a holder's ratings go to a server. A server takes each session's
 * entries only in rising order, and the holder's later awards may be sent before these.
 */
struct session_id held_outbox_session(struct span holder);

#endif
