/* These functions walk all that a meta page leads to: to check it, or to wipe everything else. */
#ifndef IO_LMDB_TREE_CHECK_H
#define IO_LMDB_TREE_CHECK_H

#include "io/lmdb/data_file.h"

/* This is a run of pages that is in use. */
struct lmdb_run {
    page_number first;
    size_t length;
    /* The bytes between these two offsets from its start mean nothing. */
    size_t gap_start;
    size_t gap_end;
};

struct tree_check_options {
    /*
     * LMDB looks at the header of a value's overflow pages only to free them. So those of records
     * in this range of keys, which are never deleted, need not be fetched from the disk.
     */
    struct span first_permanent;
    struct span last_permanent;
    bool skips_records; /* Only the list of free pages is checked. */

    playlog_result (*visit)(void *context, struct lmdb_run run); /* It may be NULL. */
    void *context;
};

/*
 * Checks that both trees are well formed and in order, and that each page is used or free exactly
 * once. A transaction no newer than the one after `meta`'s must be open, or pages may be reused.
 */
playlog_result lmdb_check_trees(const struct data_file *file, const struct lmdb_meta *meta,
                                const struct tree_check_options *options, playlog_error *error);

/*
 * Durably zeroes every byte that neither meta page needs. No other byte changes, so power may fail
 * at any point. The caller holds the write lock, and no reader is behind the older meta page.
 */
playlog_result lmdb_scrub(const struct data_file *file, playlog_error *error);

#endif
