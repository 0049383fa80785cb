/* What a title's Guide.json hides of the Guide, and the colours that it sets. */
#ifndef GUIDE_STYLE_H
#define GUIDE_STYLE_H

#include "guide/paint/pixels.h"
#include "io/json/reader.h"

#define GUIDE_FILE "Guide.json"

/* A zeroed style is the Guide's own. */
struct style {
    uint64_t hidden; /* It has a bit for each of the HIDEABLE phrases. */
    color background;
    color text;
    color accent;
};

#define DEFAULT_BACKGROUND UINT32_C(0x0f1320ff)

/* Reads the members `hide` and `colors` of the file at `path`. Errors: PLAYLOG_INVALID_TITLE. */
playlog_result style_read(const struct json *root, const char *path, struct style *style,
                          playlog_error *error);

/* Returns the contrast ratio of WCAG, from 1 to 21. */
float contrast_between(color a, color b);

#endif
