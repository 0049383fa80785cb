#include "events/tables/names.h"

#include <stdlib.h>

void names_free(struct names *names)
{
    buffer_free(&names->text);
    free(names->ends.items);
    index_free(&names->index);
    *names = (struct names){0};
}

uint32_t names_find(const struct names *names, struct span name)
{
    uint32_t cursor = hash_text(name);
    for (uint32_t item; (item = index_next(&names->index, &cursor)) != NO_ITEM;) {
        if (span_equal(names_get(names, item + 1), name)) return item + 1;
    }
    return 0;
}

uint32_t names_find_any_case(const struct names *names, struct span name)
{
    uint32_t found = names_find(names, name);
    if (found) return found;

    /* Names with one hash are probed in the order they were added. */
    uint32_t cursor = hash_text(name);
    for (uint32_t item; (item = index_next(&names->index, &cursor)) != NO_ITEM;) {
        if (span_equal_ignoring_case(names_get(names, item + 1), name)) return item + 1;
    }
    return 0;
}

static uint32_t hash_name(const void *names, uint32_t item)
{
    return hash_text(names_get(names, item + 1));
}

bool names_reserve(struct names *names, uint32_t count, size_t size)
{
    if ((uint64_t)names->text.size + size + count > UINT32_MAX) return false;
    return buffer_reserve(&names->text, size + count) && array_reserve(&names->ends, count) &&
           index_reserve(&names->index, count, hash_name, names);
}

uint32_t names_add(struct names *names, struct span name)
{
    if (!names_reserve(names, 1, name.size)) return 0;
    put_bytes(&names->text, name.data, name.size);
    put_byte(&names->text, 0);
    array_push(&names->ends, (uint32_t)names->text.size);
    index_add(&names->index, hash_text(name));
    return names->ends.count;
}

uint32_t names_intern(struct names *names, struct span name)
{
    uint32_t found = names_find(names, name);
    return found ? found : names_add(names, name);
}

void names_blank(struct names *names, uint32_t number)
{
    struct span name = names_get(names, number);
    if (name.size == 0) return;
    size_t start = (size_t)(name.data - names->text.data);
    names->text.size -= name.size;
    memmove(names->text.data + start, name.data + name.size, names->text.size - start);
    for (uint32_t item = number - 1; item < names->ends.count; item++)
        names->ends.items[item] -= (uint32_t)name.size;

    index_clear(&names->index);
    for (uint32_t item = 0; item < names->ends.count; item++)
        index_add(&names->index, hash_name(names, item));
}

bool names_extend(struct names *names, const struct names *from)
{
    while (names_count(names) < names_count(from)) {
        if (!names_add(names, names_get(from, names_count(names) + 1))) return false;
    }
    return true;
}
