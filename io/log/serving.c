#include "io/log/serving.h"

#include "io/log/changes.h"

#define LOCK_PREFIX "serving-"

static bool lock_path(const struct log *log, const struct session_id *session, struct path *path)
{
    playlog_error error;
    return path_format(path, &error, "%s/" LOCK_PREFIX "%s", log_directory(log),
                       session_id_hex(session).text) == PLAYLOG_OK;
}

/* Deletes every session's lock file, including those that crashes have left. */
static void delete_lock_files(const struct log *log)
{
    struct listing files;
    playlog_error error;
    if (directory_list(log_directory(log), &files, &error) != PLAYLOG_OK) return;
    for (uint32_t i = 0; i < files.names.count; i++) {
        const char *name = files.names.items[i];
        struct path path;
        if (strncmp(name, LOCK_PREFIX, strlen(LOCK_PREFIX)) == 0 &&
            path_format(&path, &error, "%s/%s", log_directory(log), name) == PLAYLOG_OK)
            file_remove(path.text);
    }
    listing_free(&files);
}

void serving_lock_acquire(struct serving_lock *serving, const struct log *log,
                          const struct session_id *session)
{
    if (memcmp(&serving->session, session, sizeof *session) == 0) return;
    if (serving->is_held) file_unlock(&serving->lock);
    delete_lock_files(log);

    struct path path;
    playlog_error error;
    serving->session = *session;
    serving->is_held = lock_path(log, session, &path) &&
                       file_try_lock(path.text, &serving->lock, &error) == PLAYLOG_OK;
}

void serving_lock_release(struct serving_lock *serving, const struct log *log)
{
    if (!serving->is_held) return;
    delete_lock_files(log);
    file_unlock(&serving->lock);
    *serving = (struct serving_lock){0};
}

bool session_is_serving(const struct log *log, const struct session_id *session)
{
    struct path path;
    return lock_path(log, session, &path) && file_is_locked(path.text);
}

/* Every spelling of a store's path must lead to the same lock. */
playlog_result lock_served_store(const char *store, struct file_lock *lock, playlog_error *error)
{
    struct path resolved;
    struct path lock_path;
    if (path_resolve(store, &resolved, error) == PLAYLOG_OK) store = resolved.text;
    struct span name = span_of(store);
    while (name.size > 1 && name.data[name.size - 1] == '/')
        name.size--;
    /* A server also locks its data file, in case the other is deleted. */
    TRY(path_format(&lock_path, error, "%.*s/" DATA_FILE, SPAN_PRINT(name)));
    if (file_is_locked(lock_path.text))
        return fail(error, PLAYLOG_INVALID_OPERATION, "another process holds %s", lock_path.text);
    TRY(path_format(&lock_path, error, "%.*s.lock", SPAN_PRINT(name)));
    return file_try_lock(lock_path.text, lock, error);
}
