/* Reads an entry of Achievements.json. */
#include "events/protocol.h"
#include "io/files/characters.h"
#include "io/files/language_tags.h"
#include "io/files/settings.h"
#include "io/files/title/entry.h"

#include <stdlib.h>

enum {
    SCORE_MAX = 1000,
    TEXT_SIZE_MAX = PROTOCOL_OWN_TEXT_SIZE_MAX
};

static const struct vocabulary text_members = VOCABULARY("name", "description", "howToEarn");
static const struct vocabulary members =
    VOCABULARY("key", "score", "name", "description", "howToEarn", "display", "hidden", "picture",
               "stat", "threshold", "translations", "formerKeys");

static bool is_picture_or_empty(struct span text)
{
    return text.size == 0 || is_picture_path(text);
}

static const struct text_rule picture_rule = {is_picture_or_empty, PICTURE_PATH_RULE};

static playlog_result read_texts(const struct title_entry *entry, struct span *name,
                                 struct span *description, struct span *how_to_earn)
{
    TRY(entry_read_text(entry, "name", TEXT_SIZE_MAX, name));
    TRY(entry_read_text(entry, "description", TEXT_SIZE_MAX, description));
    return entry_read_text(entry, "howToEarn", TEXT_SIZE_MAX, how_to_earn);
}

static playlog_result read_rule(const struct title_entry *entry,
                                struct achievement_definition_event *definition)
{
    const struct json *stat = json_member(entry->object, "stat");
    const struct json *threshold = json_member(entry->object, "threshold");
    if (stat && !threshold) return entry_fail(entry, stat, "\"stat\" needs a \"threshold\"");
    if (threshold && !stat) return entry_fail(entry, threshold, "\"threshold\" needs a \"stat\"");
    TRY(entry_read_ruled_text(entry, "stat", key_rule, &definition->stat));
    return entry_read_decimal(entry, "threshold", &definition->threshold);
}

/* Takes "hidden" in each form that other lists give it. In doubt, the secret is kept. */
static playlog_result read_secrecy(const struct title_entry *entry, bool *is_hidden)
{
    bool display = true;
    TRY(entry_read_flag(entry, "display", &display));
    *is_hidden = !display;
    const struct json *hidden = json_member(entry->object, "hidden");
    if (!hidden || json_is(hidden, JSON_NULL)) return PLAYLOG_OK;

    struct span value = json_text(hidden);
    bool says_no = is_word(value, "false") || is_word(value, "0");
    if (!says_no && !is_word(value, "true") && !is_word(value, "1"))
        entry_object(entry, "%s must be true or false, and counts as true", "\"hidden\"");
    else if (json_member(entry->object, "display") && display != says_no)
        entry_object(entry, "%s contradicts \"display\"; keep one", "\"hidden\"");
    *is_hidden |= !says_no;
    return PLAYLOG_OK;
}

static playlog_result read_definition(const struct title_entry *entry)
{
    struct event part = {.type = EVENT_achievement_definition};
    struct achievement_definition_event *definition = &part.achievement_definition;
    definition->key = entry->key;
    TRY(entry_require(entry, "score"));
    TRY(entry_read_count(entry, "score", SCORE_MAX, &definition->score));
    TRY(read_texts(entry, &definition->name, &definition->description, &definition->how_to_earn));
    TRY(entry_read_ruled_text(entry, "picture", picture_rule, &definition->picture));
    TRY(read_rule(entry, definition));
    TRY(read_secrecy(entry, &definition->hidden));
    return entry_put_part(entry, &part);
}

static playlog_result check_language(const struct title_entry *entry,
                                     const struct json *translation,
                                     struct names *earlier_languages)
{
    struct span language = json_name(translation);
    if (!is_made_of(language, ASCII_LETTERS ASCII_DIGITS "-", 1, LANGUAGE_MAX))
        return entry_fail(entry, translation,
                          "%s is not a language tag; write 1 to %d letters, digits and hyphens, "
                          "such as \"pt-BR\"",
                          json_quote(language).text, LANGUAGE_MAX);

    playlog_error advice;
    if (language_tag_check(language, &advice) != PLAYLOG_OK)
        entry_object(entry, "%s", advice.message);

    uint32_t earlier = names_find_any_case(earlier_languages, language);
    if (earlier)
        return entry_fail(entry, translation, "%s and %s are the same language; keep one",
                          json_quote(names_get(earlier_languages, earlier)).text,
                          json_quote(language).text);
    return names_add(earlier_languages, language) ? PLAYLOG_OK : fail_no_memory(entry->error);
}

static playlog_result read_translation(const struct title_entry *achievement,
                                       const struct json *object)
{
    struct title_entry entry = *achievement;
    entry.object = object;
    TRY(entry_check_members(&entry, text_members, UNKNOWN_IGNORED));
    entry_remark_on_unread(&entry, text_members, members);

    struct event part = {.type = EVENT_achievement_translation};
    struct achievement_translation_event *texts = &part.achievement_translation;
    texts->language = json_name(object);
    TRY(read_texts(&entry, &texts->name, &texts->description, &texts->how_to_earn));
    return entry_put_part(&entry, &part);
}

/* Reads them in byte order of language, so that reordering the file records no new catalog. */
static playlog_result read_translations(const struct title_entry *entry)
{
    const struct json *translations = json_member(entry->object, "translations");
    if (!translations) return PLAYLOG_OK;
    if (json_kind(translations) != JSON_OBJECT)
        return entry_refuse(entry, translations, "an object with a member for each language");

    json_members sorted = {0};
    if (!json_sort_members(translations, &sorted)) return fail_no_memory(entry->error);
    struct names languages = {0};
    playlog_result result = PLAYLOG_OK;
    for (uint32_t i = 0; i < sorted.count && result == PLAYLOG_OK; i++) {
        result = check_language(entry, sorted.items[i], &languages);
        if (result == PLAYLOG_OK) result = read_translation(entry, sorted.items[i]);
    }
    names_free(&languages);
    free(sorted.items);
    return result;
}

static playlog_result read_achievement(struct title_entry *entry)
{
    if (!json_member(entry->object, "key") && json_member(entry->object, "displayName"))
        return entry_fail(entry, entry->object, "it has no \"key\", and " STEAM_ADVICE);
    TRY(entry_check_members(entry, members, UNKNOWN_IGNORED));
    TRY(entry_read_key(entry));
    entry_remark_on_unread(entry, members, (struct vocabulary){0});
    TRY(read_definition(entry));
    TRY(read_translations(entry));
    return entry_read_former_keys(entry, false);
}

const struct title_format achievements_format = {
    .file_name = "Achievements.json",
    .entries_max = TITLE_ACHIEVEMENTS_MAX,
    .read_entry = read_achievement,
};
