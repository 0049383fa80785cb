#include "io/files/profile.h"

#include "io/files/characters.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Each of these objects in a profile holds a range of the settings, in the order of their enum. */
static const struct setting_group {
    const char *name;
    enum profile_setting first;
    enum profile_setting end;
} groups[] = {
    {"guide", SETTING_PORTRAIT, SETTING_DIFFICULTY},
    {"gameDefaults", SETTING_DIFFICULTY, SETTING_COUNT},
};

static const char *const *choices_of(enum profile_setting setting)
{
    static const char *const choices[][SETTING_CHOICES] = {
        {"Easy", "Normal", "Hard"},
        {"Low", "Medium", "High"},
        {"Back", "Front", "Inside"},
    };
    bool has_choices = setting >= SETTING_DIFFICULTY && setting <= SETTING_CAMERA;
    return has_choices ? choices[setting - SETTING_DIFFICULTY] : NULL;
}

static bool is_color(enum profile_setting setting)
{
    return setting == SETTING_PRIMARY_COLOR || setting == SETTING_SECONDARY_COLOR;
}

/* strtoul stops at the end of `digits`, since a NUL follows them. */
static bool read_hex(struct span digits, size_t count, uint32_t *value)
{
    if (!is_made_of(digits, ASCII_HEX_DIGITS, count, count)) return false;
    *value = (uint32_t)strtoul(digits.data, NULL, 16);
    return true;
}

bool setting_from_json(enum profile_setting setting, const struct json *member, uint32_t *value)
{
    const char *const *choices = choices_of(setting);
    if (!choices && !is_color(setting) && setting != SETTING_PORTRAIT) {
        bool flag = false;
        bool is_flag = json_get_bool(member, &flag);
        *value = flag;
        return is_flag;
    }

    struct span text;
    if (!json_get_string(member, &text)) return false;
    if (is_color(setting)) {
        struct span digits = {text.data + 1, text.size - 1};
        if (text.data[0] != '#' || !read_hex(digits, strlen("rrggbb"), value)) return false;
        *value |= COLOR_OPAQUE;
        return true;
    }
    if (!choices) return read_hex(text, 2 * sizeof *value, value);
    int choice = vocabulary_find(&(struct vocabulary){choices, SETTING_CHOICES}, text);
    *value = (uint32_t)choice;
    return choice >= 0;
}

static void read_setting(const struct json *object, enum profile_setting setting,
                         struct profile *profile)
{
    uint32_t value = 0;
    if (setting_from_json(setting, json_member(object, setting_words.words[setting]), &value))
        profile_set(profile, setting, value);
}

bool profile_from_json(const struct json *object, struct profile *profile)
{
    struct span gamertag;
    if (!json_get_string(json_member(object, "gamertag"), &gamertag)) return false;
    if (!is_profile_name(gamertag)) return false;
    *profile = profile_named(gamertag);
    read_setting(object, SETTING_AUTO_SIGN_IN, profile);
    for (const struct setting_group *group = groups; group < groups + COUNT_OF(groups); group++) {
        const struct json *members = json_member(object, group->name);
        for (enum profile_setting setting = group->first; members && setting < group->end;
             setting++)
            read_setting(members, setting, profile);
    }
    return true;
}

static void put_setting(struct json_writer *json, const struct profile *profile,
                        enum profile_setting setting)
{
    uint32_t value = profile_get(profile, setting);
    const char *const *choices = choices_of(setting);
    char digits[16];
    json_key(json, setting_words.words[setting]);
    if (choices) {
        json_put_text(json, choices[value % SETTING_CHOICES]);
    } else if (is_color(setting) && value == 0) {
        json_put_null(json);
    } else if (is_color(setting)) {
        (void)snprintf(digits, sizeof digits, "#%06" PRIx32, value & ~COLOR_OPAQUE);
        json_put_text(json, digits);
    } else if (setting == SETTING_PORTRAIT) {
        (void)snprintf(digits, sizeof digits, "%08" PRIx32, value);
        json_put_text(json, digits);
    } else {
        json_put_bool(json, value);
    }
}

void profile_put_patch(struct json_writer *json, const struct profile *profile, uint32_t settings)
{
    json_begin_object(json);
    if (settings & SETTING_BIT(SETTING_AUTO_SIGN_IN))
        put_setting(json, profile, SETTING_AUTO_SIGN_IN);
    json_put_text(json_key(json, "gamertag"), profile->gamertag);
    for (const struct setting_group *group = groups; group < groups + COUNT_OF(groups); group++) {
        if (!(settings & (SETTING_BIT(group->end) - SETTING_BIT(group->first)))) continue;
        json_begin_object(json_key(json, group->name));
        for (enum profile_setting setting = group->first; setting < group->end; setting++) {
            if (settings & SETTING_BIT(setting)) put_setting(json, profile, setting);
        }
        json_end_object(json);
    }
    json_end_object(json);
}

void profile_put_defaults(struct json_writer *json, const struct profile *profile)
{
    json_begin_object(json);
    for (enum profile_setting setting = SETTING_DIFFICULTY; setting < SETTING_COUNT; setting++) {
        if (!is_color(setting) || profile_get(profile, setting) != 0)
            put_setting(json, profile, setting);
    }
    json_end_object(json);
}
