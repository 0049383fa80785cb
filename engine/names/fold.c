#include "engine/names/fold.h"

#define UTF8PROC_STATIC /* Windows would otherwise look for it in a DLL. */
#include <utf8proc.h>

struct span name_fold(struct span name, struct folded_name *folded)
{
    const utf8proc_option_t options =
        UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)name.data, (utf8proc_ssize_t)name.size,
                           folded->room, FOLDED_MAX, options);
    if (count <= 0 || count > FOLDED_MAX) return name;
    utf8proc_ssize_t size = utf8proc_reencode(folded->room, count, options);
    return size > 0 ? (struct span){(const char *)folded->room, (size_t)size} : name;
}
