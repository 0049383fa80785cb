#include "guide/wording.h"

#include "events/language.h"
#include "events/util/names.h"
#include "guide/screens/characters.h"
#include "guide/translations.h"
#include "io/files/title.h"
#include "io/json/event_json.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    FONT_SIZE_MAX = 64 << 20
};

/* A text of a lower rank replaces one of a higher. A title's translation ranks by its distance. */
#define RANK_OF_TITLE (LANGUAGE_UNSUITED - 2)
#define RANK_OF_BUILT_IN (LANGUAGE_UNSUITED - 1)

#define LIST_PHRASE(name, english) {#name, english},
static const struct {
    const char *name;
    const char *english;
} phrases[PHRASE_COUNT] = {PHRASES(LIST_PHRASE)};

struct wording_reader {
    const char *directory;
    struct path path;
    struct language language;
    struct names text_names;
    uint32_t ranks[TEXT_COUNT];
    struct wording *wording;
    playlog_error *error;
};

/* Where texts come from: their rank, and their language's rule for plurals. */
struct text_origin {
    uint32_t rank;
    plural_rule *rule;
};

struct text_name text_name_of(uint32_t text)
{
    struct text_name name;
    if (text < PHRASE_COUNT)
        (void)snprintf(name.text, sizeof name.text, "%.47s", camel_case(phrases[text].name).text);
    else
        (void)snprintf(name.text, sizeof name.text, "presence%s",
                       presence_wordings[text - PHRASE_COUNT].name);
    return name;
}

static playlog_result refuse_member(const struct wording_reader *reader, const struct json *member,
                                    const char *message)
{
    return fail(reader->error, PLAYLOG_INVALID_TITLE, "%s, line %" PRIu32 ": %s %s",
                reader->path.text, json_source_line(member), json_quote(json_name(member)).text,
                message);
}

static bool is_named(const struct json *member, const char *name)
{
    return span_equal(json_name(member), span_of(name));
}

bool text_is_counted(uint32_t text)
{
    static const enum phrase counted[] = {COUNTED_PHRASES};
    for (size_t i = 0; i < COUNT_OF(counted); i++) {
        if (counted[i] == text) return true;
    }
    return false;
}

static playlog_result read_string(const struct wording_reader *reader, const struct json *member,
                                  struct span *text)
{
    if (json_get_string(member, text) && is_dialog_text(*text)) return PLAYLOG_OK;
    return refuse_member(reader, member, "must be a string of up to 255 characters");
}

static playlog_result read_forms(const struct wording_reader *reader, const struct json *forms,
                                 struct span *other)
{
    for (const struct json *form = json_first(forms); form; form = json_next(form)) {
        if (vocabulary_find(&plural_words, json_name(form)) < 0)
            return refuse_member(reader, form, "is not one of zero, one, two, few, many and other");
        TRY(read_string(reader, form, other));
    }
    if (json_get_string(json_member(forms, "other"), other)) return PLAYLOG_OK;
    return refuse_member(reader, forms, "needs the form \"other\"");
}

static playlog_result read_phrase(struct wording_reader *reader, const struct json *member,
                                  struct text_origin source)
{
    uint32_t number = is_named(member, "title")
                          ? PHRASE_this_game
                          : names_find(&reader->text_names, json_name(member)) - 1;
    if (number >= TEXT_COUNT) return refuse_member(reader, member, "is not a text of the Guide");
    struct span text = {0};
    bool has_forms = json_is(member, JSON_OBJECT) && text_is_counted(number);
    TRY(has_forms ? read_forms(reader, member, &text) : read_string(reader, member, &text));
    if (text.size == 0 || source.rank == LANGUAGE_UNSUITED || source.rank > reader->ranks[number])
        return PLAYLOG_OK;
    reader->ranks[number] = source.rank;
    reader->wording->phrases[number] = text;
    reader->wording->plurals[number] =
        (struct plural_forms){has_forms ? member : NULL, source.rule};
    return PLAYLOG_OK;
}

static playlog_result read_phrases(struct wording_reader *reader, const struct json *object,
                                   struct text_origin source)
{
    if (json_kind(object) != JSON_OBJECT) return refuse_member(reader, object, "must be an object");
    for (const struct json *member = json_first(object); member; member = json_next(member))
        TRY(read_phrase(reader, member, source));
    return PLAYLOG_OK;
}

static playlog_result read_translations(struct wording_reader *reader, const struct json *object)
{
    if (json_kind(object) != JSON_OBJECT) return refuse_member(reader, object, "must be an object");
    for (const struct json *member = json_first(object); member; member = json_next(member)) {
        struct span tag = json_name(member);
        struct text_origin source = {language_distance(&reader->language, tag),
                                     plural_rule_of(tag)};
        TRY(read_phrases(reader, member, source));
    }
    return PLAYLOG_OK;
}

static playlog_result read_fonts(const struct wording_reader *reader, const struct json *list)
{
    struct wording *wording = reader->wording;
    const char *message = "must be an array of up to 8 paths";
    if (json_kind(list) != JSON_ARRAY || json_count(list) > TITLE_FONTS_MAX)
        return refuse_member(reader, list, message);
    for (const struct json *item = json_first(list); item; item = json_next(item)) {
        struct span *path = &wording->font_paths[wording->font_count];
        if (!json_get_string(item, path)) return refuse_member(reader, list, message);
        TRY(title_read_asset(reader->directory, *path, FONT_SIZE_MAX,
                             &wording->fonts[wording->font_count++], reader->error));
    }
    return PLAYLOG_OK;
}

static playlog_result read_members(struct wording_reader *reader, const struct json *root)
{
    if (json_kind(root) != JSON_OBJECT)
        return fail(reader->error, PLAYLOG_INVALID_TITLE, "%s: the top level must be an object",
                    reader->path.text);
    struct text_origin untranslated = {RANK_OF_TITLE, plural_rule_of(span_of("en"))};
    for (const struct json *member = json_first(root); member; member = json_next(member)) {
        if (is_named(member, "title"))
            TRY(read_phrase(reader, member, untranslated));
        else if (is_named(member, "texts"))
            TRY(read_phrases(reader, member, untranslated));
        else if (is_named(member, "translations"))
            TRY(read_translations(reader, member));
        else if (is_named(member, "fonts"))
            TRY(read_fonts(reader, member));
        else if (!is_named(member, "hide") && !is_named(member, "colors") &&
                 !is_named(member, "$schema"))
            return refuse_member(
                reader, member, "is not one of title, hide, colors, fonts, texts and translations");
    }
    return style_read(root, reader->path.text, &reader->wording->style, reader->error);
}

static playlog_result read_built_in(struct wording_reader *reader)
{
#define LIST_TRANSLATION(id, tag) {tag, {(const char *)translation_##id, translation_##id##_size}},
    const struct {
        const char *tag;
        struct span json;
    } translations[] = {TRANSLATIONS(LIST_TRANSLATION)};
    for (size_t i = 0; i < COUNT_OF(translations); i++) {
        struct span tag = span_of(translations[i].tag);
        if (language_distance(&reader->language, tag) == LANGUAGE_UNSUITED) continue;
        struct json_document *document = &reader->wording->built_in;
        TRY(json_parse(translations[i].json, tag.data, (struct json_options){0}, document,
                       reader->error));
        return read_phrases(reader, document->root,
                            (struct text_origin){RANK_OF_BUILT_IN, plural_rule_of(tag)});
    }
    return PLAYLOG_OK;
}

static playlog_result read_all(struct wording_reader *reader)
{
    for (uint32_t text = 0; text < TEXT_COUNT; text++) {
        reader->ranks[text] = LANGUAGE_UNSUITED;
        if (!names_add(&reader->text_names, span_of(text_name_of(text).text)))
            return fail_no_memory(reader->error);
    }
    TRY(read_built_in(reader));
    if (!reader->directory || !reader->directory[0]) return PLAYLOG_OK;
    struct json_document *document = &reader->wording->document;
    TRY(title_read_document(reader->directory, GUIDE_FILE, &reader->path, document, reader->error));
    return document->root ? read_members(reader, document->root) : PLAYLOG_OK;
}

static void set_english(struct wording *wording)
{
    *wording = (struct wording){0};
    for (enum phrase phrase = 0; phrase < PHRASE_COUNT; phrase++)
        wording->phrases[phrase] = span_of(phrases[phrase].english);
}

static playlog_result read_or_reset(const char *directory, struct span language,
                                    struct wording *wording, playlog_error *error)
{
    set_english(wording);
    struct wording_reader reader = {directory, .language = language_of(language),
                                    .wording = wording, .error = error};
    playlog_result result = read_all(&reader);
    names_free(&reader.text_names);
    if (result != PLAYLOG_OK) wording_free(wording);
    return result;
}

playlog_result wording_read(const char *directory, struct span language, struct wording *wording,
                            playlog_error *error)
{
    playlog_result result = read_or_reset(directory, language, wording, error);
    playlog_error second;
    if (result != PLAYLOG_OK) read_or_reset(NULL, language, wording, &second);
    return result;
}

void wording_free(struct wording *wording)
{
    for (uint32_t i = 0; i < wording->font_count; i++)
        buffer_free(&wording->fonts[i]);
    json_document_free(&wording->built_in);
    json_document_free(&wording->document);
    set_english(wording);
}

struct span wording_counted(const struct wording *wording, enum phrase phrase, uint64_t count)
{
    const struct plural_forms *plural = &wording->plurals[phrase];
    struct span form = {0};
    if (plural->forms)
        json_get_string(json_member(plural->forms, plural_words.words[plural->rule(count)]), &form);
    return form.size > 0 ? form : wording->phrases[phrase];
}
