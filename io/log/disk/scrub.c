/* The data file is scrubbed in place, as swapping in a copy would lose an open handle's commits. */
#include "io/lmdb/scrub.h"
#include "io/log/disk/environment.h"
#include "io/log/disk/purge.h"

#include <stdlib.h>

enum {
    TRIES_MAX = 300,
    PAUSE_NS = 10 * 1000 * 1000,
    TURN_NS = 500 * 1000, /* A writer that waits for the lock gets it within this time. */
};

struct scrub_job {
    struct data_file file;
    struct lmdb_scrub scrub;
    uint64_t reusing_transaction; /* No commit before this one reuses a page that is wiped. */
    bool is_held_up;              /* A reader still needs the pages that are to be wiped. */
};

/* LMDB offers its readers only as text. One that is in a transaction ends its line with the id. */
static int track_oldest_reader(const char *line, void *context)
{
    uint64_t *oldest = context;
    const char *last_word = strrchr(line, ' ');
    char *end = NULL;
    uint64_t transaction = last_word ? strtoull(last_word, &end, 10) : 0;
    if (end != last_word && transaction < *oldest) *oldest = transaction;
    return 0;
}

static playlog_result wipe_gaps_beside_writers(struct transaction *transaction, void *context)
{
    struct scrub_job *job = context;
    playlog_error *error = transaction->error;
    TRY(data_file_read_metas(&job->file, error));
    TRY(lmdb_scrub_gaps(&job->scrub, false, error));
    TRY(data_file_read_metas(&job->file, error));
    TRY(lmdb_scrub_unmark_freed(&job->scrub, error));
    /* What the next commit frees, the one after it keeps for the older meta page. */
    job->reusing_transaction = job->file.newer.transaction + 3;
    return PLAYLOG_OK;
}

/* LMDB copies a page in whole words, so a writer may have taken along the edges of a gap. */
static playlog_result wipe_remaining_gaps(struct transaction *transaction, void *context)
{
    struct scrub_job *job = context;
    playlog_error *error = transaction->error;
    transaction->is_needless = true; /* The transaction only holds the write lock. */
    playlog_result result = data_file_read_metas(&job->file, error);
    bool skips_wiped = job->file.newer.transaction < job->reusing_transaction;
    if (result == PLAYLOG_OK) result = lmdb_scrub_gaps(&job->scrub, skips_wiped, error);
    return add_store_to_error(transaction->log, result, error);
}

static playlog_result wipe_free_pages(struct transaction *transaction, void *context)
{
    struct scrub_job *job = context;
    playlog_error *error = transaction->error;
    transaction->is_needless = true; /* The transaction only holds the write lock. */
    TRY(add_store_to_error(transaction->log, data_file_read_metas(&job->file, error), error));

    uint64_t unneeded = job->file.older.transaction;
    mdb_reader_list(environment_of(transaction->log)->handle, track_oldest_reader, &unneeded);
    job->is_held_up = unneeded < job->scrub.transaction;
    if (job->is_held_up) return PLAYLOG_OK;
    playlog_result result = lmdb_scrub_free_pages(&job->scrub, unneeded, error);
    return add_store_to_error(transaction->log, result, error);
}

/* The write lock is held only for moments, so neither a large file nor a reader holds up commits.
 */
static playlog_result scrub(struct log *log, struct scrub_job *job, playlog_error *error)
{
    /* This only saves time. It may fail, as a commit may be changing the meta pages. */
    (void)log_inspect(log, wipe_gaps_beside_writers, job, error);
    TRY(log_preparing_and_writing(log, wipe_remaining_gaps, NULL, job, error));

    for (int tries = 0; tries < TRIES_MAX; tries += job->is_held_up) {
        TRY(log_preparing_and_writing(log, wipe_free_pages, NULL, job, error));
        if (job->scrub.next == job->scrub.page_count) return file_sync(job->file.path, error);
        thread_pause(job->is_held_up ? PAUSE_NS : TURN_NS);
    }
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "another process is still reading old pages of the store %s, so they cannot be "
                "wiped; run this again once it has finished",
                log_directory(log));
}

playlog_result log_scrub(struct log *log, playlog_error *error)
{
    /* Until there is one more commit, the older meta page leads to what the last one deleted. */
    TRY(log_count_scrub(log, error));

    struct scrub_job job = {.scrub.file = &job.file};
    const char *path = environment_of(log)->data_path.text;
    TRY(data_file_open(&job.file, path, OPEN_TO_WRITE, error));
    playlog_result result = scrub(log, &job, error);
    free(job.scrub.is_wiped);
    data_file_close(&job.file);
    return result;
}
