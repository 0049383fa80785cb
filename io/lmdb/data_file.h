/*
 * These functions read LMDB's data file without LMDB or a mapping, so no damage can cause a fault.
 * Closing the file disturbs no lock, as those are all on the lock file.
 * Throughout io/lmdb/, the message of PLAYLOG_DAMAGED says only where in the file the damage is.
 */
#ifndef IO_LMDB_DATA_FILE_H
#define IO_LMDB_DATA_FILE_H

#include "io/lmdb/layout.h"
#include "io/system/handle.h"

/* Checks that the LMDB in this process has the layout that these functions know. */
playlog_result lmdb_check_version(playlog_error *error);

struct data_file {
    const char *path;
    file_handle handle;
    uint64_t size;
    /* data_file_read_metas sets the rest. */
    size_t word_size; /* It is 4 or 8. The metas are converted from it. */
    size_t page_size;
    struct lmdb_meta newer;
    struct lmdb_meta older;
};

/* Opens and measures the file. `path` must outlast it. Errors: PLAYLOG_STORAGE. */
playlog_result data_file_open(struct data_file *file, const char *path, enum open_mode mode,
                              playlog_error *error);
void data_file_close(struct data_file *file);

/*
 * Reads both meta pages, and checks all that mdb_env_open trusts. None of that can fail because of
 * a commit that is under way.
 */
playlog_result data_file_read_metas(struct data_file *file, playlog_error *error);

/* Returns whether a file was written by a 32-bit process and this is a 64-bit one, or the reverse.
 */
bool has_other_word_size(const char *path);

static inline bool is_native(const struct data_file *file)
{
    return file->word_size == sizeof(size_t);
}

/* Reads a size_t of the file's. The largest, and any that is too large here, becomes SIZE_MAX. */
size_t get_word(struct reader *reader, const struct data_file *file);
struct lmdb_page_header get_page_header(struct reader *reader, const struct data_file *file);

static inline size_t page_header_size(const struct data_file *file)
{
    return sizeof(struct lmdb_page_header) - sizeof(page_number) + file->word_size;
}

/* These read and write at an offset. Errors: PLAYLOG_DAMAGED (past the end), PLAYLOG_STORAGE. */
playlog_result data_file_read(const struct data_file *file, uint64_t offset, void *to, size_t size,
                              playlog_error *error);
playlog_result data_file_write(const struct data_file *file, uint64_t offset, struct span bytes,
                               playlog_error *error);

static inline uint64_t page_offset(const struct data_file *file, page_number page)
{
    return (uint64_t)page * file->page_size;
}

#define fail_page(error, page, fault) \
    fail((error), PLAYLOG_DAMAGED, "page %zu of its data file %s", (size_t)(page), (fault))

#endif
