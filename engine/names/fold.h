/* Folding gives all spellings of a name one form: Unicode's NFKC, with no case or ignorable mark.
 */
#ifndef ENGINE_NAMES_FOLD_H
#define ENGINE_NAMES_FOLD_H

#include "events/util/bytes.h"

#include <playlog/values.h>

enum {
    EXPANSION_MAX = 18, /* No code point decomposes into more than this many. */
    FOLDED_MAX = PLAYLOG_DISPLAY_NAME_MAX * EXPANSION_MAX,
};

/* utf8proc writes code points here, and then UTF-8 and a NUL over them. */
struct folded_name {
    int32_t room[FOLDED_MAX + 1];
};

/* Returns the folded name. Text that has no such form is returned as it is. */
struct span name_fold(struct span name, struct folded_name *folded);

#endif
