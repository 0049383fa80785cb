/* GamerServices/Guide.json: the title's name, its fonts, and its words for the Guide's phrases. */
#ifndef GUIDE_WORDING_H
#define GUIDE_WORDING_H

#include "guide/phrases.h"
#include "io/json/reader.h"

enum {
    TITLE_FONTS_MAX = 8
};

struct wording {
    struct span phrases[PHRASE_COUNT]; /* PHRASE_this_game is the title's name. */
    struct buffer fonts[TITLE_FONTS_MAX];
    struct span font_paths[TITLE_FONTS_MAX];
    uint32_t font_count;
    struct json_document document;
};

/* Reads Guide.json. Without a directory or a file, and after a failure, the texts are English. Free
 * it in any case. Errors: PLAYLOG_INVALID_TITLE, PLAYLOG_NOT_FOUND (a font), PLAYLOG_STORAGE. */
playlog_result wording_read(const char *directory, struct span language, struct wording *wording,
                            playlog_error *error);
void wording_free(struct wording *wording);

#endif
