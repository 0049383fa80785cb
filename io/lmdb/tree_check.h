/* Walks and checks all that a meta page leads to. */
#ifndef IO_LMDB_TREE_CHECK_H
#define IO_LMDB_TREE_CHECK_H

#include "io/lmdb/page.h"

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
    /* If set, it has a flag for each page, and marked ones are passed over with all below them. */
    const bool *is_skipped;

    /* Any may be NULL. The second sees each free page, with the transaction that freed it. */
    playlog_result (*visit)(void *context, struct lmdb_run run);
    void (*visit_free)(void *context, page_number page, uint64_t transaction);
    playlog_result (*visit_record)(void *context, const struct lmdb_node *node); /* in key order */
    void *context;
};

/*
 * Checks that both trees are well formed and in order, and that each page is used or free exactly
 * once. A transaction no newer than the one after `meta`'s must be open, or pages may be reused.
 */
playlog_result lmdb_check_trees(const struct data_file *file, const struct lmdb_meta *meta,
                                const struct tree_check_options *options, playlog_error *error);

#endif
