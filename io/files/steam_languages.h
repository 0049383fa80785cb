/* Steam's names for languages. */
#ifndef IO_FILES_STEAM_LANGUAGES_H
#define IO_FILES_STEAM_LANGUAGES_H

#include "events/util/bytes.h"

/* This format takes a quoted name of Steam's, and its tag. */
#define STEAM_LANGUAGE_ADVICE "%s is no player's language tag; write \"%s\""

/* Returns the language tag for such a name in any case of letters, or NULL. */
const char *steam_language_tag(struct span name);

#endif
