/*
 * Collects what there is to say about someone's file. One remark may apply to many subjects, such
 * as the keys of 700 entries, and is then made once.
 */
#ifndef IO_FILES_REMARKS_H
#define IO_FILES_REMARKS_H

#include "events/util/names.h"
#include "io/error.h"

/* A zeroed struct has none. Check `failed` at the end, as for a buffer. */
struct remarks {
    struct names texts;
    ARRAY(struct buffer) subjects; /* for each text, a run that get_span reads */
    bool failed;
};

/* Makes a remark about a subject, or about none if that is empty. */
PRINTF_LIKE(3, 4)
void remarks_add(struct remarks *remarks, struct span subject, const char *format, ...);

void remarks_free(struct remarks *remarks);

static inline uint32_t remarks_count(const struct remarks *remarks)
{
    return remarks->subjects.count;
}

/* Returns a remark, counted from 0, as a message that names its first few subjects. */
playlog_error remarks_get(const struct remarks *remarks, uint32_t index, playlog_result result);

#endif
