/*
 * A replay that `playlog prove` has started gathers evidence. The game's public calls bring it
 * here, so nothing that the recording supplies by itself can count. Any other client has no
 * `proving`, and these functions then do nothing. The process ends once the evidence is complete.
 */
#ifndef ENGINE_CLIENT_PROOFS_PROVING_H
#define ENGINE_CLIENT_PROOFS_PROVING_H

#include "engine/client/client.h"

/* Returns whether the variables ask for evidence. */
bool proving_is_asked(void);

/* Begins to gather it. This comes before the bundle is opened. */
playlog_result proving_begin(playlog_client *client, struct span game_version);
void proving_free(playlog_client *client);

/* Fails if the recorded session needs another version of the game, or a later playlog. */
playlog_result proving_check_versions(playlog_client *client,
                                      const struct session_start_event *start);

/* The game has taken this state, or this data, from the recording. */
void proving_note_state(playlog_client *client, struct span state);
void proving_note_data(playlog_client *client, const struct game_data_event *data);

/* The game is about to submit this call to rate. */
void proving_note_rating(playlog_client *client, const struct event *call);

/* The game has gone on without the recording's checkpoint, which is no fault of the player's. */
void proving_note_no_restore(playlog_client *client);

/* The replay has stopped, or could not start, for this reason. */
void proving_note_stop(playlog_client *client, const playlog_error *stop);

#endif
