/* Tells what is written for a language from the tags that players' systems have. */
#ifndef IO_FILES_LANGUAGE_TAGS_H
#define IO_FILES_LANGUAGE_TAGS_H

#include "events/util/bytes.h"
#include "io/error.h"

/* Errors: PLAYLOG_INVALID_ARGUMENT if no player has this tag, with the one to write if it is known.
 */
playlog_result language_tag_check(struct span tag, playlog_error *error);

#endif
