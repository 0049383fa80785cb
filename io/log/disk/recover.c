/* This brings an environment and its folder together again, after the files have changed. */
#include "io/lmdb/map.h"
#include "io/log/changes.h"
#include "io/log/disk/environment.h"
#include "io/log/disk/purge.h"
#include "io/system.h"
#include "io/system/entry.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    COPY_BYTES = 256 << 10,
    /* A file that is not whole is watched until it has not grown for half a second. */
    PAUSE_NS = 25 * 1000 * 1000,
    QUIET_PAUSES = 20,
    PAUSES_MAX = 400,
};

struct recovery {
    struct environment *environment;
    bool may_write;
    struct log_head head;  /* The log must go on from here. */
    struct data_file ours; /* This is the file that is open, named or not, or else the spare. */
    bool is_ours_whole;
    bool has_lost_commit; /* Another process made it, and it was overwritten before it was seen. */
    playlog_error *error;
};

/* This is the file that has the data file's name. */
struct found_file {
    struct data_file file;
    const char *change; /* This word says how it came there. */
    playlog_result soundness;
    playlog_error fault;
    bool has_head;
    struct log_head head;
};

static void announce(const struct recovery *recovery, const char *change, const char *cure)
{
    struct environment *environment = recovery->environment;
    const char *loss = recovery->has_lost_commit
                           ? "but what another process wrote just before may be lost: do that again"
                           : "and nothing is lost";
    struct watch *watch = &environment->watch;
    mutex_lock(&watch->mutex);
    error_format(&watch->change, PLAYLOG_STORAGE,
                 "the data file of the store %s was %s while in use; %s, %s",
                 log_directory(&environment->log), change, cure, loss);
    atomic_fetch_add(&watch->changes, 1);
    mutex_unlock(&watch->mutex);
}

/*
 * Goes on with a file that is known to have the log, and takes its handle, as the name may lead to
 * yet another by now. The old lock file may count another file's commits.
 */
static playlog_result reconnect(struct recovery *recovery, struct data_file *file)
{
    struct environment *environment = recovery->environment;
    struct watch *watch = &environment->watch;
    if (is_same_file(file_identify(watch->lock_path.text), watch->lock))
        file_remove(watch->lock_path.text);
    environment_disconnect(environment);
    spare_discard(environment);
    atomic_store(&environment->claims.last_commit, 0);
    if (file->handle != environment->write_lock.handle) {
        handle_close(environment->write_lock.handle);
        environment->write_lock.handle = file->handle;
    }
    file->handle = NO_FILE_HANDLE;
    watch_data_file(environment);
    mutex_lock(&watch->mutex);
    watch->head = recovery->head;
    mutex_unlock(&watch->mutex);
    int code = environment_connect(environment, environment->flags);
    if (code == MDB_SUCCESS || code == FILES_CHANGED) return PLAYLOG_OK;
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

/* Gives a durable copy of our file, which has a temporary name, its place. */
typedef playlog_result copy_placer(struct recovery *recovery, struct data_file *copy,
                                   const struct found_file *found);

/* Our file has to be copied, as one that has no name cannot be linked. */
static playlog_result place_copy(struct recovery *recovery, copy_placer *place,
                                 const struct found_file *found)
{
    struct environment *environment = recovery->environment;
    playlog_error *error = recovery->error;
    struct path path;
    struct data_file copy;
    TRY(directory_create(log_directory(&environment->log), error));
    TRY(temporary_path(environment->data_path.text, &path, error));
    TRY(data_file_open(&copy, path.text, OPEN_NEW, error));
    playlog_result result = copy_bytes(&recovery->ours, &copy, error);
    int failure = result == PLAYLOG_OK ? handle_flush(copy.handle) : 0;
    if (failure) result = fail_system(error, failure, "flush", path.text);
    if (result == PLAYLOG_OK) result = place(recovery, &copy, found);
    file_remove(path.text);
    if (copy.handle != NO_FILE_HANDLE) data_file_close(&copy);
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

static playlog_result restore_deleted(struct recovery *recovery, struct data_file *copy,
                                      const struct found_file *none)
{
    (void)none;
    struct environment *environment = recovery->environment;
    playlog_result result = file_publish(copy->path, environment->data_path.text, recovery->error);
    bool was_name_taken = result == PLAYLOG_INVALID_OPERATION;
    if (was_name_taken) return PLAYLOG_OK; /* The next round deals with that file. */
    TRY(result);
    announce(recovery, "deleted", "it has been written again");
    return reconnect(recovery, copy);
}

static bool is_older_copy(const struct recovery *recovery, const struct found_file *found)
{
    return found->has_head && file_has_history(&recovery->ours, &recovery->head, &found->head);
}

/* Our log takes the name, as the positions and ids that running sessions know are its own. */
static playlog_result displace(struct recovery *recovery, struct data_file *copy,
                               const struct found_file *found)
{
    struct environment *environment = recovery->environment;
    const char *name = environment->data_path.text;
    playlog_error *error = recovery->error;
    /*
     * An erasure packs the log, and files from before one may have come back with such a copy. A
     * game deals with those as it merges the copy. A server has only snapshots.
     */
    bool may_precede_erasure =
        found->has_head && found->head.position <= recovery->head.packed_through;
    bool is_server = environment->watch.keeper == KEEPER_SERVER;
    bool keeps_theirs = !is_older_copy(recovery, found) || (may_precede_erasure && !is_server);
    /* If the name has changed hands during the copying, the next round deals with that. */
    if (!is_same_file(file_identify(name), handle_identify(found->file.handle))) return PLAYLOG_OK;

    struct path folder;
    if (keeps_theirs) TRY(set_aside(&environment->log, name, &folder, error));
    int failure = entry_replace(copy->path, name);
    if (failure) return fail_system(error, failure, "write", name);
    TRY(file_sync(log_directory(&environment->log), error));
    playlog_error ignored;
    if (may_precede_erasure && is_server) purge_caches(&environment->log, &ignored);
    const char *cure = "the log has been put back in place of that older copy";
    if (keeps_theirs && environment->watch.keeper == KEEPER_GAME)
        cure = "the two are being joined";
    else if (keeps_theirs)
        cure = "the log has been put back, the other file is in " UNMERGED_FOLDER "/";
    announce(recovery, found->change, cure);
    return reconnect(recovery, copy);
}

static playlog_result fail_set_aside(struct recovery *recovery)
{
    return fail(recovery->error, PLAYLOG_STORAGE,
                "the store's data file was replaced while in use, so nothing more is saved; start "
                "again to use the new one. All that was saved before is in %s",
                recovery->environment->watch.set_aside.text);
}

/* Leaves the other file its name, and keeps ours beside it. */
static playlog_result give_way(struct recovery *recovery, struct data_file *copy,
                               const struct found_file *found)
{
    (void)found;
    struct environment *environment = recovery->environment;
    struct path folder;
    TRY(set_aside(&environment->log, copy->path, &folder, recovery->error));
    environment->watch.set_aside = folder;
    return fail_set_aside(recovery);
}

static playlog_result fail_changed(struct recovery *recovery)
{
    return fail(recovery->error, PLAYLOG_STORAGE,
                "the data file of the store %s was deleted or replaced while in use; start again",
                log_directory(&recovery->environment->log));
}

/* Returns whether the file may be one that a program has not finished writing. */
static bool examine_once(struct found_file *found)
{
    struct data_file *file = &found->file;
    found->soundness = find_newest_head(file, &found->head, &found->fault);
    found->has_head = found->soundness == PLAYLOG_OK;
    if (found->has_head) {
        uint64_t transaction = file->newer.transaction;
        found->soundness = check_trees(file, transaction, &found->fault);
        if (file->newer.transaction != transaction) return true;
    }
    if (found->soundness == PLAYLOG_OK && !is_native(file))
        found->soundness = fail(&found->fault, PLAYLOG_STORAGE,
                                "%s has just been converted to another word size", file->path);
    if (found->soundness != PLAYLOG_OK) return found->soundness == PLAYLOG_DAMAGED;
    return file->size < page_offset(file, file->newer.last_page + 1);
}

/* Checks all of the file, as LMDB will trust it. A copy that is under way gets time to finish. */
static playlog_result examine(struct recovery *recovery, struct found_file *found)
{
    struct file_identity *still = &recovery->environment->watch.still;
    struct file_identity last = handle_identify(found->file.handle);
    bool was_awaited = still->number != 0 && is_same_file(last, *still) && last.size == still->size;
    int quiet = 0;
    for (int pauses = 0; examine_once(found) && !was_awaited; pauses++) {
        if (quiet == QUIET_PAUSES || pauses == PAUSES_MAX) {
            *still = last;
            break;
        }
        thread_pause(PAUSE_NS);
        struct file_identity now = handle_identify(found->file.handle);
        quiet = now.size == last.size ? quiet + 1 : 0;
        last = now;
    }
    return found->soundness == PLAYLOG_NO_MEMORY ? fail_no_memory(recovery->error) : PLAYLOG_OK;
}

static bool has_our_log(const struct recovery *recovery, const struct found_file *found)
{
    return found->soundness == PLAYLOG_OK &&
           file_has_history(&found->file, &found->head, &recovery->head);
}

/* Makes `ours` the source of the log, if it has all that is known. */
static bool try_ours(struct recovery *recovery)
{
    struct data_file *file = &recovery->ours;
    struct log_head head;
    playlog_error ignored;
    recovery->is_ours_whole = find_newest_head(file, &head, &ignored) == PLAYLOG_OK &&
                              is_native(file) && file_has_history(file, &head, &recovery->head) &&
                              check_trees(file, file->newer.transaction, &ignored) == PLAYLOG_OK;
    if (recovery->is_ours_whole) recovery->head = head;
    return recovery->is_ours_whole;
}

static bool try_spare(struct recovery *recovery)
{
    return spare_as_data_file(&recovery->environment->spare, &recovery->ours) && try_ours(recovery);
}

/* Whoever copied the file may have flushed nothing. */
static playlog_result take_up(struct recovery *recovery, struct found_file *found)
{
    int failure = handle_flush(found->file.handle);
    if (failure) return fail_system(recovery->error, failure, "flush", found->file.path);
    TRY(file_sync(log_directory(&recovery->environment->log), recovery->error));
    recovery->head = found->head;
    return reconnect(recovery, &found->file);
}

static playlog_result meet_other_file(struct recovery *recovery, struct found_file *found,
                                      bool is_served)
{
    struct environment *environment = recovery->environment;
    enum keeper keeper = environment->watch.keeper;
    TRY(examine(recovery, found));
    if (has_our_log(recovery, found) && !(is_served && keeper == KEEPER_SERVER)) {
        TRY(take_up(recovery, found));
        announce(recovery, found->change, "the new one has all that it had");
        return PLAYLOG_OK;
    }
    if (!recovery->may_write || !recovery->is_ours_whole) return fail_changed(recovery);
    /* Two processes that each took the name from the other would never stop. */
    bool is_in_use = handle_lock(found->file.handle, LOCK_OR_FAIL) == EAGAIN;
    bool gives_way = is_in_use || (keeper == KEEPER_NONE && !is_older_copy(recovery, found));
    return place_copy(recovery, gives_way ? give_way : displace, found);
}

static playlog_result recover_moved(struct recovery *recovery)
{
    const char *name = recovery->environment->data_path.text;
    const char *kept = recovery->environment->watch.set_aside.text;
    if (kept[0] && file_status(kept).kind == FILE_DIRECTORY) return fail_set_aside(recovery);
    if (!try_ours(recovery)) try_spare(recovery);
    if (file_status(name).kind == FILE_MISSING) {
        if (!recovery->may_write || !recovery->is_ours_whole) return fail_changed(recovery);
        return place_copy(recovery, restore_deleted, NULL);
    }

    struct found_file found = {.change = "replaced"};
    bool is_served = file_is_locked(name);
    playlog_result result = data_file_open(&found.file, name, OPEN_TO_WRITE, recovery->error);
    if (result != PLAYLOG_OK) return file_status(name).kind == FILE_MISSING ? PLAYLOG_OK : result;
    handle_lock_byte(found.file.handle, WRITERS_LOCK, true);
    result = meet_other_file(recovery, &found, is_served);
    if (found.file.handle != NO_FILE_HANDLE) data_file_close(&found.file);
    return result;
}

/* Returns the last transaction by the lock file, or 0. The data file must have its meta pages. */
static uint64_t last_counted_transaction(const struct environment *environment)
{
    const struct watch *watch = &environment->watch;
    MDB_txn *reader = NULL;
    if (!environment->handle || !is_same_file(file_identify(watch->lock_path.text), watch->lock) ||
        mdb_txn_begin(environment->handle, NULL, MDB_RDONLY, &reader) != MDB_SUCCESS)
        return 0;
    uint64_t transaction = mdb_txn_id(reader);
    mdb_txn_abort(reader);
    return transaction;
}

/* Either the lock file is not the data file's, or the data file has been written over. */
static playlog_result recover_in_place(struct recovery *recovery)
{
    struct environment *environment = recovery->environment;
    struct found_file found = {recovery->ours, .change = "overwritten"};
    TRY(examine(recovery, &found));
    bool is_opening = recovery->head.transaction == 0;
    bool has_log = has_our_log(recovery, &found);
    uint64_t counted = found.has_head && !is_opening ? last_counted_transaction(environment) : 0;
    recovery->has_lost_commit =
        counted > recovery->head.transaction && (!has_log || counted > found.head.transaction);
    if (has_log) {
        if (recovery->has_lost_commit) announce(recovery, found.change, "the new one is used");
        return take_up(recovery, &found);
    }
    bool is_ours_to_mend = !is_opening && found.soundness != PLAYLOG_NEWER_FORMAT;
    if (is_ours_to_mend && try_spare(recovery)) return place_copy(recovery, displace, &found);

    environment_disconnect(environment);
    if (is_ours_to_mend) return fail_overwritten(&environment->log, recovery->error);
    *recovery->error = found.fault;
    return add_store_to_error(&environment->log, found.soundness, recovery->error);
}

/* Sets `*is_done` if there is nothing to mend. */
static playlog_result recover_once(struct environment *environment, bool writes, bool *is_done,
                                   playlog_error *error)
{
    struct watch *watch = &environment->watch;
    struct recovery recovery = {
        .environment = environment,
        .may_write = writes || watch->keeper != KEEPER_NONE,
        .ours = {.path = environment->data_path.text, .handle = environment->write_lock.handle},
        .error = error,
    };
    mutex_lock(&watch->mutex);
    recovery.head = watch->head;
    mutex_unlock(&watch->mutex);

    if (environment->write_refusal != 0 || !environment->write_lock.is_open)
        return fail_changed(&recovery);
    if (watch_finds_moved(environment)) return recover_moved(&recovery);
    *is_done = !atomic_load(&watch->is_suspect);
    return *is_done ? PLAYLOG_OK : recover_in_place(&recovery);
}

playlog_result watch_recover(struct environment *environment, bool writes, playlog_error *error)
{
    playlog_result result = PLAYLOG_OK;
    bool is_done = false;
    mutex_lock(&environment->writers);
    for (int round = 0; round < RECOVERIES_MAX && result == PLAYLOG_OK && !is_done; round++) {
        if (environment->write_lock.is_open)
            byte_lock_acquire(&environment->write_lock, environment->data_path.text);
        shared_lock_own(&environment->map);
        result = recover_once(environment, writes, &is_done, error);
        shared_lock_release(&environment->map);
        byte_lock_release(&environment->write_lock);
    }
    mutex_unlock(&environment->writers);
    if (result != PLAYLOG_OK || is_done) return result;
    return fail_lmdb(&environment->log, FILES_CHANGED, "use", error);
}
