/* The page that brings a local profile's progress to an account, and when it opens by itself. */
#ifndef GUIDE_SCREENS_PAGES_BRING_H
#define GUIDE_SCREENS_PAGES_BRING_H

#include "engine/views/local_progress.h"
#include "guide/screens/system.h"

/* Lists the profiles of the first rows. A row that leaves follows, and perhaps one that declines.
 */
struct bringable bring_profiles(struct owner owner);

/* Returns the label of a row that is so far past the profiles. */
enum phrase bring_label(struct owner owner, uint32_t past_profiles);

/* Returns the player to whom an offer is due, or PLAYLOG_PLAYERS_MAX. */
uint32_t bring_due_player(const struct session *session);

/* Shows that offer. */
void bring_open_prompt(struct action_context *context);

/* Keeps track of whose offer is due. It sees each event before the screen does. */
void bring_follow(struct session *session, const struct event *event);

#endif
