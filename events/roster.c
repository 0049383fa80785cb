#include "events/roster.h"

struct profile profile_named(struct span name)
{
    struct profile profile = {0};
    memcpy(profile.gamertag, name.data, name.size);
    return profile;
}

const struct profile *roster_find(const struct roster *roster, struct span name)
{
    for (uint32_t i = 0; i < roster->count; i++) {
        const struct profile *profile = &roster->profiles[i];
        if (span_equal_ignoring_case(span_of(profile->gamertag), name)) return profile;
    }
    return NULL;
}

void roster_drop(struct roster *roster, struct span name)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < roster->count; i++) {
        if (!span_equal(span_of(roster->profiles[i].gamertag), name))
            roster->profiles[kept++] = roster->profiles[i];
    }
    roster->count = kept;
}

bool roster_equal(const struct roster *a, const struct roster *b)
{
    if (a->count != b->count) return false;
    for (uint32_t i = 0; i < a->count; i++) {
        struct event left = {.type = EVENT_roster_entry, .roster_entry = roster_entry_at(a, i)};
        struct event right = {.type = EVENT_roster_entry, .roster_entry = roster_entry_at(b, i)};
        if (!event_equal(&left, &right)) return false;
        if (strcmp(a->profiles[i].gamertag, b->profiles[i].gamertag) != 0) return false;
    }
    return true;
}

struct roster_entry_event roster_entry_at(const struct roster *roster, uint32_t index)
{
    if (index >= roster->count) return (struct roster_entry_event){0};
    const struct profile *profile = &roster->profiles[index];
    return (struct roster_entry_event){
        .index = index,
        .total = roster->count,
        .auto_sign_in = profile->auto_sign_in,
        .difficulty = profile->defaults.difficulty,
        .sensitivity = profile->defaults.sensitivity,
        .camera = profile->defaults.camera,
        .primary_color = profile->defaults.primary_color,
        .secondary_color = profile->defaults.secondary_color,
        .switches = profile->defaults.switches,
    };
}

void roster_fold(struct roster *roster, const struct roster_entry_event *entry, struct span name)
{
    if (entry->index == 0) roster->count = 0;
    if (roster->count == PLAYLOG_PROFILES_MAX) return;
    if (!is_profile_name(name) || roster_find(roster, name)) return;

    struct profile *profile = &roster->profiles[roster->count++];
    *profile = profile_named(name);
    profile->auto_sign_in = entry->auto_sign_in;
    profile->defaults = (playlog_game_defaults){
        .difficulty = (playlog_difficulty)entry->difficulty,
        .sensitivity = (playlog_sensitivity)entry->sensitivity,
        .camera = (playlog_camera)entry->camera,
        .primary_color = entry->primary_color,
        .secondary_color = entry->secondary_color,
        .switches = entry->switches,
    };
}
