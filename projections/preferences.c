#include "projections/preferences.h"

struct account_preferences_event preferences_of(const struct preferences *preferences,
                                                gamer_id gamer)
{
    for (uint32_t i = 0; i < preferences->all.count; i++) {
        if (preferences->all.items[i].gamer == gamer) return preferences->all.items[i];
    }
    return (struct account_preferences_event){0};
}

bool preferences_set(struct preferences *preferences, struct account_preferences_event chosen)
{
    if (!array_reserve(&preferences->all, 1)) return false;
    preferences_remove_gamer(preferences, chosen.gamer);
    chosen.seat = 0;
    array_push(&preferences->all, chosen);
    return true;
}

void preferences_remove_gamer(struct preferences *preferences, gamer_id gamer)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < preferences->all.count; i++) {
        if (preferences->all.items[i].gamer != gamer)
            preferences->all.items[kept++] = preferences->all.items[i];
    }
    preferences->all.count = kept;
}
