/* A session of the tool. It writes as any game does, through the public API. */
#ifndef REPLAY_STORE_WRITING_H
#define REPLAY_STORE_WRITING_H

#include "events/roster.h"
#include "replay/cli/invocation.h"

#include <playlog/playlog.h>

/* Opens a client, and creates the store if need be. It prints problems as warnings. */
playlog_result writing_open(const struct options *options, playlog_client **client,
                            playlog_error *error);

/*
 * Opens it likewise, and finds the local profile that has this gamertag, or else this display name.
 * If none has, the name itself must be a valid gamertag.
 * Errors: PLAYLOG_INVALID_GAMERTAG, PLAYLOG_INVALID_ARGUMENT (several have the name).
 */
playlog_result writing_open_for(const struct options *options, const char *name,
                                playlog_client **client, struct profile *profile,
                                playlog_error *error);

/* Passes on the result of a call on the client, with its message if it is a failure. */
playlog_result writing_explain(const playlog_client *client, playlog_result result,
                               playlog_error *error);

/* Closes the client. Returns `result`, or if that is a success, the result of closing. */
playlog_result writing_close(playlog_client *client, playlog_result result, playlog_error *error);

#endif
