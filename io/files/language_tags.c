#include "io/files/language_tags.h"

#include "events/language.h"
#include "io/files/characters.h"
#include "io/files/settings.h"
#include "io/files/steam_languages.h"
#include "io/json/writer.h"

/* These are the codes of ISO 639-1, and then the withdrawn ones that systems still give. */
static const char two_letter_codes[] =
    "aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy "
    "da de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu "
    "hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb "
    "lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om "
    "or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw "
    "ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu "
    "in iw ji mo";

/*
 * Countries' codes and abbreviations that get written for a language. Kanuri is "kr" and Twi is
 * "tw" too, but a game that has these nearly always means Korea and Taiwan.
 */
static const char *const mistaken_codes[][2] = {
    {"by", "be"},       {"cn", "zh-Hans"},  {"cz", "cs"},    {"dk", "da"},  {"gb", "en-GB"},
    {"gr", "el"},       {"hk", "zh-Hant"},  {"il", "he"},    {"ir", "fa"},  {"jp", "ja"},
    {"kr", "ko"},       {"kz", "kk"},       {"mx", "es-MX"}, {"rs", "sr"},  {"tw", "zh-Hant"},
    {"ua", "uk"},       {"us", "en"},       {"vn", "vi"},    {"deu", "de"}, {"eng", "en"},
    {"chs", "zh-Hans"}, {"cht", "zh-Hant"}, {"fra", "fr"},   {"fre", "fr"}, {"ger", "de"},
    {"ita", "it"},      {"jpn", "ja"},      {"kor", "ko"},   {"pol", "pl"}, {"por", "pt"},
    {"rus", "ru"},      {"spa", "es"},
};

static const char *meant_tag(struct span tag, const char *code)
{
    for (size_t i = 0; i < COUNT_OF(mistaken_codes); i++) {
        if (strcmp(code, mistaken_codes[i][0]) == 0) return mistaken_codes[i][1];
    }
    return steam_language_tag(tag);
}

static bool could_be_tag(struct span tag, const char *code)
{
    if (!is_made_of(tag, ASCII_LETTERS ASCII_DIGITS "-_", 1, LANGUAGE_MAX)) return false;
    bool is_private = tag.size > 2 && ascii_lower(tag.data[0]) == 'x' && tag.data[1] == '-';
    return is_private || strlen(code) == 3 || (code[0] && strstr(two_letter_codes, code));
}

playlog_result language_tag_check(struct span tag, playlog_error *error)
{
    struct subtags subtags = subtags_of(tag);
    const char *meant = meant_tag(tag, subtags.code);
    if (!meant && could_be_tag(tag, subtags.code)) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_ARGUMENT, "%s is no player's language tag; write %s\"%s\"",
                json_quote(tag).text, meant ? "" : "one such as ", meant ? meant : "pt-BR");
}
