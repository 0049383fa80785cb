#include "replay/inspect/missing_characters.h"

#include "guide/screens/characters.h"
#include "replay/output/output.h"

#include <stdlib.h>

#define UNTRANSLATED "default"

enum {
    PRINTED_MAX = 30
};

struct character_search {
    const struct view *view;
    struct names languages;
    ARRAY(struct names) missing; /* by language, from 0 */
    bool has_failed;
};

static void search_text(struct character_search *search, struct names *missing, struct span text)
{
    for (size_t at = 0, end = 0; missing && at < text.size; at = end) {
        end = character_end(text, at);
        struct span character = {text.data + at, end - at};
        if (view_has_character(search->view, character) || names_find(missing, character)) continue;
        search->has_failed |= !names_add(missing, character);
    }
}

/* Returns a language's missing characters, which last until the next call, or NULL. */
static struct names *find_language(struct character_search *search, struct span language)
{
    uint32_t number = names_find(&search->languages, language);
    if (number == 0 && array_reserve(&search->missing, 1)) {
        number = names_add(&search->languages, language);
        if (number > 0) array_push(&search->missing, (struct names){0});
    }
    search->has_failed |= number == 0;
    return number > 0 ? &search->missing.items[number - 1] : NULL;
}

static void search_achievement(struct character_search *search, struct span language,
                               struct span name, struct span description, struct span how_to_earn)
{
    struct names *missing = find_language(search, language);
    search_text(search, missing, name);
    search_text(search, missing, description);
    search_text(search, missing, how_to_earn);
}

static void search_definitions(struct character_search *search, const struct encoder *definitions)
{
    struct decoder decoder = decoder_of(buffer_span(&definitions->bytes));
    for (struct event part; decoder_next(&decoder, &part);) {
        if (part.type == EVENT_achievement_definition) {
            const struct achievement_definition_event *it = &part.achievement_definition;
            search_achievement(search, span_of(UNTRANSLATED), it->name, it->description,
                               it->how_to_earn);
        } else if (part.type == EVENT_achievement_translation) {
            const struct achievement_translation_event *it = &part.achievement_translation;
            search_achievement(search, it->language, it->name, it->description, it->how_to_earn);
        } else if (part.type == EVENT_board_definition) {
            const struct board_definition_event *it = &part.board_definition;
            search_text(search, find_language(search, span_of(UNTRANSLATED)),
                        it->title.size > 0 ? it->title : it->key);
        }
    }
}

/* Searches a string, or all of those in an object. */
static void search_json(struct character_search *search, struct names *missing,
                        const struct json *value)
{
    struct span text;
    if (json_get_string(value, &text)) search_text(search, missing, text);
    if (!json_is(value, JSON_OBJECT)) return;
    for (const struct json *member = json_first(value); member; member = json_next(member))
        search_json(search, missing, member);
}

static void search_guide_file(struct character_search *search, const struct json *root)
{
    struct names *missing = find_language(search, span_of(UNTRANSLATED));
    search_json(search, missing, json_member(root, "title"));
    search_json(search, missing, json_member(root, "texts"));
    const struct json *translations = json_member(root, "translations");
    if (!translations) return;
    for (const struct json *it = json_first(translations); it; it = json_next(it))
        search_json(search, find_language(search, json_name(it)), it);
}

static void search_built_in_texts(struct character_search *search)
{
    for (uint32_t i = 0; i < search->missing.count; i++) {
        struct wording wording;
        playlog_error error;
        search->has_failed |=
            wording_read(NULL, names_item(&search->languages, i), &wording, &error) != PLAYLOG_OK;
        for (size_t text = 0; text < COUNT_OF(wording.phrases); text++)
            search_text(search, &search->missing.items[i], wording.phrases[text]);
        wording_free(&wording);
    }
}

static void show_language(struct span language, const struct names *missing)
{
    uint32_t count = names_count(missing);
    print(PLAIN, "  %.*s:", SPAN_PRINT(language));
    begin_object(NULL);
    emit(string, "language", language);
    begin_array("characters");
    for (uint32_t i = 0; i < count; i++) {
        emit(string, NULL, names_item(missing, i));
        if (i < PRINTED_MAX) print(PLAIN, " %.*s", SPAN_PRINT(names_item(missing, i)));
    }
    if (count > PRINTED_MAX) print(PLAIN, " and %u more, which --json lists", count - PRINTED_MAX);
    end_array();
    end_object();
    end_line();
}

void show_missing_characters(const struct title_files *files, const struct wording *wording,
                             const struct view *view)
{
    struct character_search search = {.view = view};
    if (view) {
        if (wording->document.root) search_guide_file(&search, wording->document.root);
        search_definitions(&search, &files->catalog);
        search_definitions(&search, &files->boards);
        search_built_in_texts(&search);
    }
    if (search.has_failed) output_fail_no_memory();

    begin_array("missingCharacters");
    for (uint32_t i = 0, shown = 0; i < search.missing.count; i++) {
        struct names *missing = &search.missing.items[i];
        if (names_count(missing) > 0) {
            if (shown++ == 0)
                print_line(NOTABLE, "Characters that the title's fonts lack, and so must come from "
                                    "the player's system:");
            show_language(names_item(&search.languages, i), missing);
        }
        names_free(missing);
    }
    end_array();
    free(search.missing.items);
    names_free(&search.languages);
}
