/* The page of voice: the owner's mode in its first row, and then each member of the match. */
#ifndef GUIDE_SCREENS_PAGES_VOICE_H
#define GUIDE_SCREENS_PAGES_VOICE_H

#include "engine/session/voice.h"
#include "guide/screens/system.h"

/* Returns the member in this row, or 0. Those of this machine come first. */
playlog_member voice_member_at(struct owner owner, uint32_t row);

/* Returns whether the owner can mute this member, or unmute them. */
bool voice_may_mute(struct owner owner, playlog_member member);

/* Returns whether an outage has kept the owner's block list from coming, which stops all voice. */
bool voice_awaits_server(struct owner owner);

/* Adds a toast for each player whose microphone has just come on, unless they push to talk. */
void voice_announce_microphones(struct session *session);

#endif
