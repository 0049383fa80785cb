/* This brings an environment and its folder together again, after the files have changed. */
#include "io/lmdb/map.h"
#include "io/log/changes.h"
#include "io/log/disk/environment.h"
#include "io/system.h"
#include "io/system/entry.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    COPY_BYTES = 256 << 10
};

struct recovery {
    struct environment *environment;
    bool may_write;
    struct data_file ours; /* This is the file that is open, with or without a name. */
    struct log_head head;
    bool is_ours_whole;
    playlog_error *error;
};

static void announce(struct environment *environment, const char *cause, const char *cure)
{
    struct watch *watch = &environment->watch;
    mutex_lock(&watch->mutex);
    error_format(&watch->change, PLAYLOG_STORAGE,
                 "the data file of the store %s was %s while in use; %s, and nothing is lost",
                 log_directory(&environment->log), cause, cure);
    atomic_fetch_add(&watch->changes, 1);
    mutex_unlock(&watch->mutex);
}

/* Opens whatever has the data file's name. The old lock file may count another file's commits. */
static playlog_result reconnect(struct recovery *recovery)
{
    struct environment *environment = recovery->environment;
    struct watch *watch = &environment->watch;
    if (is_same_file(file_identify(watch->lock_path.text), watch->lock))
        file_remove(watch->lock_path.text);
    environment_disconnect(environment);
    watch_data_file(environment);
    mutex_lock(&watch->mutex);
    watch->head = recovery->head;
    mutex_unlock(&watch->mutex);
    int code = environment_connect(environment, environment->flags);
    if (code == MDB_SUCCESS) return PLAYLOG_OK;
    return fail_lmdb(&environment->log, code, "open", recovery->error);
}

static playlog_result copy_bytes(const struct data_file *from, const struct data_file *to,
                                 playlog_error *error)
{
    char *bytes = malloc(COPY_BYTES);
    if (!bytes) return fail_no_memory(error);
    playlog_result result = PLAYLOG_OK;
    for (uint64_t at = 0; result == PLAYLOG_OK && at < from->size; at += COPY_BYTES) {
        size_t size = from->size - at < COPY_BYTES ? (size_t)(from->size - at) : COPY_BYTES;
        result = data_file_read(from, at, bytes, size, error);
        if (result == PLAYLOG_OK)
            result = data_file_write(to, at, (struct span){bytes, size}, error);
    }
    free(bytes);
    return result;
}

/* Makes a durable copy of our file under a temporary name. A deleted file cannot be linked. */
static playlog_result copy_ours(struct recovery *recovery, struct path *path)
{
    struct environment *environment = recovery->environment;
    playlog_error *error = recovery->error;
    TRY(directory_create(log_directory(&environment->log), error));
    TRY(path_format(path, error, "%s.%08" PRIx32 ".tmp", environment->data_path.text,
                    random_number()));
    struct data_file copy;
    playlog_result result = data_file_open(&copy, path->text, OPEN_NEW, error);
    if (result == PLAYLOG_OK) {
        result = copy_bytes(&recovery->ours, &copy, error);
        data_file_close(&copy);
    }
    if (result == PLAYLOG_OK) result = file_sync(path->text, error);
    if (result != PLAYLOG_OK) file_remove(path->text);
    return result;
}

/* Gives a data file a second name in a new unmerged folder, or failing that moves it there. */
static playlog_result set_aside(const struct log *log, const char *file, struct path *folder,
                                playlog_error *error)
{
    struct path path;
    TRY(path_format(folder, error, "%s/" UNMERGED_FOLDER "/%08" PRIx32, log_directory(log),
                    random_number()));
    TRY(path_format(&path, error, "%s/" DATA_FILE, folder->text));
    TRY(directory_create(folder->text, error));
    int failure = entry_claim_name(file, path.text);
    if (failure == ENOSYS) failure = entry_replace(file, path.text);
    return failure ? fail_system(error, failure, "create", path.text)
                   : file_sync(folder->text, error);
}

static playlog_result restore_deleted(struct recovery *recovery)
{
    struct environment *environment = recovery->environment;
    struct path copy;
    TRY(copy_ours(recovery, &copy));
    TRY(file_publish(copy.text, environment->data_path.text, recovery->error));
    announce(environment, "deleted", "it has been written again");
    return reconnect(recovery);
}

/* Our file takes the name, as the positions and ids that running sessions know are this file's. */
static playlog_result displace(struct recovery *recovery, bool keeps_theirs)
{
    struct environment *environment = recovery->environment;
    const char *name = environment->data_path.text;
    playlog_error *error = recovery->error;
    struct path copy;
    struct path folder;
    TRY(copy_ours(recovery, &copy));
    playlog_result result =
        keeps_theirs ? set_aside(&environment->log, name, &folder, error) : PLAYLOG_OK;
    int failure = result == PLAYLOG_OK ? entry_replace(copy.text, name) : 0;
    file_remove(copy.text);
    if (failure) return fail_system(error, failure, "write", name);
    TRY(result);
    TRY(file_sync(log_directory(&environment->log), error));
    announce(environment, "replaced", "the two are being joined");
    return reconnect(recovery);
}

/* Leaves the other file its name, and keeps ours beside it. */
static playlog_result give_way(struct recovery *recovery)
{
    struct environment *environment = recovery->environment;
    struct path *kept = &environment->watch.set_aside;
    if (!kept->text[0]) {
        struct path copy;
        struct path folder;
        TRY(copy_ours(recovery, &copy));
        playlog_result result = set_aside(&environment->log, copy.text, &folder, recovery->error);
        file_remove(copy.text);
        TRY(result);
        *kept = folder;
    }
    return fail(recovery->error, PLAYLOG_STORAGE,
                "the store's data file was replaced while in use, so nothing more is saved; start "
                "again to use the new one. All that was saved before is in %s",
                kept->text);
}

/* A copy of our file may be taken up only if it is sound, as LMDB will trust it. */
static bool can_take_up(struct recovery *recovery, struct data_file *file)
{
    struct log_head head;
    playlog_error ignored;
    if (find_newest_head(file, &head, &ignored) != PLAYLOG_OK ||
        !file_has_history(file, &head, &recovery->head) ||
        check_trees(file, file->newer.transaction, &ignored) != PLAYLOG_OK)
        return false;
    recovery->head = head;
    return true;
}

static playlog_result fail_changed(struct recovery *recovery)
{
    return fail(recovery->error, PLAYLOG_STORAGE,
                "the data file of the store %s was deleted or replaced while in use; start again",
                log_directory(&recovery->environment->log));
}

static playlog_result meet_other_file(struct recovery *recovery, struct data_file *theirs)
{
    struct environment *environment = recovery->environment;
    if (can_take_up(recovery, theirs)) {
        /* Whoever copied it may have flushed nothing. */
        TRY(file_sync(theirs->path, recovery->error));
        TRY(file_sync(log_directory(&environment->log), recovery->error));
        announce(environment, "replaced", "the new one has all that it had");
        return reconnect(recovery);
    }
    if (!recovery->may_write || !recovery->is_ours_whole) return fail_changed(recovery);
    /* Two games that each took the name from the other would never stop. */
    if (!environment->watch.merges || handle_lock(theirs->handle, LOCK_OR_FAIL) == EAGAIN)
        return give_way(recovery);

    struct log_head head;
    playlog_error ignored;
    bool is_older_copy = find_newest_head(theirs, &head, &ignored) == PLAYLOG_OK &&
                         file_has_history(&recovery->ours, &recovery->head, &head);
    return displace(recovery, !is_older_copy);
}

static playlog_result recover_moved(struct recovery *recovery)
{
    const char *name = recovery->environment->data_path.text;
    struct log_head head;
    playlog_error ignored;
    recovery->is_ours_whole = find_newest_head(&recovery->ours, &head, &ignored) == PLAYLOG_OK &&
                              head.position >= recovery->head.position;
    if (recovery->is_ours_whole) recovery->head = head;

    if (file_status(name).kind == FILE_MISSING) {
        if (!recovery->may_write || !recovery->is_ours_whole) return fail_changed(recovery);
        playlog_result result = restore_deleted(recovery);
        bool was_name_taken = result == PLAYLOG_INVALID_OPERATION;
        if (!was_name_taken) return result;
    }
    struct data_file theirs;
    TRY(data_file_open(&theirs, name, OPEN_TO_WRITE, recovery->error));
    handle_lock_byte(theirs.handle, WRITERS_LOCK, true);
    playlog_result result = meet_other_file(recovery, &theirs);
    data_file_close(&theirs);
    return result;
}

/* Either the lock file is not the data file's, or the data file has been written over. */
static playlog_result recover_in_place(struct recovery *recovery)
{
    struct environment *environment = recovery->environment;
    if (!atomic_load(&environment->watch.is_suspect)) return PLAYLOG_OK;
    if (can_take_up(recovery, &recovery->ours)) return reconnect(recovery);
    environment_disconnect(environment);
    if (recovery->head.transaction > 0) return fail_overwritten(&environment->log, recovery->error);
    playlog_result result = check_trees(&recovery->ours, 0, recovery->error);
    return add_store_to_error(&environment->log, result, recovery->error);
}

playlog_result watch_recover(struct environment *environment, bool writes, playlog_error *error)
{
    struct watch *watch = &environment->watch;
    struct byte_lock *write_lock = &environment->write_lock;
    struct recovery recovery = {environment, .error = error};
    if (environment->write_refusal != 0) return fail_changed(&recovery);

    mutex_lock(&environment->writers);
    byte_lock_acquire(write_lock, environment->data_path.text);
    shared_lock_own(&environment->map);
    recovery.may_write = writes || watch->merges;
    recovery.ours =
        (struct data_file){.path = environment->data_path.text, .handle = write_lock->handle};
    mutex_lock(&watch->mutex);
    recovery.head = watch->head;
    mutex_unlock(&watch->mutex);

    playlog_result result = PLAYLOG_OK;
    if (!write_lock->is_open)
        result = fail_changed(&recovery);
    else if (watch_finds_moved(environment))
        result = recover_moved(&recovery);
    else
        result = recover_in_place(&recovery);
    shared_lock_release(&environment->map);
    byte_lock_release(write_lock);
    mutex_unlock(&environment->writers);
    return result;
}
