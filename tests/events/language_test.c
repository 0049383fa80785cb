#include "events/language.h"
#include "io/files/characters.h"

#include <criterion/criterion.h>

/* Returns the nearest of these space-separated tags, or "-" for the untranslated text. */
static struct span nearest(const char *wanted, const char *offered)
{
    struct language language = language_of(span_of(wanted));
    struct span found = span_of("-");
    uint32_t least = LANGUAGE_UNSUITED;
    struct splitter tags = splitter_of(span_of(offered), " ");
    for (struct span tag; split_next(&tags, &tag);) {
        uint32_t distance = language_distance(&language, tag);
        if (distance >= least) continue;
        least = distance;
        found = tag;
    }
    return found;
}

Test(languages, the_nearest_translation_is_chosen)
{
    static const char *const cases[][3] = {
        {"zh-CN", "zh-Hant zh-Hans", "zh-Hans"},
        {"zh-SG", "zh-TW zh-CN", "zh-CN"},
        {"zh", "zh-Hant zh-Hans", "zh-Hans"},
        {"zh-TW", "zh zh-Hans zh-Hant", "zh-Hant"},
        {"zh-MO", "zh-TW zh-HK zh-CN", "zh-HK"},
        {"zh-Hant", "zh-CN zh-TW", "zh-TW"},
        {"zh-TW", "zh-Hans", "-"},
        {"zh-TW", "zh", "zh"},
        {"pt_br", "pt pt-PT pt-BR", "pt-BR"},
        {"pt-PT", "pt-BR pt", "pt"},
        {"pt-PT", "pt-BR", "pt-BR"},
        {"pt-AO", "pt-BR pt-PT", "pt-PT"},
        {"pt", "pt-PT pt-BR", "pt-BR"},
        {"es-MX", "es es-AR es-419", "es-419"},
        {"es-ES", "es-419 es", "es"},
        {"fr-CA", "fr-BE fr-FR", "fr-FR"},
        {"de-AT", "de-CH de", "de"},
        {"de-DE-1996", "de de-DE", "de-DE"},
        {"de", "de-1901 de-DE", "de-DE"},
        {"en-AU", "en en-GB", "en-GB"},
        {"en-US", "en-GB", "-"},
        {"en-US", "en-GB en", "en"},
        {"nb-NO", "da no", "no"},
        {"nn-NO", "nb", "nb"},
        {"iw-IL", "he", "he"},
        {"sr-ME", "sr-Cyrl sr-Latn", "sr-Latn"},
        {"sr-RS", "sr-Latn", "sr-Latn"},
        {"ru", "ru-Latn uk", "-"},
        {"cs", "sk", "-"},
        {"ptx", "pt", "-"},
        {"x-pirate", "klingon x-pirate", "x-pirate"},
        {"", "en de x", "-"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct span found = nearest(cases[i][0], cases[i][1]);
        cr_expect(is_word(found, cases[i][2]), "%s among %s finds %.*s", cases[i][0], cases[i][1],
                  SPAN_PRINT(found));
    }
}
