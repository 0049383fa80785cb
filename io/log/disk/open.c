/* This creates, opens and closes a store's LMDB environment. */
#include "io/lmdb/map.h"
#include "io/log/disk/word_size.h"
#include "io/system.h"

#include <errno.h>
#include <stdlib.h>

/* Opening an environment twice in one process would break its locks, so all handles share these. */
static struct mutex open_logs_mutex = MUTEX_INITIALIZER;
static struct environment *open_logs;

void environment_destroy(struct environment *environment)
{
    environment_disconnect(environment);
    word_size_release(environment);
    spare_discard(environment);
    claims_close(&environment->claims);
    await_spares(environment);
    mutex_destroy(&environment->spare.mutex);
    byte_lock_close(&environment->write_lock);
    mutex_destroy(&environment->writers);
    mutex_destroy(&environment->watch.mutex);
    shared_lock_destroy(&environment->map);
    free(environment);
}

struct environment *environment_allocate(const struct path *directory, const struct path *data_path)
{
    struct environment *environment = calloc(1, sizeof *environment);
    if (!environment) return NULL;
    environment->log = (struct log){.backend = &lmdb_backend, .directory = *directory};
    environment->data_path = *data_path;
    shared_lock_init(&environment->map);
    atomic_init(&environment->last_evicted, NULL);
    mutex_init(&environment->writers);
    mutex_init(&environment->watch.mutex);
    mutex_init(&environment->spare.mutex);
    environment->write_lock.number = WRITERS_LOCK;
    return environment;
}

static playlog_result fill_new_file(struct environment *environment, log_filler *fill,
                                    void *context, playlog_error *error)
{
    int code = environment_connect(environment, MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC);
    if (code != MDB_SUCCESS) return fail_lmdb(&environment->log, code, "create", error);
    TRY(log_format(&environment->log, error));
    return fill ? fill(&environment->log, context, error) : PLAYLOG_OK;
}

/* Builds the file under a temporary name, as LMDB would take a half-made one for a new store. */
static playlog_result create(const struct path *directory, const struct path *data,
                             log_filler *fill, void *context, playlog_error *error)
{
    struct path temporary;
    TRY(temporary_path(data->text, &temporary, error));
    struct environment *environment = environment_allocate(directory, &temporary);
    if (!environment) return fail_no_memory(error);
    playlog_result result = fill_new_file(environment, fill, context, error);
    environment_destroy(environment);
    if (result == PLAYLOG_OK) return file_publish(temporary.text, data->text, error);
    file_remove(temporary.text);
    return result;
}

/* Snapshots are only ever written beside a data file, so they show that there has been one. */
static bool has_snapshots(const struct path *directory)
{
    struct path path;
    struct listing files;
    playlog_error none;
    if (path_format(&path, &none, "%s/snapshots", directory->text) != PLAYLOG_OK ||
        directory_list(path.text, &files, &none) != PLAYLOG_OK)
        return false;
    bool has_any = files.names.count > 0;
    listing_free(&files);
    return has_any;
}

playlog_result log_create(const char *directory, log_filler *fill, void *context,
                          playlog_error *error)
{
    struct path resolved;
    struct path data;
    TRY(system_start(error));
    TRY(lmdb_check_version(error));
    TRY(directory_create(directory, error));
    TRY(path_resolve(directory, &resolved, error));
    TRY(path_format(&data, error, "%s/" DATA_FILE, resolved.text));
    if (file_status(data.text).kind != FILE_MISSING || has_snapshots(&resolved))
        return fail(error, PLAYLOG_INVALID_OPERATION,
                    "%s holds a store already, which is left as it is; name a new directory",
                    directory);
    return create(&resolved, &data, fill, context, error);
}

static playlog_result fail_no_store(const char *directory, playlog_error *error)
{
    return fail(error, PLAYLOG_NOT_FOUND, "there is no playlog store in %s", directory);
}

static playlog_result provide_data_file(const struct environment *environment,
                                        enum log_opening opening, playlog_error *error)
{
    const struct log *log = &environment->log;
    const struct path *data = &environment->data_path;
    if (file_status(data->text).kind != FILE_MISSING) return PLAYLOG_OK;
    if (!await_data_file(environment))
        return fail(error, PLAYLOG_STORAGE,
                    "the store %s was deleted under a running server, which has not written it "
                    "again; see what that server has printed",
                    log_directory(log));
    bool has_lock_file = file_status(environment->watch.lock_path.text).kind == FILE_REGULAR;
    bool has_had_one = has_snapshots(&log->directory) || (environment->is_served && has_lock_file);
    /* Another process may have made it since the first test. */
    if (file_status(data->text).kind != FILE_MISSING) return PLAYLOG_OK;
    if (has_had_one)
        return fail_damaged(log, error, "%s",
                            DATA_FILE " is missing; put it or a backup's back, or delete " LOCK_FILE
                                      " and the folder \"snapshots\" to start afresh");
    if (opening != LOG_CREATE) return fail_no_store(log_directory(log), error);
    playlog_result result = create(&log->directory, data, NULL, NULL, error);
    bool was_another_faster = result == PLAYLOG_INVALID_OPERATION;
    return was_another_faster ? PLAYLOG_OK : result;
}

static bool stops_only_writers(int code)
{
    bool is_forbidden = code == EACCES || code == EPERM || code == EROFS;
    bool has_no_locks = code == ENOLCK || code == ENOTSUP || code == ENOSYS;
    bool has_no_room_for_locks = code == ENOSPC;
    return is_forbidden || has_no_locks || has_no_room_for_locks;
}

static playlog_result open_checked(struct environment *environment, struct data_file *file,
                                   enum log_opening opening, playlog_error *error)
{
    TRY(check_before_opening(&environment->log, file, error));
    int code = environment_connect(environment, 0);
    if (opening != LOG_CREATE && stops_only_writers(code)) {
        environment->write_refusal = code;
        code = environment_connect(environment, MDB_RDONLY);
        /* Whatever keeps this reader from the lock file keeps its user's writers out too. */
        if (stops_only_writers(code))
            code = environment_connect(environment, MDB_RDONLY | MDB_NOLOCK);
    }
    if (code != MDB_SUCCESS) return fail_lmdb(&environment->log, code, "open", error);

    word_size_hold(environment); /* There may have been no lock file until now. */

    /* Readers that were killed may have taken every slot. */
    mdb_reader_check(environment->handle, NULL);
    return check_pages(environment, file, error);
}

static playlog_result open_files(struct environment *environment, enum log_opening opening,
                                 playlog_error *error)
{
    struct log *log = &environment->log;
    struct data_file file;
    TRY(path_format(&environment->watch.lock_path, error, "%s/" LOCK_FILE, log_directory(log)));
    TRY(provide_data_file(environment, opening, error));
    TRY(word_size_settle(environment, opening, error));
    if (log->is_copy) return PLAYLOG_OK;
    struct byte_lock *held = &environment->write_lock;
    held->is_open = handle_open(environment->data_path.text, OPEN_TO_WRITE, &held->handle) == 0;
    watch_data_file(environment);
    TRY(data_file_open(&file, environment->data_path.text, OPEN_TO_READ, error));
    playlog_result result = open_checked(environment, &file, opening, error);
    data_file_close(&file);
    TRY(result);

    /* Whoever created the store may have failed, or died, before its names were flushed. */
    struct log_head head;
    TRY(log_read_head(log, &head, error));
    log->scrubs = head.scrubs;
    if (opening != LOG_CREATE || head.position > 0) return PLAYLOG_OK;
    return directory_sync_upward(log_directory(log), error);
}

enum log_use {
    USE_OF_GAME,
    USE_OF_SERVER,
    USE_OF_COMMAND,
};

static playlog_result open_first(const struct path *directory, enum log_opening opening,
                                 enum log_use use, struct environment **environment,
                                 playlog_error *error)
{
    struct path data;
    TRY(path_format(&data, error, "%s/" DATA_FILE, directory->text));
    for (int tries = 1;; tries++) {
        *environment = environment_allocate(directory, &data);
        if (!*environment) return fail_no_memory(error);
        (*environment)->is_served = use != USE_OF_GAME;
        (*environment)->checks_only_ends = use == USE_OF_COMMAND;
        playlog_result result = open_files(*environment, opening, error);
        if (result == PLAYLOG_OK) return PLAYLOG_OK;
        /* The checks mean nothing if the file was swapped between them. */
        bool has_changed =
            watch_finds_moved(*environment) || atomic_load(&(*environment)->watch.changes) > 0;
        environment_destroy(*environment);
        if (!has_changed || tries == RECOVERIES_MAX) return result;
    }
}

static playlog_result open_log(const char *directory, enum log_opening opening, enum log_use use,
                               struct log **log, playlog_error *error)
{
    *log = NULL;
    TRY(system_start(error));
    TRY(lmdb_check_version(error));
    if (opening == LOG_CREATE) TRY(directory_create(directory, error));
    struct path resolved;
    playlog_result result = path_resolve(directory, &resolved, error);
    if (result != PLAYLOG_OK)
        return result == PLAYLOG_NOT_FOUND ? fail_no_store(directory, error) : result;

    mutex_lock(&open_logs_mutex);
    struct environment *found = open_logs;
    while (found && (found->log.is_copy || strcmp(found->log.directory.text, resolved.text) != 0))
        found = found->next;
    if (!found)
        result = open_first(&resolved, opening, use, &found, error);
    else if (opening == LOG_CREATE && found->write_refusal != 0)
        result = fail_lmdb(&found->log, found->write_refusal, "write to", error);
    if (result == PLAYLOG_OK) {
        if (found->users++ == 0) {
            found->next = open_logs;
            open_logs = found;
        }
        *log = &found->log;
    }
    mutex_unlock(&open_logs_mutex);
    return result;
}

playlog_result log_open(const char *directory, enum log_opening opening, struct log **log,
                        playlog_error *error)
{
    return open_log(directory, opening, USE_OF_GAME, log, error);
}

playlog_result log_open_served(const char *directory, struct log **log, playlog_error *error)
{
    return open_log(directory, LOG_CREATE, USE_OF_SERVER, log, error);
}

playlog_result log_open_briefly(const char *directory, struct log **log, playlog_error *error)
{
    return open_log(directory, LOG_CREATE, USE_OF_COMMAND, log, error);
}

void environment_release(struct log *log)
{
    struct environment *environment = environment_of(log);
    mutex_lock(&open_logs_mutex);
    if (--environment->users == 0) {
        struct environment **link = &open_logs;
        while (*link != environment)
            link = &(*link)->next;
        *link = environment->next;
        environment_destroy(environment);
    }
    mutex_unlock(&open_logs_mutex);
}
