/* Walking all that a meta page leads to, to be sure that LMDB can follow every pointer. */
#ifndef IO_LMDB_SURVEY_H
#define IO_LMDB_SURVEY_H

#include "io/lmdb/data_file.h"

/* A run of pages that is in use. */
struct lmdb_run {
    page_number first;
    size_t length;
    /* The bytes in it that mean nothing, counted from its start: */
    size_t gap_start;
    size_t gap_end;
};

struct survey_options {
    /*
     * LMDB looks at the header of a value's overflow pages only to free them. So those of records
     * in this range of keys, which are never deleted, need not be fetched from the disk.
     */
    struct span first_permanent;
    struct span last_permanent;

    playlog_result (*visit)(void *context, struct lmdb_run run); /* may be NULL */
    void *context;
};

/*
 * Checks that both trees are well formed and in order, and that each page is used or free exactly
 * once. A transaction no newer than the one after `meta`'s must be open, or pages may be reused.
 */
playlog_result lmdb_survey(const struct data_file *file, const struct lmdb_meta *meta,
                           const struct survey_options *options, playlog_error *error);

#endif
