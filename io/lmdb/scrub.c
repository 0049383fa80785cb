#include "io/lmdb/scrub.h"

#include "io/lmdb/tree_check.h"

#include <stdlib.h>

enum {
    PAGES_AT_ONCE = 1024 /* Writers wait for so many pages, whatever the size of the file. */
};

/* Zeroes a range. It skips the parts that are zero already, so a second scrub writes little. */
static playlog_result wipe(const struct data_file *file, uint64_t start, uint64_t end,
                           playlog_error *error)
{
    static const char zeros[4096];
    char bytes[sizeof zeros];
    if (end > file->size) end = file->size;
    for (uint64_t at = start; at < end; at += sizeof bytes) {
        size_t size = end - at < sizeof bytes ? (size_t)(end - at) : sizeof bytes;
        TRY(data_file_read(file, at, bytes, size, error));
        if (memcmp(bytes, zeros, size) != 0)
            TRY(data_file_write(file, at, (struct span){zeros, size}, error));
    }
    return PLAYLOG_OK;
}

struct used_runs {
    ARRAY(struct lmdb_run) all;
    playlog_error *error;
};

static playlog_result list_run(void *context, struct lmdb_run run)
{
    struct used_runs *runs = context;
    if (!array_reserve(&runs->all, 1)) return fail_no_memory(runs->error);
    array_push(&runs->all, run);
    return PLAYLOG_OK;
}

static playlog_result wipe_gaps(struct lmdb_scrub *scrub, const struct used_runs *runs)
{
    const struct data_file *file = scrub->file;
    for (uint32_t i = 0; i < runs->all.count; i++) {
        const struct lmdb_run *run = &runs->all.items[i];
        if (scrub->is_wiped[run->first]) continue; /* The two meta pages share most runs. */
        for (size_t page = 0; page < run->length; page++)
            scrub->is_wiped[run->first + page] = true;
        uint64_t start = page_offset(file, run->first);
        TRY(wipe(file, start + run->gap_start, start + run->gap_end, runs->error));
    }
    return PLAYLOG_OK;
}

/* This goes to the end of the file, where a transaction that failed may have written. */
static bool cover_file(struct lmdb_scrub *scrub)
{
    const struct data_file *file = scrub->file;
    size_t count = (size_t)((file->size + file->page_size - 1) / file->page_size);
    if (count <= file->newer.last_page) count = file->newer.last_page + 1;
    if (count <= file->older.last_page) count = file->older.last_page + 1;
    if (count <= scrub->page_count) return true;
    bool *is_wiped = realloc(scrub->is_wiped, count * sizeof *is_wiped);
    if (!is_wiped) return false;
    memset(is_wiped + scrub->page_count, false, count - scrub->page_count);
    scrub->is_wiped = is_wiped;
    scrub->page_count = count;
    return true;
}

/* Nothing is wiped until both checks have passed, so a damaged file keeps all for salvage. */
playlog_result lmdb_scrub_gaps(struct lmdb_scrub *scrub, bool skips_wiped, playlog_error *error)
{
    const struct data_file *file = scrub->file;
    if (!cover_file(scrub)) return fail_no_memory(error);
    if (!skips_wiped) memset(scrub->is_wiped, false, scrub->page_count);
    scrub->transaction = file->older.transaction;
    scrub->next = LMDB_META_PAGES;

    struct used_runs runs = {.error = error};
    struct tree_check_options options = {
        .is_skipped = skips_wiped ? scrub->is_wiped : NULL, .visit = list_run, .context = &runs};
    playlog_result result = lmdb_check_trees(file, &file->newer, &options, error);
    if (result == PLAYLOG_OK) result = lmdb_check_trees(file, &file->older, &options, error);
    if (result == PLAYLOG_OK) result = wipe_gaps(scrub, &runs);
    free(runs.all.items);
    return result;
}

static void unmark_freed(void *context, page_number page, uint64_t transaction)
{
    (void)transaction;
    struct lmdb_scrub *scrub = context;
    if (page < scrub->page_count) scrub->is_wiped[page] = false;
}

playlog_result lmdb_scrub_unmark_freed(struct lmdb_scrub *scrub, playlog_error *error)
{
    struct tree_check_options options = {
        .skips_records = true, .visit_free = unmark_freed, .context = scrub};
    return lmdb_check_trees(scrub->file, &scrub->file->newer, &options, error);
}

struct free_pages {
    page_number first;
    uint64_t unneeded;
    bool is_free[PAGES_AT_ONCE];
};

static void mark_free(void *context, page_number page, uint64_t transaction)
{
    struct free_pages *pages = context;
    if (page >= pages->first && page - pages->first < PAGES_AT_ONCE)
        pages->is_free[page - pages->first] = transaction <= pages->unneeded;
}

playlog_result lmdb_scrub_free_pages(struct lmdb_scrub *scrub, uint64_t unneeded,
                                     playlog_error *error)
{
    const struct data_file *file = scrub->file;
    struct free_pages pages = {scrub->next, .unneeded = unneeded};
    struct tree_check_options options = {
        .skips_records = true, .visit_free = mark_free, .context = &pages};
    TRY(lmdb_check_trees(file, &file->newer, &options, error));
    for (size_t i = 0; i < PAGES_AT_ONCE && scrub->next < scrub->page_count; i++) {
        page_number page = scrub->next++;
        bool is_free = pages.is_free[i] || page > file->newer.last_page;
        if (is_free && !scrub->is_wiped[page])
            TRY(wipe(file, page_offset(file, page), page_offset(file, page + 1), error));
    }
    return PLAYLOG_OK;
}
