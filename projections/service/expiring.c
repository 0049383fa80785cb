#include "projections/service/expiring.h"

#include "events/util/index.h"
#include "projections/service/tables.h"

#include <assert.h>
#include <stdlib.h>

enum {
    ITEMS_PER_CHUNK = 1024,
    NUMBER_MASK = INT32_MAX, /* Items are numbered modulo 2^31, so that none is NO_ITEM. */
    DROPPED_AT_ONCE = 256,
};

void expiring_free(struct expiring_list *list)
{
    for (uint32_t i = list->first_chunk; i < list->chunks.count; i++)
        free(list->chunks.items[i]);
    free(list->chunks.items);
    chunked_free(&list->buckets);
    *list = (struct expiring_list){0};
}

static size_t item_size(const struct expiring_list *list)
{
    return sizeof(struct expiring_item) + list->value_count * sizeof(uint64_t);
}

/* Returns the number of the item that has `older` items before it. */
static uint32_t number_after(const struct expiring_list *list, uint32_t older)
{
    return (list->first + older) & NUMBER_MASK;
}

static struct expiring_item *item_at(const struct expiring_list *list, uint32_t number)
{
    uint32_t older = (number - list->first) & NUMBER_MASK;
    uint32_t place = list->first % ITEMS_PER_CHUNK + older;
    char *chunk = list->chunks.items[list->first_chunk + place / ITEMS_PER_CHUNK];
    return (struct expiring_item *)(chunk + place % ITEMS_PER_CHUNK * item_size(list));
}

/* This is linear hashing: a bucket that does not exist yet is part of one in the lower half. */
static uint32_t *bucket_at(const struct expiring_list *list, uint32_t bits)
{
    uint32_t mask = UINT32_MAX >> __builtin_clz(list->buckets.count);
    uint32_t bucket = bits & mask;
    if (bucket >= list->buckets.count) bucket &= mask >> 1;
    return &chunked_at(&list->buckets, bucket);
}

static uint32_t *bucket_of(const struct expiring_list *list, uint64_t hash)
{
    return bucket_at(list, hash_number(hash ^ list->seed));
}

static void link_item(struct expiring_list *list, uint32_t number)
{
    struct expiring_item *item = item_at(list, number);
    uint32_t *bucket = bucket_of(list, item->hash);
    item->next = *bucket;
    *bucket = number;
}

static void unlink_item(struct expiring_list *list, uint32_t number)
{
    const struct expiring_item *item = item_at(list, number);
    uint32_t *link = bucket_of(list, item->hash);
    while (*link != number)
        link = &item_at(list, *link)->next;
    *link = item->next;
}

/* The new bucket takes its items from the one that stood in for it. */
static bool add_bucket(struct expiring_list *list)
{
    if (!chunked_reserve(&list->buckets, 1)) return false;
    uint32_t moving = NO_ITEM;
    if (list->buckets.count > 0) {
        uint32_t *split = bucket_at(list, list->buckets.count);
        moving = *split;
        *split = NO_ITEM;
    }
    chunked_push(&list->buckets, NO_ITEM);
    while (moving != NO_ITEM) {
        uint32_t next = item_at(list, moving)->next;
        link_item(list, moving);
        moving = next;
    }
    return true;
}

bool expiring_index(struct expiring_list *list, uint64_t seed)
{
    list->is_indexed = false;
    list->buckets.count = 0;
    if (!chunked_reserve(&list->buckets, list->count)) return false;
    list->is_indexed = true;
    list->seed = seed;
    while (list->buckets.count < list->count)
        chunked_push(&list->buckets, NO_ITEM);
    for (uint32_t i = 0; i < list->count; i++)
        link_item(list, number_after(list, i));
    return true;
}

static bool reserve_item(struct expiring_list *list)
{
    if (list->count == NUMBER_MASK) return false;
    uint32_t place = list->first % ITEMS_PER_CHUNK + list->count;
    if (list->first_chunk + place / ITEMS_PER_CHUNK < list->chunks.count) return true;
    char *chunk =
        array_reserve(&list->chunks, 1) ? malloc(ITEMS_PER_CHUNK * item_size(list)) : NULL;
    if (chunk) array_push(&list->chunks, chunk);
    return chunk != NULL;
}

struct expiring_item *expiring_add(struct expiring_list *list, uint64_t hash, int64_t began)
{
    if (!reserve_item(list)) return NULL;
    if (list->is_indexed && list->buckets.count == list->count && !add_bucket(list)) return NULL;
    uint32_t number = number_after(list, list->count++);
    struct expiring_item *item = item_at(list, number);
    item->hash = hash;
    item->began = (uint32_t)began;
    if (list->is_indexed) link_item(list, number);
    return item;
}

static bool is_over(const struct expiring_item *item, int64_t now)
{
    return expiring_age(item, now) >= A_DAY;
}

static void drop_oldest(struct expiring_list *list)
{
    if (list->is_indexed) unlink_item(list, list->first);
    list->first = number_after(list, 1);
    list->count--;
    if (list->first % ITEMS_PER_CHUNK != 0) return;
    free(list->chunks.items[list->first_chunk++]);
    queue_compact(&list->chunks, &list->first_chunk);
}

void expiring_drop_some(struct expiring_list *list, int64_t now)
{
    for (uint32_t dropped = 0; dropped < DROPPED_AT_ONCE; dropped++) {
        if (list->count == 0 || !is_over(item_at(list, list->first), now)) return;
        drop_oldest(list);
    }
}

const struct expiring_item *expiring_find(const struct expiring_list *list, uint64_t hash,
                                          int64_t now, const struct expiring_item *after)
{
    assert(list->is_indexed);
    if (list->count == 0) return NULL;
    for (uint32_t number = after ? after->next : *bucket_of(list, hash); number != NO_ITEM;) {
        const struct expiring_item *item = item_at(list, number);
        if (item->hash == hash && !is_over(item, now)) return item;
        number = item->next;
    }
    return NULL;
}

void expiring_put(struct buffer *out, const struct expiring_list *list)
{
    put_varint(out, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const struct expiring_item *item = item_at(list, number_after(list, i));
        put_fixed(out, item->hash, sizeof item->hash);
        put_fixed(out, item->began, sizeof item->began);
        for (uint32_t value = 0; value < list->value_count; value++)
            put_fixed(out, item->values[value], sizeof *item->values);
    }
}

bool expiring_get(struct reader *in, struct expiring_list *list)
{
    for (uint64_t count = get_varint(in); count > 0 && !in->failed; count--) {
        uint64_t hash = get_fixed(in, sizeof hash);
        struct expiring_item *item =
            expiring_add(list, hash, (int64_t)get_fixed(in, sizeof item->began));
        if (!item) return false;
        for (uint32_t value = 0; value < list->value_count; value++)
            item->values[value] = get_fixed(in, sizeof *item->values);
    }
    return true;
}
