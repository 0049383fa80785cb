#include "projections/preferences.h"

struct account_preferences_event preferences_of(const struct preferences *preferences,
                                                gamer_id gamer)
{
    for (uint32_t i = 0; i < preferences->all.count; i++) {
        if (preferences->all.items[i].gamer == gamer) return preferences->all.items[i];
    }
    return (struct account_preferences_event){0};
}

static void remove_account(struct preferences *preferences, gamer_id gamer)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < preferences->all.count; i++) {
        if (preferences->all.items[i].gamer != gamer)
            preferences->all.items[kept++] = preferences->all.items[i];
    }
    preferences->all.count = kept;
}

bool preferences_set(struct preferences *preferences, struct account_preferences_event chosen)
{
    if (!array_reserve(&preferences->all, 1)) return false;
    remove_account(preferences, chosen.gamer);
    chosen.seat = 0;
    array_push(&preferences->all, chosen);
    return true;
}

static struct voice_preference_event *find_voice(const struct preferences *preferences,
                                                 gamer_id gamer)
{
    for (uint32_t i = 0; i < preferences->voice.count; i++) {
        if (preferences->voice.items[i].gamer == gamer) return &preferences->voice.items[i];
    }
    return NULL;
}

uint32_t preferred_voice_mode(const struct preferences *preferences, gamer_id gamer)
{
    const struct voice_preference_event *chosen = find_voice(preferences, gamer);
    return chosen ? chosen->mode : 0;
}

bool preferences_set_voice(struct preferences *preferences, struct voice_preference_event chosen)
{
    if (!array_reserve(&preferences->voice, 1)) return false;
    struct voice_preference_event *earlier = find_voice(preferences, chosen.gamer);
    chosen.seat = 0;
    if (earlier)
        *earlier = chosen;
    else
        array_push(&preferences->voice, chosen);
    return true;
}

void preferences_remove_gamer(struct preferences *preferences, gamer_id gamer)
{
    remove_account(preferences, gamer);
    struct voice_preference_event *chosen = find_voice(preferences, gamer);
    if (chosen) *chosen = preferences->voice.items[--preferences->voice.count];
}
