/* A specimen is a store with a bit of everything. The rest reads and damages a store's files. */
#ifndef TESTS_RECOVERY_SPECIMEN_H
#define TESTS_RECOVERY_SPECIMEN_H

#include "io/lmdb/data_file.h"
#include "tests/history/store.h"

/* This is assert_ok for a call that fills in `error`. */
#define assert_done(call) cr_assert_eq((call), PLAYLOG_OK, "%s: %s", #call, error.message)

/*
 * Makes a store with a segment, loose commits, overflow pages, many names, a tree of two levels, a
 * free list and snapshots.
 */
void make_specimen(const char *store, uint64_t seed);

/* Appends one commit of one award, which takes `padding` bytes more. */
void append_award(struct log *log, const char *gamertag, const char *key, size_t padding);

/* These read and replace the store's data file. Free what was read. */
struct buffer read_data(const char *store);
void write_data(const char *store, struct span content);

/* Makes it look as if a later playlog had written it. */
void make_format_newer(const char *store);

/* Reads the meta pages and the page size, and closes the file again. */
struct data_file describe_data(const char *store);

struct log_head head_of(const char *store);

/* Returns the offset of the first match at or after `from`, or SIZE_MAX. */
size_t find_bytes(struct span bytes, struct span wanted, size_t from);

/* Returns how many times to repeat a sweep: DAMAGE_ROUNDS, or 0 for a quick sample. */
uint32_t damage_rounds(void);

enum damage {
    DAMAGE_CUT,
    DAMAGE_ZEROS,
    DAMAGE_NOISE,
    DAMAGE_ANY_BIT,
    DAMAGE_HEADER_BIT, /* The bit is in a page's header or offsets, or in a meta page's fields. */
    DAMAGE_NODE_BIT,   /* The bit is in the header or the key of one of its nodes. */
    DAMAGE_KINDS,
};

/* Returns a copy of `sound` with one page damaged. Free it. */
struct buffer damaged_copy(struct span sound, size_t page_size, size_t page, enum damage damage,
                           uint64_t *seed);

#endif
