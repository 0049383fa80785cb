/* The stored state of a server: its rows, and for each title the same state that a game has. */
#ifndef PROJECTIONS_SERVICE_SERVICE_H
#define PROJECTIONS_SERVICE_SERVICE_H

#include "projections/service/expiring.h"
#include "projections/service/tables.h"
#include "projections/state.h"

/* A state that is kept elsewhere deals with some events itself, and says so by returning true. */
struct fold_filter {
    bool (*takes)(struct fold_filter *filter, const struct event *event, struct origin origin);
};

struct service {
    struct tables *tables;
    /* A row for each of these would take too much memory. */
    struct expiring_list request_ids;
    struct expiring_list committed_epochs;
    ARRAY(struct state) titles; /* Title 1 is first. The gamers' names are in the store's state. */
    struct boards trusted; /* This ranks the trusted claims, from which it follows: see claims.h. */
    uint32_t title;        /* The request that is being folded is for this title; else it is 0. */
    const struct service *hindsight; /* During a refold, this has the final rules and bans. */
    struct fold_filter *filter;
};

/* Returns an empty state, or NULL if memory ran out. */
struct service *service_create(void);
void service_free(struct service *service);

static inline int64_t unix_seconds(playlog_ticks time)
{
    return (time - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND;
}

/* Returns the running time, in seconds, for a request at this time. Request IDs expire by it. */
static inline int64_t running_seconds(const struct service *service, playlog_ticks wall)
{
    return unix_seconds(server_clock_running(tables_clock(service->tables), wall));
}

/* Returns the jump whose shift corrects the time of an event, which only a refold knows. */
static inline struct clock_jump jump_in_hindsight(const struct service *service, uint64_t position)
{
    if (!service->hindsight) return (struct clock_jump){0};
    return server_clock_jump_at(tables_clock(service->hindsight->tables), position);
}

/* Returns whether only a server's store has events of this type. */
static inline bool is_service_event(enum event_type type)
{
    return event_infos[type].family == FAMILY_SERVER;
}

/* Returns the state of the title with this number, or NULL. */
static inline struct state *service_title(const struct service *service, uint32_t title)
{
    return title - 1 < service->titles.count ? &service->titles.items[title - 1] : NULL;
}

/* Returns the gamer who has this gamertag in any case, or had it before a rename, or 0. */
gamer_id gamertag_owner(const struct state *state, struct span gamertag);

/* Folds any event of a server's store. */
struct outcome service_fold(struct state *state, const struct event *event, struct origin origin);

/* Folds a row of an image. Errors: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY. */
playlog_result service_restore_row(struct state *state, const struct event *event);

/* Removes a gamer's progress from every title. Returns false if memory ran out. */
bool service_remove_gamer(struct service *service, gamer_id gamer);

/* Returns whether the gamer's ban at this position counts. In a refold, one that ends does not. */
bool service_ban_holds(const struct service *service, gamer_id gamer, uint64_t position);

/* Returns whether any title's boards wait for a refold. */
bool service_needs_history(const struct service *service);

/* Turns a server's state into one title's, like a game's. Returns false if memory ran out. */
bool service_choose_title(struct state *state, uint32_t number);

#endif
