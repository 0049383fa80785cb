/* A store that is open for reading. Nothing here creates or changes one. */
#ifndef REPLAY_STORE_READING_H
#define REPLAY_STORE_READING_H

#include "engine/audit/audit.h"
#include "engine/history/history.h"
#include "engine/views/views.h"
#include "io/files/settings.h"
#include "replay/cli/invocation.h"

struct store {
    struct locations locations;
    struct history history;
    struct log_head head; /* when it was opened */
    struct state state;   /* empty until it is loaded */
    playlog_ticks now;    /* the time of --at, or else the clock's; it picks the season */
    struct roster roster; /* the file's, once a gamer has been looked for there */
    struct host_locale locale;
    ARRAY(gamer_id) friends; /* of the gamer of --friends, in a server's store */
    struct server_context server;
};

/* Finds the store that --store, --app or PLAYLOG_STORE names. It need not exist. */
playlog_result store_locate(const struct options *options, struct locations *locations,
                            playlog_error *error);

/* These open that store, or a bundle. Call store_close even if they fail. */
playlog_result store_open(const struct options *options, struct store *store, playlog_error *error);
playlog_result store_open_bundle(const char *path, struct store *store, playlog_error *error);
void store_close(struct store *store);

/* Folds the log as far as --at says. */
playlog_result store_fold(const struct options *options, struct store *store, playlog_error *error);

/* Folds the log. In a server's store, it then selects that title. */
playlog_result store_load(const struct options *options, struct store *store, playlog_error *error);

/* Finds the number of the title with this id, or with NULL of the only one, in a server's state. */
playlog_result state_find_title(const struct state *state, const char *game, uint32_t *number,
                                playlog_error *error);

/* Opens the store, calls `read` and closes it. */
playlog_result read_store(const struct invocation *call, store_reader *read, playlog_error *error);

/* Does the same with the state loaded, and with the catalog and rules of --title in place. */
playlog_result read_state(const struct invocation *call, store_reader *read, playlog_error *error);

/* Fails if `path` lies in the store or bundle that is being read, which a slip must not destroy. */
playlog_result store_check_output(const struct store *store, const char *path,
                                  playlog_error *error);

struct gamer {
    gamer_id id;      /* 0 for a profile that only the roster has */
    const char *name; /* as it is stored; it lasts until the next search */
};

/*
 * Finds a gamer by exact name, or else ignoring case. It adds to the state the names of those who
 * came after its position, and who therefore have no progress in it. It warns of others who have
 * the same gamertag. Errors: PLAYLOG_NOT_FOUND.
 */
playlog_result store_find_gamer(struct store *store, const char *gamertag, struct gamer *gamer,
                                playlog_error *error);

/* Returns what the engine's views need in order to read this state. */
struct viewer store_viewer(struct store *store);

#endif
