#include "service/executor/memos.h"

#include "io/system.h"

#include <stdlib.h>

static void drop_ended(struct memos *memos, int64_t now)
{
    for (size_t i = 0; i < memos->buckets.size; i++) {
        for (struct chained *link = memos->buckets.heads[i], *next; link; link = next) {
            next = link->next;
            if (((struct memo *)link)->ends > now) continue;
            buckets_remove(&memos->buckets, link);
            free(link);
        }
    }
}

void memos_free(struct memos *memos)
{
    drop_ended(memos, INT64_MAX);
    buckets_free(&memos->buckets);
}

void memos_sweep(struct memos *memos, int64_t now, int64_t period)
{
    if (now >= memos->swept && now - memos->swept < period) return;
    memos->swept = now;
    drop_ended(memos, now);
}

struct memo *memos_find(const struct memos *memos, struct span key)
{
    for (struct chained *link = buckets_first(&memos->buckets, hash_bytes(memos->seed, key)); link;
         link = link->next) {
        struct memo *memo = (struct memo *)link;
        if (memcmp(memo->key, key.data, key.size) == 0) return memo;
    }
    return NULL;
}

static struct memo *add(struct memos *memos, struct span key)
{
    /* Clients choose their addresses, and must not be able to make them collide. */
    if (memos->buckets.size == 0) random_bytes(&memos->seed, sizeof memos->seed);
    struct memo *memo = buckets_reserve(&memos->buckets) ? calloc(1, sizeof *memo) : NULL;
    if (!memo) return NULL;
    memcpy(memo->key, key.data, key.size);
    buckets_add(&memos->buckets, &memo->link, hash_bytes(memos->seed, key));
    return memo;
}

struct memo *memos_open(struct memos *memos, struct span key, int64_t now, int64_t ends)
{
    struct memo *memo = memos_find(memos, key);
    if (memo && memo->ends > now) return memo;
    if (!memo) memo = add(memos, key);
    if (!memo) return NULL;
    memo->ends = ends;
    memo->number = 0;
    memo->flag = false;
    return memo;
}
