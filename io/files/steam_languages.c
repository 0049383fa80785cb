#include "io/files/steam_languages.h"

static const struct {
    const char *name;
    const char *tag;
} languages[] = {
    {"arabic", "ar"},     {"belarusian", "be"},    {"brazilian", "pt-BR"}, {"bulgarian", "bg"},
    {"catalan", "ca"},    {"croatian", "hr"},      {"czech", "cs"},        {"danish", "da"},
    {"dutch", "nl"},      {"english", "en"},       {"estonian", "et"},     {"finnish", "fi"},
    {"french", "fr"},     {"german", "de"},        {"greek", "el"},        {"hebrew", "he"},
    {"hindi", "hi"},      {"hungarian", "hu"},     {"icelandic", "is"},    {"indonesian", "id"},
    {"irish", "ga"},      {"italian", "it"},       {"japanese", "ja"},     {"korean", "ko"},
    {"koreana", "ko"},    {"latam", "es-419"},     {"latvian", "lv"},      {"lithuanian", "lt"},
    {"malay", "ms"},      {"norwegian", "no"},     {"persian", "fa"},      {"polish", "pl"},
    {"portuguese", "pt"}, {"romanian", "ro"},      {"russian", "ru"},      {"schinese", "zh-Hans"},
    {"serbian", "sr"},    {"slovak", "sk"},        {"slovenian", "sl"},    {"spanish", "es"},
    {"swedish", "sv"},    {"tchinese", "zh-Hant"}, {"thai", "th"},         {"turkish", "tr"},
    {"ukrainian", "uk"},  {"vietnamese", "vi"},
};

const char *steam_language_tag(struct span name)
{
    for (size_t i = 0; name.size > 0 && i < COUNT_OF(languages); i++) {
        if (ascii_lower(name.data[0]) == languages[i].name[0] &&
            span_equal_ignoring_case(name, span_of(languages[i].name)))
            return languages[i].tag;
    }
    return NULL;
}
