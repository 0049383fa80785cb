/* Stepping through valid UTF-8, by what a reader takes for one character. */
#ifndef GUIDE_SCREENS_CHARACTERS_H
#define GUIDE_SCREENS_CHARACTERS_H

#include "events/util/bytes.h"

/* Two of these make a flag. */
bool is_regional_letter(uint32_t point);

/* Returns the end of the character that starts at `at`, with its accents or its joined emoji. */
size_t character_end(struct span text, size_t at);

/* Returns the start of the character that ends at `at`. */
size_t character_start(struct span text, size_t at);

size_t utf16_units(struct span text);

/* Returns whether the text is UTF-8 with no NUL, of up to PLAYLOG_DIALOG_TEXT_MAX UTF-16 units. */
bool is_dialog_text(struct span text);

#endif
