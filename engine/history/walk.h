/* A walk yields every event of a log in order, with its position and the gamers' names. */
#ifndef ENGINE_HISTORY_WALK_H
#define ENGINE_HISTORY_WALK_H

#include "io/log/read.h"
#include "projections/facts.h"
#include "projections/state.h"

struct logged_event {
    struct event event;
    uint64_t position;
    uint64_t sequence;
    const struct commit *commit;
};

static inline struct origin origin_of(const struct logged_event *logged)
{
    return (struct origin){logged->commit, logged->position};
}

/* Returns a rating of this state's log as a revocation names it. */
static inline struct rated rated_for_revoking(const struct state *state,
                                              const struct logged_event *logged)
{
    return state->chosen_title ? rated_on_server(&state->boards, &logged->event, origin_of(logged))
                               : rated_in(&logged->event, origin_of(logged));
}

/* Some of a log's events, in order. Whoever made the list keeps what they point to. */
struct event_list {
    ARRAY(struct logged_event) all;
};

struct walk {
    struct scan scan;
    uint64_t after;
    const struct session_id *only; /* If set, other sessions' commits are not decoded. */
    uint32_t only_title;           /* If set, a server's requests in other titles are skipped. */
    uint32_t title;                /* The latest request was in this title. */
    const struct namesakes *namesakes; /* If set, each event has the gamer for whom it counts. */
    struct names gamers;               /* This holds every gamer introduced so far. */
    const struct event_list *list;     /* If set, the walk yields just these events, as they are. */
    uint32_t listed;
    struct decoder decoder;
    struct logged_event current;
};

/* Starts a walk at the event after a position. Free the walk in any case. */
playlog_result walk_start(struct walk *walk, struct log *log, uint64_t after, playlog_error *error);

/* Gets the next event, which lasts until the next call, or NULL if there is none yet. */
playlog_result walk_next(struct walk *walk, const struct logged_event **logged,
                         playlog_error *error);

void walk_free(struct walk *walk);

#endif
