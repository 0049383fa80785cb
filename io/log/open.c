/* Creating and opening a store's LMDB environment. */
#include "io/log/environment.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdlib.h>

#define DATA_FILE "data.mdb"

enum {
    FIRST_MAP_SIZE = 4 << 20,
    READERS_MAX = 510
};

/* Opening an environment twice in one process would break its locks, so all handles share these. */
static struct mutex open_logs_mutex = MUTEX_INITIALIZER;
static struct environment *open_logs;

static void destroy(struct environment *environment)
{
    if (environment->handle) mdb_env_close(environment->handle);
    shared_lock_destroy(&environment->map);
    free(environment);
}

static playlog_result open_environment(const struct path *directory, const char *path,
                                       unsigned flags, struct environment **opened,
                                       playlog_error *error)
{
    struct environment *environment = calloc(1, sizeof *environment);
    if (!environment) return fail_no_memory(error);
    environment->log = (struct log){.backend = &lmdb_backend, .directory = *directory};
    environment->is_mapped = true;
    shared_lock_init(&environment->map);

    int code = mdb_env_create(&environment->handle);
    if (code == MDB_SUCCESS) code = mdb_env_set_maxreaders(environment->handle, READERS_MAX);
    /* Only a new file is given a size; any other remembers the largest that it has had. */
    if (code == MDB_SUCCESS && (flags & MDB_NOSUBDIR))
        code = mdb_env_set_mapsize(environment->handle, FIRST_MAP_SIZE);
    if (code == MDB_SUCCESS)
        code = mdb_env_open(environment->handle, path, flags | MDB_NOTLS, 0600);
    if (code == MDB_SUCCESS) {
        *opened = environment;
        return PLAYLOG_OK;
    }
    playlog_result result = fail_lmdb(&environment->log, code, "open", error);
    destroy(environment);
    return result;
}

/* LMDB would take a half-made file for a new store, so it only ever sees a whole one by name. */
static playlog_result create(const struct path *directory, const char *data_path,
                             playlog_error *error)
{
    struct path draft;
    TRY(path_format(&draft, error, "%s.%08" PRIx32 ".tmp", data_path, random_number()));
    struct environment *environment = NULL;
    unsigned flags = MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC;
    playlog_result result = open_environment(directory, draft.text, flags, &environment, error);
    if (result == PLAYLOG_OK) {
        result = log_format(&environment->log, error);
        destroy(environment);
    }
    if (result == PLAYLOG_OK) return file_publish(draft.text, data_path, error);
    file_remove(draft.text);
    return result;
}

static playlog_result fail_no_store(const char *directory, playlog_error *error)
{
    return fail(error, PLAYLOG_NOT_FOUND, "there is no playlog store in %s", directory);
}

static playlog_result open_first(const struct path *directory, enum log_opening opening,
                                 struct environment **environment, playlog_error *error)
{
    struct path data;
    TRY(path_format(&data, error, "%s/" DATA_FILE, directory->text));
    if (file_status(data.text).kind == FILE_MISSING) {
        if (opening == LOG_EXISTING) return fail_no_store(directory->text, error);
        TRY(create(directory, data.text, error));
    }
    if (file_status(data.text).size == 0)
        return fail(error, PLAYLOG_DAMAGED, "%s is empty, and was left as it is", data.text);
    TRY(open_environment(directory, directory->text, 0, environment, error));

    /* A reader that was killed would otherwise keep every later page from being reused. */
    mdb_reader_check((*environment)->handle, NULL);
    struct log_head head;
    playlog_result result = log_read_head(&(*environment)->log, &head, error);
    if (result != PLAYLOG_OK) destroy(*environment);
    return result;
}

playlog_result log_open(const char *directory, enum log_opening opening, struct log **log,
                        playlog_error *error)
{
    *log = NULL;
    TRY(system_start(error));
    if (opening == LOG_CREATE) TRY(directory_create(directory, error));
    struct path resolved;
    playlog_result result = path_resolve(directory, &resolved, error);
    if (result != PLAYLOG_OK)
        return result == PLAYLOG_NOT_FOUND ? fail_no_store(directory, error) : result;

    mutex_lock(&open_logs_mutex);
    struct environment *found = open_logs;
    while (found && strcmp(found->log.directory.text, resolved.text) != 0)
        found = found->next;
    if (!found) result = open_first(&resolved, opening, &found, error);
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

void environment_release(struct log *log)
{
    struct environment *environment = environment_of(log);
    mutex_lock(&open_logs_mutex);
    if (--environment->users == 0) {
        struct environment **link = &open_logs;
        while (*link != environment)
            link = &(*link)->next;
        *link = environment->next;
        destroy(environment);
    }
    mutex_unlock(&open_logs_mutex);
}
