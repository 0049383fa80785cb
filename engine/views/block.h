/*
 * A result and all that it points to, in one allocation that free() releases. A builder runs twice:
 * once to measure, when every pointer that it is given is NULL, and once to fill.
 */
#ifndef ENGINE_VIEWS_BLOCK_H
#define ENGINE_VIEWS_BLOCK_H

#include "events/util/bytes.h"

struct block {
    char *base;
    size_t used;
};

/* The first thing that it takes is the result. */
typedef void block_builder(struct block *block, const void *context);

/* NULL if memory ran out. */
void *block_build(block_builder *builder, const void *context);

void *block_take(struct block *block, size_t count, size_t item_size);
void *block_copy(struct block *block, const void *value, size_t size);

/* With a NUL after it. */
const char *block_text(struct block *block, struct span text);

#endif
