#include "engine/views/block.h"

#include <stdlib.h>

enum {
    ALIGNMENT = 8
};

void *block_build(block_builder *builder, const void *context)
{
    struct block block = {0};
    builder(&block, context);
    block = (struct block){.base = malloc(block.used)};
    if (block.base) builder(&block, context);
    return block.base;
}

void *block_take(struct block *block, size_t count, size_t item_size)
{
    size_t start = block->used;
    block->used += (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return block->base ? block->base + start : NULL;
}

void *block_copy(struct block *block, const void *value, size_t size)
{
    void *copy = block_take(block, 1, size);
    return copy && size > 0 ? memcpy(copy, value, size) : copy;
}

const char *block_text(struct block *block, struct span text)
{
    char *copy = block_take(block, 1, text.size + 1);
    if (!copy) return NULL;
    if (text.size > 0) memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}
