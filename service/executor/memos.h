/* What a server remembers for a while, and forgets when it stops: budgets, heartbeats and leases.
 */
#ifndef SERVICE_EXECUTOR_MEMOS_H
#define SERVICE_EXECUTOR_MEMOS_H

#include "projections/service/buckets.h"

enum {
    MEMO_KEY_SIZE = 32
};

struct memo {
    struct chained link;
    char key[MEMO_KEY_SIZE];
    int64_t ends; /* in Unix seconds */
    int64_t number;
    bool flag;
};

/* Zero is empty. All of its keys have one size. */
struct memos {
    struct buckets buckets;
    uint64_t seed;
    int64_t swept;
};

void memos_free(struct memos *memos);

/* Even one that has ended, until it is swept. NULL if there is none. */
struct memo *memos_find(const struct memos *memos, struct span key);

/* The memo as it is, or if it has ended a blank one that lasts until `ends`. NULL if memory ran
 * out. */
struct memo *memos_open(struct memos *memos, struct span key, int64_t now, int64_t ends);

/* Frees those that have ended, unless that was done within the last `period` seconds. */
void memos_sweep(struct memos *memos, int64_t now, int64_t period);

struct number_pair {
    uint64_t first;
    uint64_t second;
};

static inline struct span pair_key(const struct number_pair *pair)
{
    return (struct span){(const char *)pair, sizeof *pair};
}

#endif
