/* The Guide's texts in a language, and GamerServices/Guide.json with the title's words and fonts.
 */
#ifndef GUIDE_WORDING_H
#define GUIDE_WORDING_H

#include "guide/phrases.h"
#include "guide/plurals.h"
#include "guide/style.h"

enum {
    TITLE_FONTS_MAX = 8,
    TEXT_COUNT = PHRASE_COUNT + PLAYLOG_PRESENCE_MODE_COUNT, /* A line for each mode follows. */
};

/* The forms of a phrase that has several, and the rule of the language that they are in. */
struct plural_forms {
    const struct json *forms;
    plural_rule *rule;
};

struct wording {
    /* PHRASE_this_game is the title's name. A presence line is empty unless it is translated. */
    struct span phrases[TEXT_COUNT];
    struct plural_forms plurals[TEXT_COUNT];
    struct style style;
    struct buffer fonts[TITLE_FONTS_MAX];
    struct span font_paths[TITLE_FONTS_MAX];
    uint32_t font_count;
    struct json_document built_in;
    struct json_document document;
};

/* Reads Guide.json. Without a directory or a file, and after a failure, the texts are the Guide's
 * own. Free it in any case.
 * Errors: PLAYLOG_INVALID_TITLE, PLAYLOG_NOT_FOUND (a font), PLAYLOG_STORAGE, PLAYLOG_NO_MEMORY. */
playlog_result wording_read(const char *directory, struct span language, struct wording *wording,
                            playlog_error *error);
void wording_free(struct wording *wording);

/* Returns the form of a phrase that goes with this number. */
struct span wording_counted(const struct wording *wording, enum phrase phrase, uint64_t count);

/* Returns whether a text is among the COUNTED_PHRASES. */
bool text_is_counted(uint32_t text);

struct text_name {
    char text[48];
};

/* Returns the name of a text in a file, such as "nextPage" or "presenceLevel". */
struct text_name text_name_of(uint32_t text);

#endif
