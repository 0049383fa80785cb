/* The world's server: playlogd's own rules on a log in memory, provisioned with the game's title.
 */
#ifndef REPLAY_FUZZ_WORLD_SERVER_H
#define REPLAY_FUZZ_WORLD_SERVER_H

#include "service/box/box.h"

/* It holds the title's files as the server takes them, for all runs. Start from zero. */
struct provision {
    struct admin_plan *plan;
};

void provision_free(struct provision *provision);

struct world_server {
    bool is_open;
    struct server_box box;
    struct names usernames;
    uint32_t player; /* The game has last signed in under this username. */
};

/* Opens a server. Close it in any case. Errors: PLAYLOG_INVALID_TITLE. */
playlog_result server_open(struct world_server *server, struct provision *provision,
                           const char *title_directory, playlog_error *error);
void server_close(struct world_server *server);

/* Serves a request. Whoever signs in under a new username first gets an account of that name. */
void server_serve(struct world_server *server, struct server_request *request, bool is_from_game);

/* Returns the gamertag of the account that the game has signed in to, or "". */
const char *server_player(const struct world_server *server);

/* Has the operator end that account's sign-ins. */
void server_revoke_player(struct world_server *server);

#endif
