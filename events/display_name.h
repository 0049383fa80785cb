/* A display name is what people call a gamer, in any script. The gamertag is what identifies them.
 */
#ifndef EVENTS_DISPLAY_NAME_H
#define EVENTS_DISPLAY_NAME_H

#include "events/vocabulary.h"

#define DISPLAY_NAME_RULE \
    "a display name: 1 to 32 characters of UTF-8, with no control codes and no spaces at its ends"

/* Of two names for one gamer, the later counts. An empty text stands for the gamertag. */
struct display_name {
    playlog_ticks renamed; /* It is 0 if that is not known. */
    char text[PLAYLOG_DISPLAY_NAME_SIZE];
};

/* Returns whether a text meets DISPLAY_NAME_RULE, shows something, and forces no direction. */
bool is_display_name(struct span text);

/* Copies a text. One that is no display name becomes empty. */
struct display_name display_name_of(struct span text, playlog_ticks renamed);

struct derived_gamertag {
    char text[PLAYLOG_PROFILE_NAME_MAX + 1];
};

/*
 * Makes a gamertag of a name that is folded and normalized. Unless it is one already, that is its
 * first letters or "Player", and digits from a hash of all of it; each later `attempt` gives other
 * digits. All machines derive the same, so a merge joins the profiles of one name, and no others.
 */
struct derived_gamertag gamertag_derive(struct span name, uint32_t attempt);

#endif
