#include "guide/wording.h"

#include "guide/screens/characters.h"
#include "io/files/title.h"
#include "io/json/event_json.h"

#include <inttypes.h>

enum {
    FONT_SIZE_MAX = 64 << 20
};

#define LIST_PHRASE(name, english) {#name, english},
static const struct {
    const char *name;
    const char *english;
} phrases[PHRASE_COUNT] = {PHRASES(LIST_PHRASE)};

struct wording_reader {
    const char *directory;
    struct path path;
    struct wording *wording;
    playlog_error *error;
};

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

static playlog_result read_phrase(const struct wording_reader *reader, const struct json *member,
                                  bool is_used)
{
    enum phrase phrase = is_named(member, "title") ? PHRASE_this_game : 0;
    if (phrase == 0) {
        while (phrase < PHRASE_COUNT && !is_named(member, camel_case(phrases[phrase].name).text))
            phrase++;
    }
    if (phrase == PHRASE_COUNT) return refuse_member(reader, member, "is not a text of the Guide");
    struct span text;
    if (!json_get_string(member, &text) || !is_dialog_text(text))
        return refuse_member(reader, member, "must be a string of up to 255 characters");
    if (is_used && text.size > 0) reader->wording->phrases[phrase] = text;
    return PLAYLOG_OK;
}

static playlog_result read_phrases(const struct wording_reader *reader, const struct json *object,
                                   bool is_used)
{
    if (json_kind(object) != JSON_OBJECT) return refuse_member(reader, object, "must be an object");
    for (const struct json *member = json_first(object); member; member = json_next(member))
        TRY(read_phrase(reader, member, is_used));
    return PLAYLOG_OK;
}

/* Checks every translation. A longer prefix of the language tag overrides the shorter ones. */
static playlog_result read_translations(const struct wording_reader *reader,
                                        const struct json *object, struct span language)
{
    if (json_kind(object) != JSON_OBJECT) return refuse_member(reader, object, "must be an object");
    for (const struct json *member = json_first(object); member; member = json_next(member))
        TRY(read_phrases(reader, member, false));
    for (size_t size = 1; size <= language.size; size++) {
        if (size < language.size && language.data[size] != '-') continue;
        for (const struct json *member = json_first(object); member; member = json_next(member)) {
            if (span_equal_ignoring_case(json_name(member), (struct span){language.data, size}))
                TRY(read_phrases(reader, member, true));
        }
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

static playlog_result read_members(const struct wording_reader *reader, const struct json *root,
                                   struct span language)
{
    if (json_kind(root) != JSON_OBJECT)
        return fail(reader->error, PLAYLOG_INVALID_TITLE, "%s: the top level must be an object",
                    reader->path.text);
    for (const struct json *member = json_first(root); member; member = json_next(member)) {
        if (is_named(member, "title"))
            TRY(read_phrase(reader, member, true));
        else if (is_named(member, "texts"))
            TRY(read_phrases(reader, member, true));
        else if (is_named(member, "fonts"))
            TRY(read_fonts(reader, member));
        else if (!is_named(member, "translations") && !is_named(member, "$schema"))
            return refuse_member(reader, member,
                                 "is not one of title, fonts, texts and translations");
    }
    const struct json *translations = json_member(root, "translations");
    return translations ? read_translations(reader, translations, language) : PLAYLOG_OK;
}

static void set_english(struct wording *wording)
{
    *wording = (struct wording){0};
    for (enum phrase phrase = 0; phrase < PHRASE_COUNT; phrase++)
        wording->phrases[phrase] = span_of(phrases[phrase].english);
}

playlog_result wording_read(const char *directory, struct span language, struct wording *wording,
                            playlog_error *error)
{
    set_english(wording);
    if (!directory || !directory[0]) return PLAYLOG_OK;
    struct wording_reader reader = {.directory = directory, .wording = wording, .error = error};
    TRY(title_read_document(directory, "Guide.json", &reader.path, &wording->document, error));
    const struct json *root = wording->document.root;
    playlog_result result = root ? read_members(&reader, root, language) : PLAYLOG_OK;
    if (result != PLAYLOG_OK) wording_free(wording);
    return result;
}

void wording_free(struct wording *wording)
{
    for (uint32_t i = 0; i < wording->font_count; i++)
        buffer_free(&wording->fonts[i]);
    json_document_free(&wording->document);
    set_english(wording);
}
