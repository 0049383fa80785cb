/* The stored state of a server: its rows, and for each title the same state that a game has. */
#ifndef PROJECTIONS_SERVICE_SERVICE_H
#define PROJECTIONS_SERVICE_SERVICE_H

#include "projections/service/tables.h"
#include "projections/state.h"

struct service {
    struct tables *tables;
    ARRAY(struct state) titles; /* by number, from 0; the gamers' names are in the store's state */
    uint32_t title;             /* of the request whose facts are being folded; else 0 */
};

/* NULL if memory ran out. */
struct service *service_create(void);
void service_free(struct service *service);

static inline bool is_service_event(enum event_type type)
{
    return event_infos[type].family == FAMILY_SERVER;
}

/* NULL for a number that is no title's. */
static inline struct state *service_title(const struct service *service, uint32_t title)
{
    return title - 1 < service->titles.count ? &service->titles.items[title - 1] : NULL;
}

/* Folds any event of a server's store. */
struct outcome service_fold(struct state *state, const struct event *event, struct origin origin);

/* Folds a row of an image. Errors: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY. */
playlog_result service_restore_row(struct state *state, const struct event *event);

bool service_remove_gamer(struct service *service, gamer_id gamer);

struct board_rule rule_of_board(const struct board_event *it);

/* Turns a server's state into that of one of its titles, as if it were a game's. False if memory
 * ran out. */
bool service_choose_title(struct state *state, uint32_t number);

#endif
