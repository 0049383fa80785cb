#include "engine/recovery/backup.h"

#include "io/files/roster.h"
#include "io/log/disk/backup.h"
#include "io/log/disk/create.h"

struct copying {
    struct log *source;
    struct verification *copied;
};

static playlog_result fill_copy(struct log *copy, void *context, playlog_error *error)
{
    struct copying *copying = context;
    TRY(log_backup(copying->source, copy, error));
    playlog_result result = verify_log(copy, NULL, copying->copied, error);
    /* The fault was copied, so let the message name the store that it came from. */
    if (result == PLAYLOG_DAMAGED) TRY(verify_log(copying->source, NULL, copying->copied, error));
    TRY(result);
    return roster_copy_between_stores(log_directory(copying->source), log_directory(copy), error);
}

playlog_result backup_store(struct log *log, const char *directory, struct verification *copied,
                            playlog_error *error)
{
    return log_create(directory, fill_copy, &(struct copying){log, copied}, error);
}
