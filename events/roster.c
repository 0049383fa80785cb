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

/* These settings have a member of their own. The others are bits of `defaults.switches`. */
#define SETTING_MEMBERS(MEMBER)                   \
    MEMBER(AUTO_SIGN_IN, auto_sign_in)            \
    MEMBER(PORTRAIT, portrait)                    \
    MEMBER(SILENT, is_silent)                     \
    MEMBER(REDUCED_MOTION, reduces_motion)        \
    MEMBER(DIFFICULTY, defaults.difficulty)       \
    MEMBER(SENSITIVITY, defaults.sensitivity)     \
    MEMBER(CAMERA, defaults.camera)               \
    MEMBER(PRIMARY_COLOR, defaults.primary_color) \
    MEMBER(SECONDARY_COLOR, defaults.secondary_color)

uint32_t profile_get(const struct profile *profile, enum profile_setting setting)
{
#define GET_MEMBER(name, member) \
    if (setting == SETTING_##name) return profile->member;
    SETTING_MEMBERS(GET_MEMBER)
    return (profile->defaults.switches & switch_bit(setting)) != 0;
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
#define SET_MEMBER(name, member) \
    if (setting == SETTING_##name) profile->member = value;
    SETTING_MEMBERS(SET_MEMBER)
    if (setting < SETTING_FIRST_SWITCH) return;
    profile->defaults.switches &= ~switch_bit(setting);
    if (value) profile->defaults.switches |= switch_bit(setting);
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
        if (!kept_avatar_equal(&left->avatar, &right->avatar)) return false;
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

enum roster_step {
    STEP_ENTRY,
    STEP_PREFERENCES,
    STEP_AVATAR,
    STEPS_PER_PROFILE,
};

/* Makes the event of a step, and returns whether the profile has anything for it. */
static bool event_at(const struct roster *roster, uint32_t step, struct event *event)
{
    const struct profile *it = &roster->profiles[step / STEPS_PER_PROFILE];
    switch (step % STEPS_PER_PROFILE) {
    case STEP_ENTRY:
        *event = (struct event){.type = EVENT_roster_entry};
        event->roster_entry = entry_at(roster, step / STEPS_PER_PROFILE);
        return true;
    case STEP_PREFERENCES:
        *event = (struct event){.type = EVENT_roster_preferences};
        event->roster_preferences =
            (struct roster_preferences_event){0, it->portrait, it->is_silent, it->reduces_motion};
        return it->portrait || it->is_silent || it->reduces_motion;
    default:
        *event = (struct event){.type = EVENT_roster_avatar};
        event->roster_avatar = (struct roster_avatar_event){
            0, avatar_span(&it->avatar.own), description_span(&it->avatar.description)};
        return event->roster_avatar.avatar.size > 0 || event->roster_avatar.description.size > 0;
    }
}

bool roster_next_event(const struct roster *roster, uint32_t *step, struct event *event,
                       const struct profile **profile)
{
    while (*step < roster->count * STEPS_PER_PROFILE) {
        *profile = &roster->profiles[*step / STEPS_PER_PROFILE];
        if (event_at(roster, (*step)++, event)) return true;
    }
    return false;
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
    if (event->type != EVENT_roster_preferences) {
        kept_avatar_fold(&profile->avatar, event);
        return;
    }
    profile->portrait = event->roster_preferences.portrait;
    profile->is_silent = event->roster_preferences.silent;
    profile->reduces_motion = event->roster_preferences.reduced_motion;
}

uint32_t gamers_find(const struct names *gamers, struct span name)
{
    uint32_t exact = names_find(gamers, name);
    return exact || !is_profile_name(name) ? exact : names_find_any_case(gamers, name);
}
