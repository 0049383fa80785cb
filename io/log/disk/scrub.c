/* The data file is scrubbed in place, as swapping in a copy would lose an open handle's commits. */
#include "io/lmdb/tree_check.h"
#include "io/log/disk/environment.h"
#include "io/log/disk/purge.h"

#include <stdlib.h>

enum {
    TRIES_MAX = 300,
    PAUSE_NS = 10 * 1000 * 1000
};

struct scrub_job {
    struct data_file file;
    bool is_done;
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

static playlog_result scrub_unless_in_use(struct transaction *transaction, void *context)
{
    struct scrub_job *job = context;
    struct data_file *file = &job->file;
    playlog_error *error = transaction->error;
    transaction->is_needless = true; /* The transaction only holds the write lock. */

    uint64_t oldest = UINT64_MAX;
    mdb_reader_list(environment_of(transaction->log)->handle, track_oldest_reader, &oldest);
    playlog_result result = data_file_read_metas(file, error);
    job->is_done = oldest >= file->older.transaction;
    if (result == PLAYLOG_OK && job->is_done) result = lmdb_scrub(file, error);
    return add_store_to_error(transaction->log, result, error);
}

/* The lock is given up between tries, so that a slow reader does not hold up a game's commits. */
static playlog_result scrub(struct log *log, struct scrub_job *job, playlog_error *error)
{
    for (int tries = 0; tries < TRIES_MAX; tries++) {
        TRY(log_preparing_and_writing(log, scrub_unless_in_use, NULL, job, error));
        if (job->is_done) return PLAYLOG_OK;
        thread_pause(PAUSE_NS);
    }
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "another process is still reading old pages of the store %s, so they cannot be "
                "wiped; run this again once it has finished",
                log_directory(log));
}

/* Every writer that sees the new count drops its old page buffers before it writes. */
static playlog_result count_scrub(struct transaction *transaction, void *context)
{
    (void)context;
    transaction->head.scrubs++;
    return PLAYLOG_OK;
}

playlog_result log_scrub(struct log *log, playlog_error *error)
{
    /* Until there is one more commit, the older meta page leads to what the last one deleted. */
    TRY(log_writing(log, count_scrub, NULL, error));

    struct scrub_job job = {0};
    const char *path = environment_of(log)->data_path.text;
    TRY(data_file_open(&job.file, path, OPEN_TO_WRITE, error));
    playlog_result result = scrub(log, &job, error);
    data_file_close(&job.file);
    return result;
}
