#include "guide/plurals.h"

#include "events/language.h"
#include "io/files/characters.h"

const struct vocabulary plural_words = VOCABULARY("zero", "one", "two", "few", "many", "other");

static bool ends_in(uint64_t count, uint64_t first, uint64_t last)
{
    return count % 10 >= first && count % 10 <= last && count % 100 / 10 != 1;
}

static enum plural_form uniform(uint64_t count)
{
    (void)count;
    return PLURAL_OTHER;
}

static enum plural_form english(uint64_t count)
{
    return count == 1 ? PLURAL_ONE : PLURAL_OTHER;
}

static enum plural_form french(uint64_t count)
{
    return count <= 1 ? PLURAL_ONE : PLURAL_OTHER;
}

static enum plural_form icelandic(uint64_t count)
{
    return ends_in(count, 1, 1) ? PLURAL_ONE : PLURAL_OTHER;
}

static enum plural_form latvian(uint64_t count)
{
    return ends_in(count, 1, 9) ? icelandic(count) : PLURAL_ZERO;
}

static enum plural_form lithuanian(uint64_t count)
{
    return ends_in(count, 2, 9) ? PLURAL_FEW : icelandic(count);
}

static enum plural_form serbian(uint64_t count)
{
    return ends_in(count, 2, 4) ? PLURAL_FEW : icelandic(count);
}

static enum plural_form russian(uint64_t count)
{
    return ends_in(count, 1, 4) ? serbian(count) : PLURAL_MANY;
}

static enum plural_form polish(uint64_t count)
{
    if (count == 1) return PLURAL_ONE;
    return ends_in(count, 2, 4) ? PLURAL_FEW : PLURAL_MANY;
}

static enum plural_form czech(uint64_t count)
{
    return count >= 2 && count <= 4 ? PLURAL_FEW : english(count);
}

static enum plural_form romanian(uint64_t count)
{
    if (count == 1) return PLURAL_ONE;
    return count == 0 || (count % 100 >= 1 && count % 100 <= 19) ? PLURAL_FEW : PLURAL_OTHER;
}

static enum plural_form hebrew(uint64_t count)
{
    return count == 2 ? PLURAL_TWO : english(count);
}

static enum plural_form slovenian(uint64_t count)
{
    return count % 100 == 3 || count % 100 == 4 ? PLURAL_FEW : hebrew(count % 100);
}

static enum plural_form arabic(uint64_t count)
{
    if (count <= 2) return count == 0 ? PLURAL_ZERO : hebrew(count);
    if (count % 100 <= 2) return PLURAL_OTHER;
    return count % 100 <= 10 ? PLURAL_FEW : PLURAL_MANY;
}

plural_rule *plural_rule_of(struct span tag)
{
    static const struct {
        plural_rule *rule;
        const char *codes;
    } rules[] = {
        {uniform, "id ja km ko lo ms my th vi yue zh"},
        {french, "am bn fa fr gu hi hy kn pa pt si zu"},
        {icelandic, "is mk"},
        {latvian, "lv"},
        {lithuanian, "lt"},
        {serbian, "bs hr sr"},
        {russian, "be ru uk"},
        {polish, "pl"},
        {czech, "cs sk"},
        {romanian, "ro"},
        {hebrew, "he"},
        {slovenian, "sl"},
        {arabic, "ar"},
    };
    struct subtags it = language_of(tag).subtags;
    if (strcmp(it.code, "pt") == 0 && strcmp(it.region, "PT") == 0) return english;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct splitter codes = splitter_of(span_of(rules[i].codes), " ");
        for (struct span code; split_next(&codes, &code);) {
            if (is_word(code, it.code)) return rules[i].rule;
        }
    }
    return english;
}
