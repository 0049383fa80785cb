/* Fetching a proven run. */
#ifndef ENGINE_CLIENT_PROOFS_GHOSTS_H
#define ENGINE_CLIENT_PROOFS_GHOSTS_H

#include "engine/client/client.h"

/* Makes the ghost that is being delivered. Its file goes to the tape, or comes from there. */
playlog_result client_make_ghost(playlog_client *client, void **object);

#endif
