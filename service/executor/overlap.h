/*
 * While an executor waits for a commit, another thread may use it for reads. Its state has the
 * batch folded in by then, and no answer may show that before it is durable. So the boards are put
 * back as they were, and a read that touches anything else of the batch's must wait after all.
 */
#ifndef SERVICE_EXECUTOR_OVERLAP_H
#define SERVICE_EXECUTOR_OVERLAP_H

#include "events/util/names.h"

struct executor;

/* A server sets the first three members. */
struct commit_overlap {
    void (*lend)(void *context);    /* From now on another thread may use the executor. */
    void (*reclaim)(void *context); /* This waits until none does. */
    void *context;
    bool is_lent;

    bool is_prepared;      /* The rest describes the batch. */
    bool has_undone;       /* The boards are as they were before it. */
    bool changes_all;      /* It has a fact whose effects are not tracked, such as a new catalog. */
    bool changes_rarities; /* It changes how many players have an award. */
    struct names gamers;   /* These have an award or a stat in it. They are listed as raw ids. */
    bool has_failed;       /* Memory ran out, so the state must be loaded again. */
};

/*
 * Runs `work`, which must write nothing, on an executor that is lent. Returns false, and does not
 * run it, if the state cannot be read now.
 */
bool overlap_read(struct executor *executor, void (*work)(struct executor *, void *),
                  void *context);

/*
 * Within that work, returns whether the request that was served last may have seen the batch. Ask
 * after each request.
 */
bool overlap_has_seen_batch(struct executor *executor);

/* Only executor.c uses the rest. */

/* These come before a transaction's work, and after its commit, however that has ended. */
void overlap_begin(struct executor *executor);
void overlap_end(struct executor *executor);

/* Lends the executor until overlap_end, if it has a borrower. */
void overlap_lend(struct executor *executor);

#endif
