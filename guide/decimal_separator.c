#include "guide/decimal_separator.h"

#include "events/language.h"
#include "io/files/characters.h"

static bool is_listed(const char *subtag, const char *list)
{
    struct splitter words = splitter_of(span_of(list), " ");
    for (struct span word; split_next(&words, &word);) {
        if (is_word(word, subtag)) return true;
    }
    return false;
}

char decimal_separator_of(struct span tag)
{
    struct subtags it = language_of(tag).subtags;
    if (is_listed(it.code, "de it")) return is_listed(it.region, "CH LI") ? '.' : ',';
    if (is_listed(it.code, "es"))
        return is_listed(it.region, "419 BR BZ CU DO GT HN MX NI PA PE PR SV US") ? '.' : ',';
    const char *with_comma = "af az be bg bs ca cs da el et eu fi fr gl hr hu hy id is ka kk ky lt "
                             "lv mk nb nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi";
    return is_listed(it.code, with_comma) ? ',' : '.';
}
