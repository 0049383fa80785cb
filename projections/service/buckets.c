#include "projections/service/buckets.h"

#include <stdlib.h>

void buckets_free(struct buckets *buckets)
{
    free(buckets->heads);
    *buckets = (struct buckets){0};
}

bool buckets_reserve(struct buckets *buckets)
{
    if (buckets->count < buckets->size) return true;
    struct buckets grown = {.size = buckets->size ? 2 * buckets->size : 16};
    grown.heads = calloc(grown.size, sizeof *grown.heads);
    if (!grown.heads) return false;
    for (size_t i = 0; i < buckets->size; i++) {
        for (struct chained *item = buckets->heads[i], *next = NULL; item; item = next) {
            next = item->next;
            buckets_add(&grown, item, item->hash);
        }
    }
    free(buckets->heads);
    *buckets = grown;
    return true;
}

void buckets_add(struct buckets *buckets, struct chained *item, uint64_t hash)
{
    struct chained **head = &buckets->heads[hash & (buckets->size - 1)];
    *item = (struct chained){*head, hash};
    *head = item;
    buckets->count++;
}

void buckets_remove(struct buckets *buckets, struct chained *item)
{
    struct chained **link = &buckets->heads[item->hash & (buckets->size - 1)];
    while (*link != item)
        link = &(*link)->next;
    *link = item->next;
    buckets->count--;
}

/* These are SplitMix64's last steps. Each bit of the input reaches every bit of the result. */
static uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

uint64_t hash_bytes(uint64_t hash, struct span bytes)
{
    const uint8_t *at = (const uint8_t *)bytes.data;
    uint64_t last = bytes.size;
    size_t left = bytes.size;
    for (; left >= sizeof last; left -= sizeof last, at += sizeof last)
        hash = mix(hash + load_eight(at));
    while (left > 0)
        last = last << 8 | at[--left];
    return mix(hash + last);
}
