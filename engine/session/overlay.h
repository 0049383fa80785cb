/* All that the engine knows of the Guide. guide/ defines these. */
#ifndef ENGINE_SESSION_OVERLAY_H
#define ENGINE_SESSION_OVERLAY_H

#include "engine/session/session.h"

#include <playlog/client.h>

static inline bool is_overlay_event(const struct event *event)
{
    return event_family(event) == FAMILY_GUIDE;
}

/* Its screens, which are as pure as the session that they are part of. */

/* `session->guide`, which free() releases. NULL if memory ran out. */
struct guide *overlay_create(void);

playlog_result overlay_decide(const struct session *session, struct input *call);
bool overlay_is_repeat(const struct session *session, const struct event *event);

/* Sees every accepted event, after the session has folded it. It may add one notice. */
void overlay_fold(struct session *session, const struct input *made);

/* Its host, which has the player's input and the picture. `client->host` is NULL until needed. */

/* Acts on the input since the last call, or in a replay on that of this turn. */
void overlay_update(playlog_client *client);

/* In place of client_pump, for a wait on a dialog. */
playlog_result overlay_run_modal_frame(playlog_client *client);

/* Cancels a dialog, so that its callback runs before the client closes. */
void overlay_close(playlog_client *client);

void overlay_free(playlog_client *client);

#endif
