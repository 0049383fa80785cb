/* The display names of a store's local profiles. */
#ifndef PROJECTIONS_DISPLAY_NAMES_H
#define PROJECTIONS_DISPLAY_NAMES_H

#include "events/display_name.h"
#include "events/event.h"
#include "events/util/index.h"

struct named_profile {
    gamer_id gamer;
    struct display_name name;
};

/* A zeroed struct holds no names. */
struct display_names {
    ARRAY(struct named_profile) all; /* in order of id */
};

/* Returns a gamer's name, which is zero if none was ever given. It lasts until the next change. */
const struct display_name *display_names_find(const struct display_names *names, gamer_id gamer);

/* Returns the gamer who has exactly this name, or 0 if none or several have. */
gamer_id display_names_owner(const struct display_names *names, struct span text);

/* Takes the name, unless the gamer has a later one. Returns false if memory ran out. */
bool display_names_put(struct display_names *names, const struct display_name_event *it);

void display_names_remove(struct display_names *names, gamer_id gamer);

#endif
