#include "engine/recovery/backup.h"

#include "io/files/roster.h"

struct verified_copy {
    struct log *source;
    struct verification *copied;
};

static playlog_result fill_copy(struct log *copy, void *context, playlog_error *error)
{
    struct verified_copy *job = context;
    TRY(log_backup(job->source, copy, error));
    playlog_result result = verify_log(copy, NULL, job->copied, error);
    /* The fault was copied, so let the message name the store that it came from. */
    if (result == PLAYLOG_DAMAGED) TRY(verify_log(job->source, NULL, job->copied, error));
    TRY(result);
    return roster_copy_between_stores(log_directory(job->source), log_directory(copy), error);
}

playlog_result backup_store(struct log *log, const char *directory, struct verification *copied,
                            playlog_error *error)
{
    return log_create(directory, fill_copy, &(struct verified_copy){log, copied}, error);
}
