#include "events/language.h"

/* These distances, like the tables below, follow Unicode's CLDR 41. */
enum {
    PARENT_REGION = 3,
    NEAR_REGION = 4,
    FAR_REGION = 5,
    OTHER_SERBIAN_SCRIPT = 5,
    RELATED_LANGUAGE = 10,
    OTHER_SCRIPT = 50,
    TIE_BREAKS = 64, /* Each distance is divided into so many steps. */
    SHORTENINGS_MAX = 40,
};

/* The first row of a language has its usual script and region. */
static const struct subtags likely_subtags[] = {
    {"ar", "Arab", "EG"}, {"az", "Latn", "AZ"},  {"be", "Cyrl", "BY"},  {"bg", "Cyrl", "BG"},
    {"bs", "Latn", "BA"}, {"ca", "Latn", "ES"},  {"cs", "Latn", "CZ"},  {"da", "Latn", "DK"},
    {"de", "Latn", "DE"}, {"el", "Grek", "GR"},  {"en", "Latn", "US"},  {"es", "Latn", "ES"},
    {"fa", "Arab", "IR"}, {"fi", "Latn", "FI"},  {"fr", "Latn", "FR"},  {"he", "Hebr", "IL"},
    {"hi", "Deva", "IN"}, {"hr", "Latn", "HR"},  {"hu", "Latn", "HU"},  {"id", "Latn", "ID"},
    {"it", "Latn", "IT"}, {"ja", "Jpan", "JP"},  {"kk", "Cyrl", "KZ"},  {"ko", "Kore", "KR"},
    {"mn", "Cyrl", "MN"}, {"ms", "Latn", "MY"},  {"nb", "Latn", "NO"},  {"nl", "Latn", "NL"},
    {"nn", "Latn", "NO"}, {"pa", "Guru", "IN"},  {"pl", "Latn", "PL"},  {"pt", "Latn", "BR"},
    {"ro", "Latn", "RO"}, {"ru", "Cyrl", "RU"},  {"sk", "Latn", "SK"},  {"sr", "Cyrl", "RS"},
    {"sv", "Latn", "SE"}, {"th", "Thai", "TH"},  {"tr", "Latn", "TR"},  {"uk", "Cyrl", "UA"},
    {"uz", "Latn", "UZ"}, {"vi", "Latn", "VN"},  {"yue", "Hant", "HK"}, {"zh", "Hans", "CN"},
    {"az", "Arab", "IR"}, {"mn", "Mong", "CN"},  {"pa", "Arab", "PK"},  {"sr", "Latn", "ME"},
    {"uz", "Arab", "AF"}, {"yue", "Hans", "CN"}, {"zh", "Hant", "TW"},  {"zh", "Hant", "HK"},
    {"zh", "Hant", "MO"},
};

static const char *const old_codes[][2] = {
    {"cmn", "zh"}, {"in", "id"}, {"iw", "he"},  {"ji", "yi"},
    {"mo", "ro"},  {"no", "nb"}, {"tl", "fil"},
};

/*
 * Readers of the first also read the second. CLDR's looser pairs, such as Czech and Slovak, are
 * left out, because the untranslated text may well be in the first.
 */
static const char *const related_codes[][2] = {
    {"gsw", "de"}, {"lb", "de"}, {"nb", "nn"}, {"nn", "nb"}, {"yue", "zh"},
};

#define AMERICAS                                                                                  \
    "419 AG AI AR AW BB BL BM BO BQ BR BS BZ CA CL CO CR CU CW DM DO EC FK GD GF GL GP GT GY HN " \
    "HT JM KN KY LC MF MQ MS MX NI PA PE PM PR PY SR SV SX TC TT US UY VC VE VG VI"

/* The regions of these languages fall into two groups, and each group has its usual form. */
static const struct region_group {
    const char *code;
    const char *regions;
    const char *usual_inside;
    const char *usual_outside;
} region_groups[] = {
    {"ar", "DZ EH LY MA MR TN", "MA", "EG"},
    {"en", "AS CA GU MH MP PH PR UM US VI", "US", "GB"},
    {"es", AMERICAS, "419", "ES"},
    {"pt", AMERICAS, "BR", "PT"},
    {"zh", "HK MO", "HK", "TW"},
};

static bool same(const char *a, const char *b)
{
    return a[0] == b[0] && strcmp(a, b) == 0;
}

static bool is_separator(char c)
{
    return c == '-' || c == '_';
}

static struct span next_subtag(struct span *rest)
{
    struct span subtag = {rest->data, 0};
    while (subtag.size < rest->size && !is_separator(rest->data[subtag.size]))
        subtag.size++;
    size_t taken = subtag.size + (subtag.size < rest->size);
    if (taken > 0) *rest = (struct span){rest->data + taken, rest->size - taken};
    return subtag;
}

static bool is_within(struct span text, char first, char last)
{
    for (size_t i = 0; i < text.size; i++) {
        if (ascii_lower(text.data[i]) < first || ascii_lower(text.data[i]) > last) return false;
    }
    return true;
}

static void copy_subtag(char *to, struct span subtag, size_t capitals)
{
    for (size_t i = 0; i < subtag.size; i++) {
        to[i] = ascii_lower(subtag.data[i]);
        if (i < capitals) to[i] = (char)(to[i] - 'a' + 'A');
    }
}

struct subtags subtags_of(struct span tag)
{
    struct subtags subtags = {0};
    struct span subtag = next_subtag(&tag);
    if (subtag.size < 2 || subtag.size > 3 || !is_within(subtag, 'a', 'z')) return subtags;
    copy_subtag(subtags.code, subtag, 0);
    subtag = next_subtag(&tag);
    if (subtag.size == 4 && is_within(subtag, 'a', 'z')) {
        copy_subtag(subtags.script, subtag, 1);
        subtag = next_subtag(&tag);
    }
    if (subtag.size == 2 && is_within(subtag, 'a', 'z')) copy_subtag(subtags.region, subtag, 2);
    if (subtag.size == 3 && is_within(subtag, '0', '9')) copy_subtag(subtags.region, subtag, 0);
    return subtags;
}

static struct subtags modern_subtags(struct span tag)
{
    struct subtags subtags = subtags_of(tag);
    for (size_t i = 0; i < COUNT_OF(old_codes); i++) {
        if (same(subtags.code, old_codes[i][0]))
            memcpy(subtags.code, old_codes[i][1], strlen(old_codes[i][1]) + 1);
    }
    return subtags;
}

static struct subtags with_likely(struct subtags it)
{
    const struct subtags *chosen = NULL;
    for (size_t i = 0; i < COUNT_OF(likely_subtags); i++) {
        const struct subtags *row = &likely_subtags[i];
        if (!same(row->code, it.code) || (it.script[0] && !same(row->script, it.script))) continue;
        if (!chosen || same(row->region, it.region)) chosen = row;
    }
    if (chosen && !it.script[0]) memcpy(it.script, chosen->script, sizeof it.script);
    if (chosen && !it.region[0]) memcpy(it.region, chosen->region, sizeof it.region);
    return it;
}

static bool is_related(const char *wanted, const char *offered)
{
    for (size_t i = 0; i < COUNT_OF(related_codes); i++) {
        if (same(wanted, related_codes[i][0]) && same(offered, related_codes[i][1])) return true;
    }
    return false;
}

/* Returns the region of the form that is usual where the language is used. */
static const char *usual_region(const struct subtags *it)
{
    for (size_t i = 0; i < COUNT_OF(region_groups); i++) {
        const struct region_group *group = &region_groups[i];
        if (!same(group->code, it->code)) continue;
        struct span region = span_of(it->region);
        bool is_inside = region.size > 0 && span_find(span_of(group->regions), region) != SIZE_MAX;
        return is_inside ? group->usual_inside : group->usual_outside;
    }
    return "";
}

static uint32_t region_distance(const struct subtags *wanted, const struct subtags *offered)
{
    if (same(wanted->region, offered->region)) return 0;
    const char *usual = usual_region(wanted);
    if (!same(usual, usual_region(offered))) return FAR_REGION;
    return usual[0] && same(usual, offered->region) ? PARENT_REGION : NEAR_REGION;
}

static uint32_t script_distance(const struct subtags *wanted, const struct subtags *offered)
{
    if (!wanted->script[0] || !offered->script[0] || same(wanted->script, offered->script))
        return 0;
    return same(wanted->code, "sr") ? OTHER_SERBIAN_SCRIPT : OTHER_SCRIPT;
}

/* Returns whether `part` is the tag, or what is left of it without its last subtags. */
static bool is_shortening(struct span tag, struct span part)
{
    if (part.size == 0 || part.size > tag.size) return false;
    for (size_t i = 0; i < part.size; i++) {
        if (ascii_lower(tag.data[i]) != ascii_lower(part.data[i]) &&
            !(is_separator(tag.data[i]) && is_separator(part.data[i])))
            return false;
    }
    return part.size == tag.size || is_separator(tag.data[part.size]);
}

/* Of equally distant tags, the longest shortening comes first, and then the more general ones. */
static uint32_t tie_break(struct span wanted, struct span offered, const struct subtags *stated)
{
    if (is_shortening(wanted, offered) && wanted.size - offered.size < SHORTENINGS_MAX)
        return (uint32_t)(wanted.size - offered.size);
    struct subtags general = *stated;
    general.region[0] = '\0';
    bool is_unusual = stated->region[0] && !same(stated->region, with_likely(general).region);
    uint32_t has_variant = offered.size > strlen(stated->code) + strlen(stated->script) +
                                              strlen(stated->region) + (stated->script[0] != 0) +
                                              (stated->region[0] != 0);
    return SHORTENINGS_MAX + 2 * has_variant + is_unusual;
}

uint32_t language_distance(const struct language *wanted, struct span offered)
{
    struct subtags stated = modern_subtags(offered);
    bool is_same_code = same(wanted->subtags.code, stated.code);
    if (!is_same_code && !is_related(wanted->subtags.code, stated.code)) return LANGUAGE_UNSUITED;

    /* BCP 47's lookup takes any shortening, even "zh" for "zh-TW", or "x" for "x-pirate". */
    struct subtags likely = with_likely(stated);
    uint32_t distance = script_distance(&wanted->subtags, &likely);
    if ((!stated.code[0] || distance == OTHER_SCRIPT) && !is_shortening(wanted->tag, offered))
        return LANGUAGE_UNSUITED;
    distance += region_distance(&wanted->subtags, &likely) + (is_same_code ? 0 : RELATED_LANGUAGE);
    if (distance > wanted->distance_max) return LANGUAGE_UNSUITED;
    return distance * TIE_BREAKS + tie_break(wanted->tag, offered, &stated);
}

struct language language_of(struct span tag)
{
    static const struct subtags untranslated = {"en", "Latn", "US"};
    struct language language = {tag, with_likely(modern_subtags(tag)), LANGUAGE_UNSUITED};
    if (same(language.subtags.code, untranslated.code))
        language.distance_max = region_distance(&language.subtags, &untranslated);
    return language;
}
