/* A gamer's presence, as people read it. */
#ifndef ENGINE_CLIENT_PRESENCE_H
#define ENGINE_CLIENT_PRESENCE_H

#include "engine/session/session.h"

#include <playlog/gamers.h>

/* Such as "Level 3". Empty if there is none. */
void presence_format(const struct seat *seat, char text[PLAYLOG_PRESENCE_SIZE]);

#endif
