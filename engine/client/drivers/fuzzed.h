/*
 * The driver of a game under `playlog fuzz`. It is the live driver, but the tool's world says what
 * time it is, when the disk writes, what the player does in the Guide and what the network brings.
 * So what happens is an ordinary recorded session.
 */
#ifndef ENGINE_CLIENT_DRIVERS_FUZZED_H
#define ENGINE_CLIENT_DRIVERS_FUZZED_H

#include "io/net/transport.h"

#include <playlog/client.h>

/*
 * Connects a live client that is being opened to the tool at `pipe_name`. It replaces the client's
 * driver and locations, the endpoint and the transport, so that nothing real is used.
 * Errors: PLAYLOG_NOT_SUPPORTED (another client is connected), PLAYLOG_STORAGE.
 */
playlog_result fuzzed_open(playlog_client *client, const char *pipe_name,
                           struct configuration *configuration, const struct transport **transport);

/* Returns whether the tool replaces what this client's game passes to playlog_replayable. */
bool fuzzed_supplies_data(const playlog_client *client);

#endif
