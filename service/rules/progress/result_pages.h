/* A list in a result takes items for as long as they fit in one response. */
#ifndef SERVICE_RULES_PROGRESS_RESULT_PAGES_H
#define SERVICE_RULES_PROGRESS_RESULT_PAGES_H

#include "service/rules/context.h"

enum {
    PAGE_ITEMS_MAX = 256,
    /* The rest is for what closes the result, and for gamertags, which are filled in later. */
    PAGE_SIZE_MAX =
        PROTOCOL_RESULT_SIZE_MAX - 64 - PROTOCOL_BOARD_PAGE_ROWS_MAX * PROTOCOL_GAMERTAG_SIZE_MAX,
};

/* A place in the result that is being written. */
struct result_place {
    struct json_writer json;
    size_t size;
};

static inline struct result_place result_place(const struct request_context *context)
{
    return (struct result_place){context->json, context->result.size};
}

/* Takes back all that was written after the place. */
static inline void result_rewind(struct request_context *context, struct result_place place)
{
    context->json = place.json;
    context->result.size = place.size;
}

/* Does that if the result is longer than `size_max`, and returns whether it was short enough. */
static inline bool result_keep_within(struct request_context *context, struct result_place place,
                                      size_t size_max)
{
    bool fits = context->result.size <= size_max;
    if (!fits) result_rewind(context, place);
    return fits;
}

#endif
