/* These functions read the branches and leaves of LMDB's trees, and check them as they go. */
#ifndef IO_LMDB_PAGE_H
#define IO_LMDB_PAGE_H

#include "io/lmdb/data_file.h"

/* A zeroed page can be loaded any number of times. Release it with buffer_free(&page.bytes). */
struct lmdb_page {
    const struct data_file *file;
    struct lmdb_page_header header;
    uint32_t node_count;
    struct buffer bytes;
};

struct lmdb_node {
    struct span key;
    struct span value; /* Only its size is set if it overflows. */
    bool overflows;
    page_number page; /* This is a branch's child, or an overflowing value's first page. */
};

/* Reads a page, and checks that it is of this kind and that its nodes fill their part exactly. */
playlog_result lmdb_page_load(const struct data_file *file, page_number number,
                              enum lmdb_page_kind kind, struct lmdb_page *page,
                              playlog_error *error);

/* Returns a node of a page that has been loaded. */
struct lmdb_node lmdb_page_node(const struct lmdb_page *page, uint32_t index);

/* Replaces `value` with that of a leaf's node. */
playlog_result lmdb_value_read(const struct data_file *file, const struct lmdb_node *node,
                               struct buffer *value, playlog_error *error);

/* Reads the value of the first record at or after a key, and only the pages on the way to it. */
playlog_result lmdb_record_read(const struct data_file *file, const struct lmdb_meta *meta,
                                struct span key, struct buffer *value, playlog_error *error);

#endif
