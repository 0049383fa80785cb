#include "projections/avatars.h"

/* Returns the place of the gamer's entry, or the count if there is none. */
static uint32_t place_of(const struct avatars *avatars, gamer_id gamer)
{
    uint32_t place = 0;
    while (place < avatars->all.count && avatars->all.items[place].gamer != gamer)
        place++;
    return place;
}

struct kept_avatar avatars_find(const struct avatars *avatars, gamer_id gamer)
{
    uint32_t place = place_of(avatars, gamer);
    return place < avatars->all.count ? avatars->all.items[place].kept : (struct kept_avatar){0};
}

bool avatars_fold(struct avatars *avatars, const struct event *event)
{
    uint32_t place = place_of(avatars, event_gamer(event));
    if (place == avatars->all.count) {
        if (!array_reserve(&avatars->all, 1)) return false;
        array_push(&avatars->all, (struct account_avatar){.gamer = event_gamer(event)});
    }
    kept_avatar_fold(&avatars->all.items[place].kept, event);
    return true;
}

void avatars_remove_gamer(struct avatars *avatars, gamer_id gamer)
{
    uint32_t place = place_of(avatars, gamer);
    if (place == avatars->all.count) return;
    struct account_avatar *at = &avatars->all.items[place];
    memmove(at, at + 1, (--avatars->all.count - place) * sizeof *at);
}
