/* Converts one achievement: its key, its texts in each language, and whether it is secret. */
#include "events/protocol.h"
#include "io/files/characters.h"
#include "io/files/settings.h"
#include "io/files/steam_languages.h"
#include "io/steam/importer.h"

enum {
    LANGUAGES_MAX = 64
};

enum steam_text_kind {
    STEAM_NAME,
    STEAM_DESCRIPTION,
    STEAM_TEXT_KINDS,
};

struct steam_translation {
    struct span tag;
    struct span texts[STEAM_TEXT_KINDS];
};

/* The first translation is English, which becomes the achievement's own text. */
struct steam_texts {
    struct steam_importer *importer;
    struct span key;
    struct steam_translation translations[LANGUAGES_MAX];
    uint32_t count;
};

/* Returns the tag for a language of Steam's, or for a tag such as "pt-BR". It is empty for others.
 */
static struct span tag_of(struct span language)
{
    if (steam_language_tag(language)) return span_of(steam_language_tag(language));
    bool is_tag = is_made_of(language, ASCII_LETTERS ASCII_DIGITS "-", 2, LANGUAGE_MAX) &&
                  (language.size == 2 || language.data[2] == '-');
    return is_tag ? language : (struct span){0};
}

/* Finds or adds a language. Returns NULL if there is no room. */
static struct steam_translation *open_translation(struct steam_texts *texts, struct span tag)
{
    for (uint32_t i = 0; i < texts->count; i++) {
        if (span_equal_ignoring_case(texts->translations[i].tag, tag))
            return &texts->translations[i];
    }
    if (texts->count == LANGUAGES_MAX) return NULL;
    texts->translations[texts->count].tag = tag;
    return &texts->translations[texts->count++];
}

static struct span fit_text(const struct steam_texts *texts, struct span text)
{
    size_t size_max = PROTOCOL_OWN_TEXT_SIZE_MAX;
    if (strlen(text.data) < text.size) {
        leave_out(texts->importer, texts->key, "the end of a text, from a NUL on");
        text = span_of(text.data);
    }
    if (!span_is_utf8(text)) {
        leave_out(texts->importer, texts->key, "bytes of a text that are not UTF-8");
        size_max /= strlen(u8"\ufffd"); /* Each of them is written as that. */
    }
    if (text.size > size_max) leave_out(texts->importer, texts->key, "the end of a very long text");
    return span_truncate(text, size_max);
}

static void take_text(struct steam_texts *texts, enum steam_text_kind kind, struct span language,
                      const struct steam_node *node)
{
    struct span text = steam_text(node);
    if (node->size > 1) leave_out(texts->importer, texts->key, "a text that is not a string");
    /* A token names the text in Steam's own tools. */
    if (text.size == 0 || steam_is_any_of(language, "token")) return;
    struct span tag = tag_of(language);
    struct steam_translation *translation = tag.size > 0 ? open_translation(texts, tag) : NULL;
    if (!translation)
        leave_out(texts->importer, texts->key, "texts in the unknown language %s",
                  json_quote(language).text);
    else if (translation->texts[kind].size == 0)
        translation->texts[kind] = fit_text(texts, text);
    else if (!span_equal(translation->texts[kind], text))
        leave_out(texts->importer, texts->key, "a second text in %s", json_quote(language).text);
}

static void take_texts(struct steam_texts *texts, enum steam_text_kind kind,
                       const struct steam_node *node)
{
    if (node && !node->is_map) take_text(texts, kind, span_of("english"), node);
    FOR_EACH_CHILD (child, node)
        take_text(texts, kind, child->name, child);

    /* A player whose language is missing is better off with any other than with no text. */
    struct span *own = &texts->translations[0].texts[kind];
    for (uint32_t i = 1; i < texts->count && own->size == 0; i++)
        *own = texts->translations[i].texts[kind];
}

static void put_translation(struct json_writer *json, const struct steam_translation *translation)
{
    static const char *const members[STEAM_TEXT_KINDS] = {"name", "description"};
    for (size_t kind = 0; kind < STEAM_TEXT_KINDS; kind++) {
        if (translation->texts[kind].size > 0)
            json_put_string(json_key(json, members[kind]), translation->texts[kind]);
    }
}

static playlog_result put_translations(struct steam_importer *importer,
                                       const struct steam_texts *texts)
{
    struct json_writer *json = &importer->catalog;
    if (texts->count == 1) return PLAYLOG_OK;
    json_begin_object(json_key(json, "translations"));
    for (uint32_t i = 1; i < texts->count; i++) {
        const struct steam_translation *translation = &texts->translations[i];
        if (!names_intern(&importer->report->languages, translation->tag))
            return fail_no_memory(importer->error);
        json_begin_object(json_key_span(json, translation->tag));
        put_translation(json, translation);
        json_end_object(json);
    }
    json_end_object(json);
    return PLAYLOG_OK;
}

/* In doubt, the secret is kept. */
static void put_secrecy(struct steam_importer *importer, struct span key, struct span hidden)
{
    if (hidden.size == 0 || steam_is_any_of(hidden, "0 0.0 false")) return;
    if (!steam_is_any_of(hidden, "1 1.0 true"))
        leave_out(importer, key, "%s as the value of \"hidden\", which is taken for 1",
                  json_quote(hidden).text);
    json_put_bool(json_key(&importer->catalog, "display"), false);
    importer->report->secrets++;
}

/* The schema has the achievement's looks in `display`. A list has them in the entry itself. */
static playlog_result put_entry(struct steam_importer *importer, struct span key,
                                const struct steam_node *entry)
{
    const struct steam_node *display = steam_child(entry, "display");
    bool is_schema = display && display->is_map;
    const struct steam_node *looks = is_schema ? display : entry;
    struct steam_texts texts = {importer, key, .translations[0].tag = span_of("en"), .count = 1};
    take_texts(&texts, STEAM_NAME, steam_child(looks, is_schema ? "name" : "displayName"));
    take_texts(&texts, STEAM_DESCRIPTION, steam_child(looks, is_schema ? "desc" : "description"));
    if (is_schema) steam_report_unknown(importer, key, entry, "name display progress bit");
    steam_report_unknown(importer, key, looks,
                         is_schema ? "name desc hidden icon icon_gray"
                                   : "name displayName description hidden icon icongray icon_gray "
                                     "progress defaultvalue");
    if (steam_child(looks, "icon_gray") || steam_child(looks, "icongray"))
        leave_out(importer, key, "grey icons, as the Guide greys a picture itself");

    struct json_writer *json = &importer->catalog;
    json_begin_object(json);
    json_put_string(json_key(json, "key"), key);
    json_put_uint(json_key(json, "score"), 0);
    put_translation(json, &texts.translations[0]);
    put_secrecy(importer, key, steam_text(steam_child(looks, "hidden")));
    TRY(steam_import_icon(importer, key, steam_text(steam_child(looks, "icon"))));
    steam_import_progress(importer, key, steam_child(entry, "progress"));
    TRY(put_translations(importer, &texts));
    json_end_object(json);
    importer->report->achievements++;
    return PLAYLOG_OK;
}

playlog_result steam_import_achievement(struct steam_importer *importer,
                                        const struct steam_node *entry)
{
    struct span key = steam_text(steam_child(entry, "name"));
    if (steam_child(entry, "key") && steam_child(entry, "score"))
        return fail(importer->error, PLAYLOG_MALFORMED_MESSAGE,
                    "%s has \"key\" and \"score\", so it is a title's own catalog already",
                    importer->path);
    if (!is_valid_key(key))
        leave_out(importer, key, "an achievement whose \"name\" is not 1 to %d bytes of UTF-8",
                  PLAYLOG_KEY_MAX);
    else if (names_find(&importer->keys, key))
        leave_out(importer, key, "a second achievement with the same key");
    else if (importer->report->achievements == TITLE_ACHIEVEMENTS_MAX)
        leave_out(importer, key, "the achievements after the first %d", TITLE_ACHIEVEMENTS_MAX);
    else if (!names_add(&importer->keys, key))
        return fail_no_memory(importer->error);
    else
        return put_entry(importer, key, entry);
    return PLAYLOG_OK;
}
