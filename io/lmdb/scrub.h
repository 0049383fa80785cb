/*
 * Zeroes what LMDB leaves behind of deleted values: the gaps of pages that are in use, and the free
 * pages. No byte that a meta page needs changes, so power may fail at any point.
 */
#ifndef IO_LMDB_SCRUB_H
#define IO_LMDB_SCRUB_H

#include "io/lmdb/data_file.h"

struct lmdb_scrub {
    const struct data_file *file;
    uint64_t transaction; /* What was freed through this one is to be wiped. */
    bool *is_wiped;       /* It tells the pages whose gaps were wiped. The caller frees it. */
    page_number page_count;
    page_number next; /* The free pages before this one have been wiped. */
};

/*
 * Wipes the gaps in both meta pages' trees. A transaction was begun before those were read. Pages
 * that an earlier call has wiped may be skipped only if none of them has been reused since.
 */
playlog_result lmdb_scrub_gaps(struct lmdb_scrub *scrub, bool skips_wiped, playlog_error *error);

/* Stops counting as wiped the pages that the newer meta page lists as free. */
playlog_result lmdb_scrub_unmark_freed(struct lmdb_scrub *scrub, playlog_error *error);

/*
 * Wipes some of the pages that were free then, and that no writer has filled since. The caller
 * holds the write lock. Nobody needs what was freed through `unneeded`, which is no earlier than
 * the scrub's transaction.
 */
playlog_result lmdb_scrub_free_pages(struct lmdb_scrub *scrub, uint64_t unneeded,
                                     playlog_error *error);

#endif
