/*
 * An expiring list holds millions of small items for a day each, and finds them by hash. Items are
 * kept in chunks, oldest first, and the index grows by one bucket at a time. So no addition copies
 * much, and an item costs 20 bytes besides its values.
 */
#ifndef PROJECTIONS_SERVICE_EXPIRING_H
#define PROJECTIONS_SERVICE_EXPIRING_H

#include "events/util/chunked.h"

struct expiring_item {
    uint64_t hash;
    uint32_t began; /* Its day began at this Unix second, modulo 2^32. */
    uint32_t next;  /* This is the number of the next item in its bucket. */
    uint64_t values[];
};

/* Returns the seconds since the item's day began. */
static inline int32_t expiring_age(const struct expiring_item *item, int64_t now)
{
    return (int32_t)((uint32_t)now - item->began);
}

/* Set the first member, and the second if the list is to be searched from the start. */
struct expiring_list {
    uint32_t value_count; /* Each item has this many values. */
    bool is_indexed;
    uint64_t seed;
    uint32_t first; /* The oldest item has this number. */
    uint32_t count;
    ARRAY(char *) chunks;
    uint32_t first_chunk; /* Those before it have been freed. */
    CHUNKED(uint32_t) buckets;
};

void expiring_free(struct expiring_list *list);

/*
 * Builds the index anew. A secret seed keeps clients from filling one bucket, and
 * nothing else depends on it. Returns false, and leaves no index, if memory ran out.
 */
bool expiring_index(struct expiring_list *list, uint64_t seed);

/* Adds an item, whose values the caller then sets. Returns NULL if memory ran out. */
struct expiring_item *expiring_add(struct expiring_list *list, uint64_t hash, int64_t began);

/* Frees some of the oldest items, if their day is over. It is brief even after a long pause. */
void expiring_drop_some(struct expiring_list *list, int64_t now);

/*
 * Returns an item with this hash whose day is not over, or NULL. Pass NULL as `after` for the
 * first, and then each for the next. They come in no particular order.
 */
const struct expiring_item *expiring_find(const struct expiring_list *list, uint64_t hash,
                                          int64_t now, const struct expiring_item *after);

/* These write the items for an image, and read them. Reading returns false if memory ran out. */
void expiring_put(struct buffer *out, const struct expiring_list *list);
bool expiring_get(struct reader *in, struct expiring_list *list);

#endif
