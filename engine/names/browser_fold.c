/* A browser has Unicode's tables, and utf8proc's would be a sixth of the download. */
#include "engine/names/fold.h"
#include "io/system/browser/imports.h"

struct span name_fold(struct span name, struct folded_name *folded)
{
    char *text = (char *)folded->room;
    if (!span_is_utf8(name)) return name;
    size_t size = browser_fold(name.data, name.size, text, sizeof folded->room);
    return size > 0 ? (struct span){text, size} : name;
}
