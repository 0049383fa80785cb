/*
 * One player's events in one title, and the state that they alone fold to. The fold, the audit and
 * `why` are those of the tools, and take as long as this player's history, not the store's.
 */
#ifndef SERVICE_CONSOLE_DATA_PLAYER_HISTORY_H
#define SERVICE_CONSOLE_DATA_PLAYER_HISTORY_H

#include "engine/audit/audit.h"
#include "service/console/data/index.h"

/* Set the first six members, and perhaps `bounds`. It is valid until `live` or `index` changes. */
struct player_history {
    const struct console_index *index;
    const struct state *live; /* This is the whole server's state. */
    gamer_id gamer;
    uint32_t title;
    playlog_ticks until; /* What the server received later is left out. */
    playlog_ticks now;
    const struct board_bounds_event *bounds; /* If set, the fold takes these for that board's. */

    struct event_list events; /* These are the player's own, and the title's definitions. */
    struct state state;       /* It is like a game's. No rating in it waits for proof. */
    struct server_context server;
    struct audit audit;
};

/* Fills in `events`, or returns false if memory ran out. Free the history in any case. */
bool player_history_list(struct player_history *history);

/* Does the same, and fills in `state`. */
playlog_result player_history_fold(struct player_history *history, playlog_error *error);

/* Does the same, and fills in `audit`, which lists all their awards and ratings. */
playlog_result player_history_audit(struct player_history *history, playlog_error *error);

void player_history_free(struct player_history *history);

/* Returns an event with the times that it would have had, had the server's clock been right. */
struct event player_history_event(const struct player_history *history,
                                  const struct logged_event *logged);

#endif
