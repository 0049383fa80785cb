#include "engine/corrections/joiner.h"

#include "engine/corrections/forget.h"
#include "engine/corrections/merge.h"
#include "io/log/changes.h"

static playlog_result join_copy(struct history ours, const char *folder, playlog_error *error)
{
    struct log *copy = NULL;
    struct merge_counts counts = {0};
    playlog_result result = log_open(folder, LOG_EXISTING, &copy, error);
    if (result == PLAYLOG_NOT_FOUND) return PLAYLOG_OK; /* Its data file may be on the way. */
    if (result == PLAYLOG_OK) result = merge_store(ours, copy, NULL, &counts, error);
    struct erasures erasures = {.includes_finished = true, .restored = copy};
    if (result == PLAYLOG_OK && counts.has_erasures)
        result = finish_erasures(ours.log, &erasures, error);
    log_close(copy);
    TRY(result);
    directory_remove_tree(folder);
    return PLAYLOG_OK;
}

static void join_listed(struct joiner *joiner, const char *folder, const struct listing *copies)
{
    for (uint32_t i = 0; i < copies->names.count; i++) {
        struct path path;
        playlog_error cause;
        playlog_result result = path_format(&path, &cause, "%s/%s", folder, copies->names.items[i]);
        if (result == PLAYLOG_OK) result = join_copy(joiner->history, path.text, &cause);
        if (result != PLAYLOG_OK)
            error_format(
                &joiner->error, result,
                "a file that replaced the store's cannot be joined with it, and is kept: %s",
                cause.message);
    }
}

static void *join_all(void *argument)
{
    struct joiner *joiner = argument;
    struct path folder;
    struct path lock_path;
    struct listing copies = {0};
    struct file_lock lock;
    playlog_error none;
    const char *store = log_directory(joiner->history.log);
    joiner->error.result = PLAYLOG_OK;
    /* If the lock is held, another game is merging them. */
    if (path_format(&folder, &none, "%s/" UNMERGED_FOLDER, store) == PLAYLOG_OK &&
        directory_list(folder.text, &copies, &none) == PLAYLOG_OK && copies.names.count > 0 &&
        path_format(&lock_path, &none, "%s.lock", folder.text) == PLAYLOG_OK &&
        file_try_lock(lock_path.text, &lock, &none) == PLAYLOG_OK) {
        join_listed(joiner, folder.text, &copies);
        file_unlock(&lock);
    }
    listing_free(&copies);
    atomic_store(&joiner->is_done, true);
    return NULL;
}

void joiner_start(struct joiner *joiner, struct history history)
{
    joiner->history = history;
    log_promise_merging(history.log);
    join_all(joiner);
    joiner->is_due = joiner->error.result != PLAYLOG_OK; /* The next try reports it. */
}

playlog_result joiner_poll(struct joiner *joiner, playlog_error *error)
{
    if (!joiner_has_work(joiner)) return PLAYLOG_OK;
    if (joiner->has_thread) {
        thread_join(&joiner->thread);
        joiner->has_thread = false;
        *error = joiner->error;
        return error->result;
    }
    joiner->is_due = false;
    atomic_store(&joiner->is_done, false);
    TRY(thread_start(&joiner->thread, join_all, joiner, error));
    joiner->has_thread = true;
    return PLAYLOG_OK;
}

void joiner_finish(struct joiner *joiner)
{
    if (joiner->has_thread) thread_join(&joiner->thread);
    if (joiner->history.log) join_all(joiner);
}
