#include "service/restore/restore.h"

#include "engine/recovery/backup.h"
#include "engine/recovery/compact.h"
#include "io/log/read.h"
#include "io/log/serving.h"

#include <inttypes.h>

struct restore_job {
    struct path store;
    struct path scratch; /* It is beside the store, and holds the two below. */
    struct path copy;
    struct path salvaged;
    struct restore_report *report;
    playlog_error *error;
};

static playlog_result copy_backup(struct restore_job *job, const char *backup)
{
    struct log *log = NULL;
    bool is_served = false;
    TRY(log_open(backup, LOG_READING, &log, job->error));
    playlog_result result = history_is_served(log, &is_served, job->error);
    if (result == PLAYLOG_OK && !is_served)
        result =
            fail(job->error, PLAYLOG_INVALID_OPERATION,
                 "%s is no server's store; to bring back what a game has lost, merge it", backup);
    if (result == PLAYLOG_OK)
        result = backup_store(log, job->copy.text, &job->report->backup, job->error);
    log_close(log);
    return result;
}

/* Opens the store, or a salvaged copy if it is damaged. Gives NULL if it has no history. */
static playlog_result open_replaced(struct restore_job *job, struct salvage_report *salvage,
                                    struct log **log)
{
    struct verification found = {0};
    playlog_result result = log_open(job->store.text, LOG_READING, log, job->error);
    if (result == PLAYLOG_OK) result = verify_log(*log, NULL, &found, job->error);
    if (result == PLAYLOG_OK && found.events > 0) return PLAYLOG_OK;
    log_close(*log);
    *log = NULL;
    if (result != PLAYLOG_DAMAGED) return result == PLAYLOG_NOT_FOUND ? PLAYLOG_OK : result;
    TRY(salvage_store(job->store.text, job->salvaged.text, salvage, job->error));
    return log_open(job->salvaged.text, LOG_EXISTING, log, job->error);
}

static playlog_result carry_from(struct restore_job *job, struct log *replaced,
                                 const struct salvage_report *salvage)
{
    struct log *copy = NULL;
    struct executor executor;
    struct divergence changes = {0};
    TRY(log_open(job->copy.text, LOG_EXISTING, &copy, job->error));
    playlog_result result = executor_open(&executor, copy, DEFAULT_RULE_LIMITS, job->error);
    if (result == PLAYLOG_OK)
        result = divergence_read(replaced, salvage, copy, &changes, job->error);
    if (result == PLAYLOG_OK)
        result = carry_over(&changes, &executor, &job->report->carried, job->error);
    job->report->has_carried_over = true;
    job->report->has_gaps = changes.has_gaps;
    memcpy(job->report->undone, changes.undone, sizeof changes.undone);
    executor_close(&executor);
    divergence_free(&changes);
    return result;
}

static playlog_result carry_from_store(struct restore_job *job)
{
    struct salvage_report salvage = {0};
    struct log *replaced = NULL;
    playlog_result result = open_replaced(job, &salvage, &replaced);
    if (result == PLAYLOG_OK && replaced) result = carry_from(job, replaced, &salvage);
    log_close(replaced);
    salvage_report_free(&salvage);
    if (result != PLAYLOG_DAMAGED && result != PLAYLOG_INVALID_OPERATION) return result;
    playlog_error cause = *job->error;
    return fail(job->error, result,
                "nothing can be carried over from %s; to restore without that, move it away: %s",
                job->store.text, cause.message);
}

/* This finishes the erasures, and builds the snapshot that a backup leaves out. */
static playlog_result compact_copy(struct restore_job *job)
{
    struct log *log = NULL;
    struct compaction done;
    TRY(log_open(job->copy.text, LOG_EXISTING, &log, job->error));
    playlog_result result = compact_store(log, (struct erasures){0}, &done, job->error);
    log_close(log);
    return result;
}

static playlog_result swap(struct restore_job *job)
{
    const char *store = job->store.text;
    struct path *replaced = &job->report->replaced;
    if (file_status(store).kind == FILE_MISSING)
        return directory_rename(job->copy.text, store, job->error);
    uint32_t number = 0;
    do
        TRY(path_format(replaced, job->error, "%s-replaced-%" PRIu32, store, ++number));
    while (file_status(replaced->text).kind != FILE_MISSING);
    TRY(directory_rename(store, replaced->text, job->error));
    playlog_result result = directory_rename(job->copy.text, store, job->error);
    playlog_error ignored;
    if (result != PLAYLOG_OK) directory_rename(replaced->text, store, &ignored);
    return result;
}

static playlog_result restore(struct restore_job *job, const char *backup)
{
    TRY(copy_backup(job, backup));
    TRY(carry_from_store(job));
    TRY(compact_copy(job));
    return swap(job);
}

static playlog_result name_paths(struct restore_job *job, const char *store)
{
    playlog_error *error = job->error;
    struct span name = span_of(store);
    while (name.size > 1 && name.data[name.size - 1] == '/')
        name.size--;
    if (path_resolve(store, &job->store, error) != PLAYLOG_OK)
        TRY(path_format(&job->store, error, "%.*s", SPAN_PRINT(name)));
    TRY(path_format(&job->scratch, error, "%s.restoring", job->store.text));
    TRY(path_format(&job->copy, error, "%s/backup", job->scratch.text));
    return path_format(&job->salvaged, error, "%s/salvaged", job->scratch.text);
}

/* The cluster would never hear of it. A store that cannot be read may be restored. */
static playlog_result refuse_replica(const char *store, playlog_error *error)
{
    struct log *log = NULL;
    struct log_head head;
    bool is_replica = log_open(store, LOG_READING, &log, error) == PLAYLOG_OK &&
                      log_read_head(log, &head, error) == PLAYLOG_OK && head.replica.cluster != 0;
    log_close(log);
    if (!is_replica) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "%s is a node's copy, and a cluster's log never goes back; stop every node, make a "
                "store of the newest copy with playlog backup, restore that, and start a new "
                "cluster on it",
                store);
}

playlog_result restore_store(const char *backup, const char *store, struct restore_report *report,
                             playlog_error *error)
{
    *report = (struct restore_report){0};
    struct restore_job job = {.report = report, .error = error};
    struct file_lock lock;
    TRY(name_paths(&job, store));
    TRY(refuse_replica(store, error));
    playlog_result result = lock_served_store(store, &lock, error);
    if (result == PLAYLOG_INVALID_OPERATION)
        return fail(error, result, "a server is running on %s; stop it first", store);
    TRY(result);
    directory_remove_tree(job.scratch.text); /* An earlier run may have been cut off. */
    result = restore(&job, backup);
    directory_remove_tree(job.scratch.text);
    file_unlock(&lock);
    return result;
}
