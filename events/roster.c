#include "events/roster.h"

struct profile profile_named(struct span name)
{
    struct profile profile = {0};
    memcpy(profile.gamertag, name.data, name.size);
    return profile;
}

static uint32_t switch_bit(enum profile_setting setting)
{
    return UINT32_C(1) << (setting - SETTING_FIRST_SWITCH);
}

uint32_t profile_get(const struct profile *profile, enum profile_setting setting)
{
    const playlog_game_defaults *defaults = &profile->defaults;
    if (setting >= SETTING_FIRST_SWITCH) return (defaults->switches & switch_bit(setting)) != 0;
    const uint32_t values[SETTING_FIRST_SWITCH] = {
        [SETTING_AUTO_SIGN_IN] = profile->auto_sign_in,
        [SETTING_PORTRAIT] = profile->portrait,
        [SETTING_SILENT] = profile->is_silent,
        [SETTING_REDUCED_MOTION] = profile->reduces_motion,
        [SETTING_DIFFICULTY] = defaults->difficulty,
        [SETTING_SENSITIVITY] = defaults->sensitivity,
        [SETTING_CAMERA] = defaults->camera,
        [SETTING_PRIMARY_COLOR] = defaults->primary_color,
        [SETTING_SECONDARY_COLOR] = defaults->secondary_color,
    };
    return values[setting];
}

bool setting_allows(enum profile_setting setting, uint32_t value)
{
    switch (setting) {
    case SETTING_PORTRAIT:
        return true;
    case SETTING_DIFFICULTY:
    case SETTING_SENSITIVITY:
    case SETTING_CAMERA:
        return value < SETTING_CHOICES;
    case SETTING_PRIMARY_COLOR:
    case SETTING_SECONDARY_COLOR:
        return value == 0 || value >= COLOR_OPAQUE;
    default:
        return value <= 1;
    }
}

void profile_set(struct profile *profile, enum profile_setting setting, uint32_t value)
{
    playlog_game_defaults *defaults = &profile->defaults;
    switch (setting) {
    case SETTING_AUTO_SIGN_IN:
        profile->auto_sign_in = value;
        break;
    case SETTING_PORTRAIT:
        profile->portrait = value;
        break;
    case SETTING_SILENT:
        profile->is_silent = value;
        break;
    case SETTING_REDUCED_MOTION:
        profile->reduces_motion = value;
        break;
    case SETTING_DIFFICULTY:
        defaults->difficulty = (playlog_difficulty)value;
        break;
    case SETTING_SENSITIVITY:
        defaults->sensitivity = (playlog_sensitivity)value;
        break;
    case SETTING_CAMERA:
        defaults->camera = (playlog_camera)value;
        break;
    case SETTING_PRIMARY_COLOR:
        defaults->primary_color = value;
        break;
    case SETTING_SECONDARY_COLOR:
        defaults->secondary_color = value;
        break;
    default:
        defaults->switches &= ~switch_bit(setting);
        if (value) defaults->switches |= switch_bit(setting);
    }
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
        const struct profile *left = &a->profiles[i];
        const struct profile *right = &b->profiles[i];
        if (strcmp(left->gamertag, right->gamertag) != 0) return false;
        for (enum profile_setting setting = 0; setting < SETTING_COUNT; setting++) {
            if (profile_get(left, setting) != profile_get(right, setting)) return false;
        }
    }
    return true;
}

static struct roster_entry_event entry_at(const struct roster *roster, uint32_t index)
{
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

bool roster_next_event(const struct roster *roster, uint32_t *step, struct event *event,
                       const struct profile **profile)
{
    uint32_t index = *step / 2;
    if (index >= roster->count) return false;
    const struct profile *it = &roster->profiles[index];
    *profile = it;
    if ((*step)++ % 2 == 0) {
        *event =
            (struct event){.type = EVENT_roster_entry, .roster_entry = entry_at(roster, index)};
        if (!it->portrait && !it->is_silent && !it->reduces_motion) (*step)++;
    } else {
        *event = (struct event){.type = EVENT_roster_preferences};
        event->roster_preferences =
            (struct roster_preferences_event){0, it->portrait, it->is_silent, it->reduces_motion};
    }
    return true;
}

static void fold_entry(struct roster *roster, const struct roster_entry_event *entry,
                       struct span name)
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

void roster_fold(struct roster *roster, const struct event *event, struct span name)
{
    if (event->type == EVENT_roster_entry) {
        fold_entry(roster, &event->roster_entry, name);
        return;
    }
    struct profile *profile = roster_edit(roster, name);
    if (!profile) return;
    profile->portrait = event->roster_preferences.portrait;
    profile->is_silent = event->roster_preferences.silent;
    profile->reduces_motion = event->roster_preferences.reduced_motion;
}
