/* Wipes what LMDB leaves behind of deleted values. */
#include "io/lmdb/tree_check.h"

#include <stdlib.h>

struct scrub {
    const struct data_file *file;
    playlog_error *error;
    bool *is_used; /* It is indexed by page. */
    ARRAY(struct lmdb_run) runs;
};

/* Zeroes a range. It skips the parts that are zero already, so a second scrub writes little. */
static playlog_result wipe(const struct scrub *scrub, uint64_t start, uint64_t end)
{
    static const char zeros[4096];
    char bytes[sizeof zeros];
    if (end > scrub->file->size) end = scrub->file->size;
    for (uint64_t at = start; at < end; at += sizeof bytes) {
        size_t size = end - at < sizeof bytes ? (size_t)(end - at) : sizeof bytes;
        TRY(data_file_read(scrub->file, at, bytes, size, scrub->error));
        if (memcmp(bytes, zeros, size) != 0)
            TRY(data_file_write(scrub->file, at, (struct span){zeros, size}, scrub->error));
    }
    return PLAYLOG_OK;
}

static playlog_result mark_used(void *context, struct lmdb_run run)
{
    struct scrub *scrub = context;
    if (scrub->is_used[run.first]) return PLAYLOG_OK; /* The two meta pages share most runs. */
    if (!array_reserve(&scrub->runs, 1)) return fail_no_memory(scrub->error);
    array_push(&scrub->runs, run);
    for (size_t i = 0; i < run.length; i++)
        scrub->is_used[run.first + i] = true;
    return PLAYLOG_OK;
}

static playlog_result wipe_unused(struct scrub *scrub)
{
    /* Nothing is wiped until both checks have passed, so a damaged file keeps all for salvage. */
    const struct data_file *file = scrub->file;
    struct tree_check_options options = {.visit = mark_used, .context = scrub};
    TRY(lmdb_check_trees(file, &file->newer, &options, scrub->error));
    TRY(lmdb_check_trees(file, &file->older, &options, scrub->error));

    for (uint32_t i = 0; i < scrub->runs.count; i++) {
        const struct lmdb_run *run = &scrub->runs.items[i];
        uint64_t start = page_offset(file, run->first);
        TRY(wipe(scrub, start + run->gap_start, start + run->gap_end));
    }
    /* This goes to the end of the file, where a transaction that failed may have written. */
    for (page_number page = LMDB_META_PAGES; page_offset(file, page) < file->size; page++) {
        if (!scrub->is_used[page])
            TRY(wipe(scrub, page_offset(file, page), page_offset(file, page + 1)));
    }
    return file_sync(file->path, scrub->error);
}

playlog_result lmdb_scrub(const struct data_file *file, playlog_error *error)
{
    size_t page_count = (size_t)(file->size / file->page_size) + 1;
    struct scrub scrub = {file, error, .is_used = calloc(page_count, sizeof(bool))};
    playlog_result result = scrub.is_used ? wipe_unused(&scrub) : fail_no_memory(error);
    free(scrub.is_used);
    free(scrub.runs.items);
    return result;
}
