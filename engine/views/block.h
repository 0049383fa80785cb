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

/* Lays a result out. The first thing that it takes from the block is the result itself. */
typedef void block_builder(struct block *block, const void *context);

/* Runs a builder twice, and returns its result, or NULL if memory ran out. */
void *block_build(block_builder *builder, const void *context);

/* These take room for some items, and for a copy of a value. */
void *block_take(struct block *block, size_t count, size_t item_size);
void *block_copy(struct block *block, const void *value, size_t size);

/* Copies a text, with a NUL after it. */
const char *block_text(struct block *block, struct span text);

#endif
