/* The languages that the Guide comes in besides English. The build embeds translations/TAG.json. */
#ifndef GUIDE_TRANSLATIONS_H
#define GUIDE_TRANSLATIONS_H

#include "events/util/bytes.h"

/* meson.build finds the files by reading this list. */
/* clang-format off */
#define TRANSLATIONS(TRANSLATION)  \
    TRANSLATION(de, "de")          \
    TRANSLATION(es, "es")          \
    TRANSLATION(fr, "fr")          \
    TRANSLATION(ja, "ja")          \
    TRANSLATION(pt_br, "pt-BR")    \
    TRANSLATION(ru, "ru")          \
    TRANSLATION(zh_hans, "zh-Hans")
/* clang-format on */

#define DECLARE_TRANSLATION(id, tag)               \
    extern const unsigned char translation_##id[]; \
    extern const size_t translation_##id##_size;
TRANSLATIONS(DECLARE_TRANSLATION)

#endif
