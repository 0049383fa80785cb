/* How the Guide follows a server, and opens its screens about other gamers. For guide.c. */
#ifndef GUIDE_SCREENS_ONLINE_H
#define GUIDE_SCREENS_ONLINE_H

#include "guide/screens/guide.h"

/* Sees every event of a session that has a service. */
void follow_server(struct session *session, const struct event *event);

/* Each puts a screen up. */
void open_at_gamer(struct turn *turn, const struct input *call);
void open_at_compose(struct turn *turn, const struct guide_compose_event *call);
void open_at_game_invite(struct turn *turn, const struct guide_invite_event *call);

/* Does nothing if the invitation has gone meanwhile. */
void open_at_invitation(struct turn *turn);

#endif
