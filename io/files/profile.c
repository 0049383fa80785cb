#include "io/files/profile.h"

#include "events/util/near_miss.h"
#include "io/files/characters.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define FLAT_AVATAR "flatAvatar" /* CNA's description is the member "avatar". */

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

static struct display_name read_display_name(const struct json *object)
{
    struct span text = {0};
    playlog_ticks renamed = 0;
    json_get_string(json_member(object, "displayName"), &text);
    json_get_int_within(json_member(object, "renamedTicks"), 0, PLAYLOG_TICKS_MAX, &renamed);
    return display_name_of(span_trim(text), renamed);
}

static struct kept_avatar read_avatar(const struct json *object)
{
    struct kept_avatar kept = {0};
    struct span digits;
    if (json_get_string(json_member(object, FLAT_AVATAR), &digits)) avatar_parse(digits, &kept.own);
    if (json_get_string(json_member(object, "avatar"), &digits))
        description_parse(digits, &kept.description);
    return kept;
}

bool profile_from_json(const struct json *object, struct profile *profile)
{
    struct span gamertag;
    if (!json_get_string(json_member(object, "gamertag"), &gamertag)) return false;
    if (!is_profile_name(gamertag)) return false;
    *profile = profile_named(gamertag);
    profile->name = read_display_name(object);
    profile->avatar = read_avatar(object);
    read_setting(object, SETTING_AUTO_SIGN_IN, profile);
    for (const struct setting_group *group = groups; group < groups + COUNT_OF(groups); group++) {
        const struct json *members = json_member(object, group->name);
        for (enum profile_setting setting = group->first; members && setting < group->end;
             setting++)
            read_setting(members, setting, profile);
    }
    return true;
}

/* Returns the group that holds a setting, or NULL if the profile itself does. */
static const struct setting_group *group_of(enum profile_setting setting)
{
    for (const struct setting_group *group = groups; group < groups + COUNT_OF(groups); group++) {
        if (setting >= group->first && setting < group->end) return group;
    }
    return NULL;
}

/* Tells whether a name is the word, a slip for it, or a fair part of it such as "difficulty". */
static bool resembles(struct span name, const char *word)
{
    const size_t fair_size = 4;
    struct span whole = span_of(word);
    for (size_t at = 0; name.size >= fair_size && at + name.size <= whole.size; at++) {
        if (span_equal_ignoring_case(name, (struct span){word + at, name.size})) return true;
    }
    return is_near_miss(whole, name);
}

static int find_resembling_setting(struct span name)
{
    int found = vocabulary_find(&setting_words, name);
    for (int setting = 0; found < 0 && setting < SETTING_COUNT; setting++) {
        if (resembles(name, setting_words.words[setting])) found = setting;
    }
    return found;
}

static void object_to(const struct profile_review *review, const struct json *member,
                      const char *advice, const char *word)
{
    remarks_add(review->objections, review->gamertag, "%s, line %" PRIu32 ": %s is not read; %s%s",
                review->path, json_source_line(member), json_quote(json_name(member)).text, advice,
                word);
}

static void review_value(const struct profile_review *review, const struct json *member,
                         enum profile_setting setting)
{
    uint32_t value = 0;
    if (json_is(member, JSON_NULL) || setting_from_json(setting, member, &value)) return;
    const char *const *choices = choices_of(setting);
    char wanted[64] = "true or false, without quotes";
    if (choices)
        (void)snprintf(wanted, sizeof wanted, "\"%s\", \"%s\" or \"%s\"", choices[0], choices[1],
                       choices[2]);
    else if (is_color(setting) || setting == SETTING_PORTRAIT)
        (void)snprintf(wanted, sizeof wanted, "a string of %s hex digits",
                       is_color(setting) ? "# and 6" : "8");
    object_to(review, member, "it must be ", wanted);
}

/* Reviews a member of this group or, if that is NULL, of the profile itself. */
static void review_setting(const struct profile_review *review, const struct json *member,
                           const struct setting_group *group)
{
    int found = find_resembling_setting(json_name(member));
    if (found < 0) {
        /* A profile's other members may be another program's, as CNA's "avatar" is. */
        if (group) object_to(review, member, "there is no such setting in ", group->name);
        return;
    }
    enum profile_setting setting = (enum profile_setting)found;
    const struct setting_group *home = group_of(setting);
    const char *word = setting_words.words[setting];
    char place[64];
    (void)snprintf(place, sizeof place, "\"%s\" in %s", word, home ? home->name : "the profile");
    if (home == group && is_word(json_name(member), word))
        review_value(review, member, setting);
    else
        object_to(review, member, "write ", place);
}

static void review_group(const struct profile_review *review, const struct json *member,
                         const struct setting_group *group)
{
    if (!is_word(json_name(member), group->name)) {
        object_to(review, member, "write ", json_quote(span_of(group->name)).text);
    } else if (json_is(member, JSON_OBJECT)) {
        for (const struct json *it = json_first(member); it; it = json_next(it))
            review_setting(review, it, group);
    } else if (!json_is(member, JSON_NULL)) {
        object_to(review, member, "it must be ", "an object");
    }
}

static const struct setting_group *find_resembling_group(struct span name)
{
    for (const struct setting_group *group = groups; group < groups + COUNT_OF(groups); group++) {
        if (resembles(name, group->name)) return group;
    }
    return NULL;
}

static void review_display_name(const struct profile_review *review, const struct json *member)
{
    struct span text = {0};
    if (!is_word(json_name(member), "displayName"))
        object_to(review, member, "write ", "\"displayName\"");
    else if (!json_get_string(member, &text) ||
             (text.size > 0 && !is_display_name(span_trim(text))))
        object_to(review, member, "it must be ", DISPLAY_NAME_RULE);
}

static void review_avatar(const struct profile_review *review, const struct json *member)
{
    struct span digits;
    if (json_is(member, JSON_NULL)) return;
    if (!json_get_string(member, &digits) || !avatar_parse(digits, &(struct avatar){0}))
        object_to(review, member, "it must be ", "the 96 lower-case hex digits of an avatar");
}

void profile_review(const struct profile_review *review, const struct json *object)
{
    for (const struct json *member = json_first(object); member; member = json_next(member)) {
        const struct setting_group *group = find_resembling_group(json_name(member));
        if (group)
            review_group(review, member, group);
        else if (is_word(json_name(member), FLAT_AVATAR))
            review_avatar(review, member);
        else if (resembles(json_name(member), "displayName"))
            review_display_name(review, member);
        else
            review_setting(review, member, NULL);
    }
}

void profile_review_top_level(const struct profile_review *review, const struct json *root)
{
    for (const struct json *member = json_first(root); member; member = json_next(member)) {
        struct span name = json_name(member);
        if (find_resembling_group(name) || find_resembling_setting(name) >= 0)
            object_to(review, member, "it belongs in one of the ", "\"profiles\"");
    }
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

static void put_display_name(struct json_writer *json, const struct display_name *name)
{
    json_put_text(json_key(json, "displayName"), name->text);
    json_put_int(json_key(json, "renamedTicks"), name->renamed);
}

static void put_avatar(struct json_writer *json, const struct avatar *avatar)
{
    if (avatar->origin == AVATAR_NONE)
        json_put_null(json_key(json, FLAT_AVATAR));
    else
        json_put_hex(json_key(json, FLAT_AVATAR), avatar_span(avatar));
}

void profile_put_patch(struct json_writer *json, const struct profile *profile, uint32_t settings)
{
    json_begin_object(json);
    if (settings & SETTING_BIT(SETTING_AUTO_SIGN_IN))
        put_setting(json, profile, SETTING_AUTO_SIGN_IN);
    json_put_text(json_key(json, "gamertag"), profile->gamertag);
    if (settings & DISPLAY_NAME_BIT) put_display_name(json, &profile->name);
    if (settings & AVATAR_BIT) put_avatar(json, &profile->avatar.own);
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
