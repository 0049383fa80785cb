/* fontconfig is loaded when first needed, as only the system's own understands its settings. */
#include "io/system/fonts.h"

#include "io/system/posix/library.h"
#include "io/thread.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

#define FUNCTIONS(X)            \
    X(FcCharSetHasChar)         \
    X(FcConfigDestroy)          \
    X(FcConfigSubstitute)       \
    X(FcDefaultSubstitute)      \
    X(FcFontSetDestroy)         \
    X(FcFontSort)               \
    X(FcInitLoadConfigAndFonts) \
    X(FcPatternAddInteger)      \
    X(FcPatternAddString)       \
    X(FcPatternCreate)          \
    X(FcPatternDestroy)         \
    X(FcPatternGetBool)         \
    X(FcPatternGetCharSet)      \
    X(FcPatternGetInteger)      \
    X(FcPatternGetString)

#define MEMBER(name) __typeof__(name) *name;
#define IMPORT(name) {#name, &fontconfig.name},

static struct {
    FUNCTIONS(MEMBER)
} fontconfig;

/* This has all the fonts, from the best for its language and weight to the worst. */
struct font_order {
    const char *language;
    bool is_bold;
    FcFontSet *set;
};

struct system_fonts {
    FcConfig *config;
    ARRAY(struct font_order) orders;
};

static bool load(void)
{
    static const struct import imports[] = {FUNCTIONS(IMPORT)};
    static struct mutex mutex = MUTEX_INITIALIZER;
    static bool is_loaded;
    mutex_lock(&mutex);
    if (!is_loaded)
        is_loaded = library_import(LIBRARY_FILE("fontconfig", "1"), imports, COUNT_OF(imports));
    bool is_usable = is_loaded;
    mutex_unlock(&mutex);
    return is_usable;
}

struct system_fonts *system_fonts_open(void)
{
    struct system_fonts *fonts = load() ? calloc(1, sizeof *fonts) : NULL;
    if (!fonts) return NULL;
    fonts->config = fontconfig.FcInitLoadConfigAndFonts();
    if (fonts->config) return fonts;
    free(fonts);
    return NULL;
}

void system_fonts_close(struct system_fonts *fonts)
{
    if (!fonts) return;
    for (uint32_t i = 0; i < fonts->orders.count; i++)
        fontconfig.FcFontSetDestroy(fonts->orders.items[i].set);
    free(fonts->orders.items);
    fontconfig.FcConfigDestroy(fonts->config);
    free(fonts);
}

static FcFontSet *sort_fonts(FcConfig *config, struct font_query query)
{
    FcPattern *pattern = fontconfig.FcPatternCreate();
    if (!pattern) return NULL;
    fontconfig.FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)"sans-serif");
    fontconfig.FcPatternAddString(pattern, FC_LANG, (const FcChar8 *)query.language);
    fontconfig.FcPatternAddInteger(pattern, FC_WEIGHT,
                                   query.is_bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    fontconfig.FcConfigSubstitute(config, pattern, FcMatchPattern);
    fontconfig.FcDefaultSubstitute(pattern);
    FcResult result = FcResultMatch;
    FcFontSet *set = fontconfig.FcFontSort(config, pattern, FcFalse, NULL, &result);
    fontconfig.FcPatternDestroy(pattern);
    return set;
}

static const FcFontSet *find_order(struct system_fonts *fonts, struct font_query query)
{
    for (uint32_t i = 0; i < fonts->orders.count; i++) {
        const struct font_order *order = &fonts->orders.items[i];
        if (order->is_bold == query.is_bold && strcmp(order->language, query.language) == 0)
            return order->set;
    }
    FcFontSet *set = array_reserve(&fonts->orders, 1) ? sort_fonts(fonts->config, query) : NULL;
    if (set) array_push(&fonts->orders, (struct font_order){query.language, query.is_bold, set});
    return set;
}

static const char *text_property(const FcPattern *font, const char *name)
{
    FcChar8 *value = NULL;
    fontconfig.FcPatternGetString(font, name, 0, &value);
    return value ? (const char *)value : "";
}

static bool has_property(const FcPattern *font, const char *name)
{
    FcBool value = FcFalse;
    fontconfig.FcPatternGetBool(font, name, 0, &value);
    return value == FcTrue;
}

static bool answers(const FcPattern *font, struct font_query query)
{
    FcCharSet *points = NULL;
    fontconfig.FcPatternGetCharSet(font, FC_CHARSET, 0, &points);
    if (!points || !fontconfig.FcCharSetHasChar(points, query.point)) return false;
    if (query.is_colored) return has_property(font, FC_COLOR);
    const char *format = text_property(font, FC_FONTFORMAT);
    bool is_opentype = strcmp(format, "TrueType") == 0 || strcmp(format, "CFF") == 0;
    /* A variable font is also listed once for each of its named weights. */
    return is_opentype && has_property(font, FC_OUTLINE) && !has_property(font, FC_COLOR) &&
           !has_property(font, FC_VARIABLE);
}

bool system_fonts_find(struct system_fonts *fonts, struct font_query query, struct font_file *file)
{
    const FcFontSet *set = find_order(fonts, query);
    for (int i = 0; set && i < set->nfont; i++) {
        const FcPattern *font = set->fonts[i];
        if (!answers(font, query)) continue;
        int index = 0;
        fontconfig.FcPatternGetInteger(font, FC_INDEX, 0, &index);
        file->index = (uint32_t)index;
        playlog_error ignored;
        return path_format(&file->path, &ignored, "%s", text_property(font, FC_FILE)) == PLAYLOG_OK;
    }
    return false;
}
