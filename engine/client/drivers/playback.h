/*
 * The driver of a game's own replay. The game makes its calls as ever, and a script stands in for
 * the clock, the store and the server: it supplies each input in the update and turn that had it.
 */
#ifndef ENGINE_CLIENT_DRIVERS_PLAYBACK_H
#define ENGINE_CLIENT_DRIVERS_PLAYBACK_H

#include "engine/session/session.h"

/* Makes this the client's driver, and starts the bundle's session. `is_loud` prints why it ends. */
playlog_result playback_open(playlog_client *client, const char *bundle, bool is_loud);

/* The rest is for calls whose inputs are not in their own event, and so come from the recording. */

/* Returns the event that is expected next if it is of this type and this update, or else NULL. */
const struct input *playback_expects(playlog_client *client, enum event_type type);

/* Returns the data that comes next if it is of this update and no event precedes it, or else NULL.
 */
const struct game_data_event *playback_next_data(playlog_client *client);

/*
 * The first gives the checkpoint at which the replay has yet to start, or a save that comes next,
 * and returns whether there is one. The second moves the replay's data past it.
 */
bool playback_next_checkpoint(playlog_client *client, struct event *checkpoint);
void playback_take_checkpoint(playlog_client *client);

/*
 * Supplies the next event, even if it is a call, on the way to a checkpoint. A sign-in that takes a
 * seat also takes the next of `spellings`, which are the seats' gamertags as the game had them.
 */
playlog_result playback_skip_event(playlog_client *client, struct reader *spellings);

/* Supplies all the events of an import, and gives what it returned. */
playlog_result playback_import(playlog_client *client, struct buffer *counts);

/* Stops the replay at a wait that cannot end, since the recording has something else next. */
playlog_result playback_give_up(playlog_client *client);

#endif
