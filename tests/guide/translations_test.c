#include "guide/translations.h"
#include "guide/view/pages/pages.h"
#include "guide/wording.h"
#include "tests/engine/game.h"

SANDBOXED_SUITE(translations);

static struct wording wording;
static playlog_error error;

#define LIST_TAG(id, tag) tag,
static const char *const tags[] = {TRANSLATIONS(LIST_TAG)};

/* Counts each placeholder, and each opening brace, in a byte of its own. */
static uint64_t placeholders_of(struct span text)
{
    uint64_t counts = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] != '{') continue;
        counts++;
        if (at + 2 < text.size && text.data[at + 2] == '}')
            counts += UINT64_C(1) << 8 * (1 + (uint8_t)text.data[at + 1] % 4);
    }
    return counts;
}

static void expect_forms(const char *tag, uint32_t text, struct span english)
{
    struct text_name name = text_name_of(text);
    const struct json *member = json_member(wording.built_in.root, name.text);
    cr_assert(member && wording.phrases[text].size > 0, "%s lacks %s", tag, name.text);
    cr_expect_eq(placeholders_of(wording.phrases[text]), placeholders_of(english), "%s: %s differs",
                 tag, name.text);
    for (uint64_t count = 0; json_is(member, JSON_OBJECT) && count < 30; count++) {
        const char *word = plural_words.words[plural_rule_of(span_of(tag))(count)];
        struct span form = {0};
        cr_expect(json_get_string(json_member(member, word), &form), "%s: %s lacks %s", tag,
                  name.text, word);
        cr_expect_eq(placeholders_of(form), placeholders_of(english), "%s: %s differs", tag,
                     name.text);
    }
}

Test(translations, each_language_has_every_text_with_the_same_placeholders)
{
    static struct wording english;
    assert_ok(wording_read(NULL, span_of("en"), &english, &error));
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        assert_ok(wording_read(NULL, span_of(tags[i]), &wording, &error));
        for (uint32_t text = 0; text < PHRASE_COUNT; text++)
            expect_forms(tags[i], text, english.phrases[text]);
        for (uint32_t mode = 1; mode < PLAYLOG_PRESENCE_MODE_COUNT; mode++)
            expect_forms(tags[i], PHRASE_COUNT + mode,
                         span_of(presence_wordings[mode].ends_in_value ? "{0}" : ""));
        wording_free(&wording);
    }
}

static void expect_counted(const char *language, enum phrase phrase, uint64_t count,
                           const char *expected)
{
    assert_ok(wording_read("title", span_of(language), &wording, &error));
    cr_expect_str_eq(wording_counted(&wording, phrase, count).data, expected);
    wording_free(&wording);
}

Test(translations, a_number_gets_the_form_of_the_language_that_its_text_is_in)
{
    game_write("title/GamerServices/Guide.json",
               "{'texts': {'hours': {'one': '{0} bell', 'other': '{0} bells'}}, 'translations':"
               " {'pl': {'days': {'one': 'a', 'few': 'b', 'many': 'c', 'other': 'd'}},"
               "  'ar': {'days': {'zero': 'z', 'two': 't', 'many': 'm', 'other': 'o'}}}}");
    expect_counted("ru-RU", PHRASE_days, 21, "{0} день");
    expect_counted("ru-RU", PHRASE_days, 3, "{0} дня");
    expect_counted("ru-RU", PHRASE_days, 112, "{0} дней");
    expect_counted("ru-RU", PHRASE_hours, 21, "{0} bells");
    expect_counted("fr-CA", PHRASE_points_of, 0, "{0} sur {1} point");
    expect_counted("de", PHRASE_achievement_count, 0, "{0} Erfolge");
    expect_counted("zh-CN", PHRASE_days, 2, "{0}天");
    expect_counted("zh-TW", PHRASE_days, 2, "{0} days");
    expect_counted("pl", PHRASE_days, 21, "c");
    expect_counted("pl", PHRASE_days, 22, "b");
    expect_counted("ar-EG", PHRASE_days, 2, "t");
    expect_counted("ar-EG", PHRASE_days, 111, "m");
    expect_counted("ar-EG", PHRASE_days, 3, "o");
}

Test(translations, a_faulty_file_is_named_and_leaves_the_guides_own_translation)
{
    const char *const cases[][2] = {
        {"{'texts': {'days': {'one': 'a'}}}", "needs the form \"other\""},
        {"{'texts': {'days': {'single': 'a', 'other': 'b'}}}", "\"single\" is not one of"},
        {"{'texts': {'home': {'other': 'a'}}}", "must be a string"},
        {"{'hide': 'party'}", "must be an array"},
        {"{'hide': ['settings']}", "\"settings\" is not a page or a setting that can be hidden"},
        {"{'colors': {'acent': '#ffffff'}}", "\"acent\" is not one of"},
        {"{'colors': {'accent': 'red'}}", "must be a colour"},
        {"{'colors': {'text': '#eeeeee', 'background': '#ffffff'}}", "\"text\" is too close"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game_write("title/GamerServices/Guide.json", cases[i][0]);
        assert_result(wording_read("title", span_of("de"), &wording, &error),
                      PLAYLOG_INVALID_TITLE);
        assert_contains(error.message, cases[i][1]);
        cr_expect_str_eq(wording.phrases[PHRASE_back].data, "Zurück");
        wording_free(&wording);
    }
}

Test(translations, a_standard_board_of_xna_with_no_title_is_named_in_the_language)
{
    static struct ui ui;
    assert_ok(wording_read(NULL, span_of("de"), &ui.wording, &error));
    playlog_query query = {sizeof query, .board = "BestTimeLifeTime"};
    playlog_page page = {.query = &query, .title = query.board};
    cr_expect(span_equal(say_board(&ui, &page), span_of("Bestzeit")));
    page.title = "Runden";
    cr_expect(span_equal(say_board(&ui, &page), span_of("Runden")));
    wording_free(&ui.wording);
}
