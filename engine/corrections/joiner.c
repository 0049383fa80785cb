#include "engine/corrections/joiner.h"

#include "engine/corrections/forget.h"
#include "engine/corrections/merge.h"
#include "io/background.h"
#include "io/files/roster.h"
#include "io/log/changes.h"
#include "io/log/read.h"

/* The session may not have heard of an erasure yet, and must not bring the name back. */
static bool may_be_erased(const struct names *gamers, const struct profile *profile)
{
    if (gamers_find(gamers, span_of(profile->gamertag))) return false;
    for (gamer_id gamer = 1; gamer <= names_count(gamers); gamer++) {
        if (names_get(gamers, gamer).size == 0) return true;
    }
    return false;
}

/* A roster that games share lies elsewhere, and is left alone unless it has gone too. */
static playlog_result restore_roster(const struct joiner *joiner, playlog_error *error)
{
    const char *path = joiner->roster_path;
    struct path own;
    TRY(roster_path_in_store(log_directory(joiner->history.log), &own, error));
    struct path resolved;
    if (path_resolve(path, &resolved, error) == PLAYLOG_OK && strcmp(resolved.text, own.text) != 0)
        return PLAYLOG_OK;

    struct names gamers = {0};
    playlog_result result = log_read_gamers(joiner->history.log, 0, &gamers, error);
    for (uint32_t i = 0; result == PLAYLOG_OK && i < joiner->roster.count; i++) {
        const struct profile *profile = &joiner->roster.profiles[i];
        if (!may_be_erased(&gamers, profile)) result = roster_save(path, profile, 0, error);
    }
    names_free(&gamers);
    return result;
}

/* A file that was emptied may be one that a program is about to write. */
static bool is_empty_copy(const char *folder)
{
    struct path path;
    playlog_error none;
    if (path_format(&path, &none, "%s/" DATA_FILE, folder) != PLAYLOG_OK) return false;
    struct file_status status = file_status(path.text);
    return status.kind == FILE_REGULAR && status.size == 0;
}

static playlog_result join_copy(struct history ours, const char *folder, playlog_error *error)
{
    struct log *copy = NULL;
    struct merge_counts counts = {0};
    playlog_result result = log_open(folder, LOG_READING, &copy, error);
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
        if (result == PLAYLOG_OK && !is_empty_copy(path.text))
            result = join_copy(joiner->history, path.text, &cause);
        else if (result == PLAYLOG_OK && !joiner->has_changed)
            directory_remove_tree(path.text);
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
    joiner->has_changed |= log_take_change(joiner->history.log, &joiner->changes_seen, &none);
    /* The roster comes first, as a merge may erase someone from it. */
    if (!joiner->has_changed || !joiner->roster_path ||
        restore_roster(joiner, &joiner->error) == PLAYLOG_OK)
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

void joiner_start(struct joiner *joiner, struct history history, const char *roster_path)
{
    joiner->history = history;
    log_keep_for_game(history.log);
    join_all(joiner);
    joiner->roster_path = roster_path;
    joiner->is_due = joiner->error.result != PLAYLOG_OK; /* The next try reports it. */
}

playlog_result joiner_poll(struct joiner *joiner, const struct roster *roster, playlog_error *error)
{
    if (!joiner_has_work(joiner)) return PLAYLOG_OK;
    if (joiner->has_thread) {
        thread_join(&joiner->thread);
        joiner->has_thread = false;
        *error = joiner->error;
        return error->result;
    }
    joiner->is_due = false;
    joiner->roster = *roster;
    atomic_store(&joiner->is_done, false);
    if (!background_has_threads()) {
        join_all(joiner);
        *error = joiner->error;
        return error->result;
    }
    TRY(thread_start(&joiner->thread, join_all, joiner, error));
    joiner->has_thread = true;
    return PLAYLOG_OK;
}

void joiner_finish(struct joiner *joiner, const struct roster *roster)
{
    if (joiner->has_thread) thread_join(&joiner->thread);
    joiner->roster = *roster;
    if (joiner->history.log) join_all(joiner);
}
