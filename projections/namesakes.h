/*
 * Release one could store a profile twice, under names that differ only in case, and an account is
 * stored again under each new gamertag. Once a `namesake` event has joined them, all that the later
 * gamer has earned counts for the first.
 */
#ifndef PROJECTIONS_NAMESAKES_H
#define PROJECTIONS_NAMESAKES_H

#include "events/event.h"
#include "events/util/names.h"

struct namesake {
    gamer_id gamer;
    gamer_id owner;
};

/* A zeroed struct has joined nobody. */
struct namesakes {
    ARRAY(struct namesake) all;
};

/* Returns the gamer for whom this one's progress counts, who is nearly always the same. */
static inline gamer_id namesakes_owner(const struct namesakes *namesakes, gamer_id gamer)
{
    for (uint32_t i = 0; i < namesakes->all.count; i++) {
        if (namesakes->all.items[i].gamer == gamer) return namesakes->all.items[i].owner;
    }
    return gamer;
}

/* Gives an event to its gamer's owner. An erasure stays, since each name must be erased. */
static inline void namesakes_resolve(const struct namesakes *namesakes, struct event *event)
{
    if (namesakes->all.count > 0 && event->type != EVENT_erasure && event->type != EVENT_namesake)
        event_set_gamer(event, namesakes_owner(namesakes, event_gamer(event)));
}

/* Returns the first gamer who is this account, under any gamertag, or 0. It may read every name. */
gamer_id find_first_of_account(const struct names *gamers, struct span name);

/* Returns the earlier gamer who is this one too, or 0 if there is none or they are joined. */
gamer_id namesakes_find_unjoined(const struct namesakes *namesakes, const struct names *gamers,
                                 gamer_id gamer);

/* These return false if memory ran out. */
bool namesakes_join(struct namesakes *namesakes, struct namesake joined);
bool namesakes_copy(struct namesakes *to, const struct namesakes *from);

/* Undoes each joining that this gamer has a part in. */
void namesakes_remove_gamer(struct namesakes *namesakes, gamer_id gamer);

#endif
