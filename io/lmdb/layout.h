/*
 * This is the layout of an LMDB 0.9 data file, which lmdb.h does not publish. The file is in the
 * machine's own byte order. The structs are those of this process's word size: in a file of the
 * other size, each size_t and pointer has that size instead.
 */
#ifndef IO_LMDB_LAYOUT_H
#define IO_LMDB_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

typedef size_t page_number;

#define LMDB_MAGIC UINT32_C(0xbeefc0de)
#define LMDB_MAGIC_REVERSED UINT32_C(0xdec0efbe)
#define LMDB_NO_PAGE SIZE_MAX

enum {
    LMDB_DATA_VERSION = 1,
    LMDB_META_PAGES = 2,
    LMDB_PAGE_SIZE_MIN = 512,
    LMDB_PAGE_SIZE_MAX = 32768,
    LMDB_KEY_SIZE_MAX = 511,
    LMDB_DEPTH_MAX = 32,
};

enum lmdb_page_kind {
    LMDB_BRANCH = 1,
    LMDB_LEAF = 2,
    LMDB_OVERFLOW = 4,
    LMDB_META = 8,
};

/* In a branch or a leaf, the offsets of the nodes follow, then a gap, then the nodes. */
struct lmdb_page_header {
    page_number number;
    uint16_t unused;
    uint16_t kind;
    union {
        struct {
            uint16_t gap_start;
            uint16_t gap_end;
        };
        uint32_t run_length; /* It counts pages. Only the run's first page has a header. */
    };
};

enum {
    LMDB_VALUE_OVERFLOWS = 1
};

/* The key follows. In a leaf, so does the value, or the number of its first overflow page. */
struct lmdb_node_header {
    uint32_t value_size; /* A branch keeps the low bits of the child's page number here. */
    uint16_t flags;      /* A branch keeps the high bits here. */
    uint16_t key_size;
};

struct lmdb_tree {
    uint32_t page_size; /* Only the free list's tree sets this. */
    uint16_t flags;
    uint16_t depth;
    size_t branch_pages;
    size_t leaf_pages;
    size_t overflow_pages;
    size_t entries;
    page_number root;
};

/* Pages 0 and 1 hold these. A commit overwrites the one that has its transaction's parity. */
struct lmdb_meta {
    struct lmdb_page_header header;
    uint32_t magic;
    uint32_t version;
    uintptr_t fixed_address;
    size_t map_size;
    struct lmdb_tree free_list; /* It maps a transaction to the pages that it freed. */
    struct lmdb_tree records;
    page_number last_page;
    size_t transaction;
};

#endif
