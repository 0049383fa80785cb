#include "events/util/names.h"

#include <stdlib.h>

enum {
    LINEAR_SEARCH_MAX = 4 /* Up to this many names, hashing costs more than comparing. */
};

void names_free(struct names *names)
{
    for (uint32_t i = 0; i < names->blocks.count; i++) {
        free(names->blocks.items[i].text.items);
        free(names->blocks.items[i].starts.items);
    }
    free(names->blocks.items);
    index_free(&names->index);
    *names = (struct names){0};
}

static uint32_t find_linearly(const struct names *names, struct span name)
{
    for (uint32_t item = 0; item < names->count; item++) {
        if (span_equal(names_item(names, item), name)) return item + 1;
    }
    return 0;
}

uint32_t names_find(const struct names *names, struct span name)
{
    if (names->source) {
        uint32_t found = names->source->find(names->source, name);
        return span_equal(names_get(names, found), name) ? found : 0;
    }
    if (names->count <= LINEAR_SEARCH_MAX) return find_linearly(names, name);
    uint32_t cursor = hash_text(name);
    for (uint32_t item; (item = index_next(&names->index, &cursor)) != NO_ITEM;) {
        if (item < names->count && span_equal(names_item(names, item), name)) return item + 1;
    }
    return 0;
}

uint32_t names_find_any_case(const struct names *names, struct span name)
{
    uint32_t found = names_find(names, name);
    return found ? found : names_next_any_case(names, name, 0);
}

uint32_t names_next_any_case(const struct names *names, struct span name, uint32_t after)
{
    if (names->source) return after == 0 ? names->source->find(names->source, name) : 0;
    /* Names with one hash are probed in the order they were added. */
    uint32_t cursor = hash_text(name);
    for (uint32_t item; (item = index_next(&names->index, &cursor)) != NO_ITEM;) {
        if (item >= after && item < names->count &&
            span_equal_ignoring_case(names_item(names, item), name))
            return item + 1;
    }
    return 0;
}

static uint32_t hash_name(const void *names, uint32_t item)
{
    return hash_text(names_item(names, item));
}

bool names_expect(struct names *names, uint32_t count)
{
    return index_reserve(&names->index, count, hash_name, names);
}

static void trim(struct name_block *block)
{
    array_trim(&block->text);
    array_trim(&block->starts);
}

/* Returns the block for the next name, with room for it, or NULL if memory ran out. */
static struct name_block *reserve_in_block(struct names *names, size_t size)
{
    uint32_t number = names_count_with_staged(names) / NAMES_PER_BLOCK;
    if (number == names->blocks.count) {
        if (!array_reserve(&names->blocks, 1)) return NULL;
        if (number > 0) trim(&names->blocks.items[number - 1]);
        array_push(&names->blocks, (struct name_block){0});
    }
    struct name_block *block = &names->blocks.items[number];
    if (!array_reserve(&block->text, size + 1) || !array_reserve(&block->starts, 2)) return NULL;
    if (block->starts.count == 0) array_push(&block->starts, 0);
    return block;
}

bool names_stage(struct names *names, struct span name)
{
    if (names->source) return names->source->set(names->source, ++names->count, name);
    struct name_block *block = reserve_in_block(names, name.size);
    if (!block || !names_expect(names, 1)) return false;
    if (name.size > 0) memcpy(block->text.items + block->text.count, name.data, name.size);
    block->text.count += (uint32_t)name.size;
    array_push(&block->text, '\0');
    array_push(&block->starts, block->text.count);
    names->size += name.size + 1;
    index_add(&names->index, hash_text(name));
    return true;
}

uint32_t names_add(struct names *names, struct span name)
{
    if (!names_stage(names, name)) return 0;
    names_reveal(names);
    return names->count;
}

uint32_t names_intern(struct names *names, struct span name)
{
    uint32_t found = names_find(names, name);
    return found ? found : names_add(names, name);
}

static struct name_block *block_of(const struct names *names, uint32_t number)
{
    return &names->blocks.items[(number - 1) / NAMES_PER_BLOCK];
}

/* The name's block must have room for the text. The index is left as it is. */
static void rewrite(struct names *names, uint32_t number, struct span text)
{
    struct span old = names_get(names, number);
    struct name_block *block = block_of(names, number);
    size_t start = (size_t)(old.data - block->text.items);
    char *place = block->text.items + start;
    memmove(place + text.size, place + old.size, block->text.count - start - old.size);
    if (text.size > 0) memcpy(place, text.data, text.size);

    uint32_t growth = (uint32_t)text.size - (uint32_t)old.size; /* It wraps for a shorter text. */
    names->size = names->size - old.size + text.size;
    block->text.count += growth;
    for (uint32_t at = (number - 1) % NAMES_PER_BLOCK + 1; at < block->starts.count; at++)
        block->starts.items[at] += growth;
}

/* The name's slot stays in the index, where a search passes over it as over any other name. */
void names_blank(struct names *names, uint32_t number)
{
    if (names_get(names, number).size == 0) return;
    if (names->source)
        names->source->set(names->source, number, span_of(""));
    else
        rewrite(names, number, span_of(""));
}

/* Gives each of two numbers the text that the other has now. */
static bool trade(struct names *names, uint32_t a, struct span a_text, uint32_t b,
                  struct span b_text)
{
    struct name_source *source = names->source;
    if (source) return source->set(source, a, b_text) && source->set(source, b, a_text);
    if (!array_reserve(&block_of(names, a)->text, b_text.size) ||
        !array_reserve(&block_of(names, b)->text, a_text.size + b_text.size))
        return false;
    rewrite(names, a, b_text);
    rewrite(names, b, a_text);
    index_swap(&names->index, a - 1, hash_text(a_text), b - 1, hash_text(b_text));
    return true;
}

bool names_swap(struct names *names, uint32_t a, uint32_t b)
{
    struct buffer both = {0};
    put_span(&both, names_get(names, a));
    put_span(&both, names_get(names, b));
    struct reader texts = reader_of(buffer_span(&both));
    struct span a_text = get_span(&texts);
    bool is_done = !both.failed && trade(names, a, a_text, b, get_span(&texts));
    buffer_free(&both);
    return is_done;
}

bool names_extend(struct names *names, const struct names *from)
{
    while (names_count(names) < names_count(from)) {
        if (!names_add(names, names_get(from, names_count(names) + 1))) return false;
    }
    return true;
}
