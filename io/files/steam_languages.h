/* Steam's names for languages. */
#ifndef IO_FILES_STEAM_LANGUAGES_H
#define IO_FILES_STEAM_LANGUAGES_H

#include "events/util/bytes.h"

/* Returns the language tag for such a name in any case of letters, or NULL. */
const char *steam_language_tag(struct span name);

#endif
