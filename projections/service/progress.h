/* The folds of a server's awards, stats and ratings, which go into one of its titles. */
#ifndef PROJECTIONS_SERVICE_PROGRESS_H
#define PROJECTIONS_SERVICE_PROGRESS_H

#include "projections/facts.h"
#include "projections/service/service.h"

/* Release one's corrections hold as it made them, until a refold goes by the ratings alone. */
static inline bool folds_as_release_one(const struct service *service, struct origin origin)
{
    return is_of_release_one(origin) && !service->hindsight;
}

/* Gives the gamer, the session and the sequence number of any synced fact. */
#define IDENTITY_OF(fact) \
    ((struct sync_cursor_event){(fact).gamer, (fact).session, (fact).sequence})

/* Returns a row's place among equal ratings, where the lower account id ranks first. */
uint64_t place_among_ties(const struct account_event *account);

/* Returns whether a synced rating's board takes it, and if not why. `now` is when it came. */
enum sync_status admission_of(const struct boards *boards, const struct synced_rating_event *it,
                              playlog_ticks now);

/* Returns a fact with the times that it would have had without the clock's error at this jump. */
struct event shift_fact(struct event event, struct clock_jump jump);

/* Folds a fact of the title that the current request is for. */
struct outcome progress_fold(struct service *service, const struct event *event,
                             struct origin origin);

/* Each of these returns false if memory ran out. */

/* Folds a `placing`, a reset of a title's awards, and a `reply`, which may be a commit's. */
bool progress_place(const struct service *service, struct state *title,
                    const struct placing_event *it);
bool progress_reset(struct state *title, const struct event *event, struct origin origin);
bool progress_note_reply(struct state *title, const struct reply_event *reply);

/* Takes a gamer's row off a Recent board, at the end of its week. */
bool progress_end_week(struct state *title, const struct recent_rating_event *it);

#endif
