/* The interface through which the engine reaches the Guide. guide/ defines these functions. */
#ifndef ENGINE_SESSION_OVERLAY_H
#define ENGINE_SESSION_OVERLAY_H

#include "engine/session/session.h"

/* The Guide's screens are as pure as the session that they are part of. */

/* Makes `session->guide`, which free() releases. Returns NULL if memory ran out. */
struct guide *overlay_create(void);

/* These decide an event of the GUIDE family, and tell whether it is a repeat. */
playlog_result overlay_decide(const struct session *session, struct input *call);
bool overlay_is_repeat(const struct session *session, const struct event *event);

/* Folds any accepted event, after the session has. It may add one notice. */
void overlay_fold(struct session *session, const struct input *made);

/* The Guide's host has the player's input and the picture. `client->host` is NULL until needed. */

/* Records what the title hides of the Guide, as the session starts. */
playlog_result overlay_record_title(playlog_client *client);

/* These act on the player's input since the last update, and on a recording's actions of this turn.
 */
void overlay_update(playlog_client *client);
void overlay_replay(playlog_client *client);

/* Runs one frame of a wait for a dialog, in place of client_pump. */
playlog_result overlay_run_modal_frame(playlog_client *client);

/*
 * Has the next update press the keys that lead to a row, and accept it. In a Guide that has just
 * opened, that is the row which signs out. In the sign-in screen it is this profile's, or else the
 * one that asks for a name.
 */
void overlay_choose(playlog_client *client, struct span gamertag);

/* Cancels a dialog, so that its callback runs before the client closes. */
void overlay_close(playlog_client *client);

void overlay_free(playlog_client *client);

#endif
