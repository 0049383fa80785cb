#include "service/corrections/copies.h"

#include "engine/corrections/person.h"
#include "engine/history/history.h"
#include "io/files/roster.h"
#include "io/log/changes.h"
#include "io/system/entry.h"
#include "service/corrections/served.h"

struct cleaning {
    struct path *found; /* If this is set, it gets the path of a copy, and nothing is cleaned. */
    const char *store;
    const char
        *name; /* This is the last part of its path, while the folders beside it are cleaned. */
    const char *gamertag;
    bool was_known;
    void (*warn)(const char *failure);
    playlog_error failure; /* the latest */
};

/* Cleans one entry of a folder, or passes over it. */
typedef playlog_result entry_cleaner(struct cleaning *job, const char *name, const char *path,
                                     playlog_error *error);

playlog_result forget_in_store(const struct locations *locations, bool is_served,
                               const char *gamertag, struct forgotten *forgotten,
                               playlog_error *error)
{
    if (!is_served) return forget_gamer(locations, gamertag, forgotten, error);
    return forget_on_server(locations->store.text, gamertag, NULL, &forgotten->was_known, NULL,
                            error);
}

static playlog_result clean_store(struct cleaning *job, const char *name, const char *path,
                                  playlog_error *error)
{
    (void)name;
    if (file_status(path).kind != FILE_DIRECTORY) return PLAYLOG_OK;
    if (job->found) return path_format(job->found, error, "%s", path);
    struct log *log = NULL;
    bool is_served = false;
    playlog_result result = log_open(path, LOG_EXISTING, &log, error);
    if (result == PLAYLOG_NOT_FOUND) return PLAYLOG_OK; /* The folder has no data file. */
    if (result == PLAYLOG_OK) result = history_is_served(log, &is_served, error);
    log_close(log);
    TRY(result);

    struct locations copy = {0};
    struct forgotten forgotten = {0};
    TRY(path_format(&copy.store, error, "%s", path));
    result = forget_in_store(&copy, is_served, job->gamertag, &forgotten, error);
    job->was_known |= forgotten.was_known;
    return result;
}

/* Sync tools put their mark before the extension or after it. */
static bool is_copy_of(const char *name, const char *path, const char *original)
{
    const char *extension = strchr(original, '.');
    return strncmp(name, original, (size_t)(extension - original)) == 0 &&
           strstr(name, extension) && strcmp(name, original) != 0 && !strstr(name, ".tmp") &&
           !strstr(name, ".lock") && !strstr(name, "-lock") &&
           file_status(path).kind == FILE_REGULAR;
}

static playlog_result move_file(const char *from, const char *to, playlog_error *error)
{
    int failure = entry_replace(from, to);
    return failure ? fail_system(error, failure, "move", from) : PLAYLOG_OK;
}

/* It must be a store's data file meanwhile. If this is cut off, it waits there to be merged. */
static playlog_result clean_data_file(struct cleaning *job, const char *name, const char *path,
                                      playlog_error *error)
{
    if (!is_copy_of(name, path, DATA_FILE)) return PLAYLOG_OK;
    if (job->found) return path_format(job->found, error, "%s", path);
    struct path folder;
    struct path data;
    TRY(path_format(&folder, error, "%s/" UNMERGED_FOLDER "/%s", job->store, name));
    TRY(path_format(&data, error, "%s/" DATA_FILE, folder.text));
    if (file_status(data.text).kind != FILE_MISSING)
        return fail(error, PLAYLOG_STORAGE, "%s is in the way", folder.text);
    TRY(directory_create(folder.text, error));
    TRY(move_file(path, data.text, error));
    playlog_result result = clean_store(job, name, folder.text, error);
    TRY(move_file(data.text, path, error));
    TRY(file_sync(job->store, error));
    directory_remove_tree(folder.text);
    return result;
}

static playlog_result clean_roster(struct cleaning *job, const char *name, const char *path,
                                   playlog_error *error)
{
    if (job->found || !is_copy_of(name, path, ROSTER_FILE)) return PLAYLOG_OK;
    bool had_profile = false;
    struct path lock;
    TRY(path_format(&lock, error, "%s.lock", path));
    playlog_result result =
        roster_remove(path, person_profile_name(span_of(job->gamertag)), &had_profile, error);
    file_remove(lock.text);
    job->was_known |= had_profile;
    return result;
}

static playlog_result clean_each(struct cleaning *job, const char *folder, entry_cleaner *clean,
                                 playlog_error *error)
{
    struct listing entries;
    playlog_result result = directory_list(folder, &entries, error);
    for (uint32_t i = 0; i < entries.names.count; i++) {
        const char *name = entries.names.items[i];
        struct path path;
        playlog_error cause;
        playlog_result cleaned = path_format(&path, &cause, "%s/%s", folder, name);
        if (cleaned == PLAYLOG_OK) cleaned = clean(job, name, path.text, &cause);
        if (cleaned == PLAYLOG_OK) continue;
        if (job->failure.result != PLAYLOG_OK && job->warn) job->warn(job->failure.message);
        error_format(&job->failure, cleaned,
                     "the store itself is clean, but they may still be in the copy %s/%s, which "
                     "cannot be cleaned; delete it: %s",
                     folder, name, cause.message);
    }
    listing_free(&entries);
    return result == PLAYLOG_NOT_FOUND ? PLAYLOG_OK : result;
}

static playlog_result clean_within(struct cleaning *job, playlog_error *error)
{
    struct path folder;
    TRY(path_format(&folder, error, "%s/" UNMERGED_FOLDER, job->store));
    TRY(clean_each(job, folder.text, clean_store, error));
    TRY(clean_each(job, job->store, clean_data_file, error));
    return clean_each(job, job->store, clean_roster, error);
}

/* A restore keeps the old store as STORE-replaced-N, and works in STORE.restoring. */
static playlog_result clean_left_by_restore(struct cleaning *job, const char *name,
                                            const char *path, playlog_error *error)
{
    size_t size = strlen(job->name);
    if (strncmp(name, job->name, size) != 0 || file_status(path).kind != FILE_DIRECTORY)
        return PLAYLOG_OK;
    const char *suffix = name + size;
    if (strcmp(suffix, ".restoring") == 0) return clean_each(job, path, clean_store, error);
    static const char replaced[] = "-replaced-";
    if (strncmp(suffix, replaced, strlen(replaced)) != 0) return PLAYLOG_OK;
    const char *number = suffix + strlen(replaced);
    if (!*number || number[strspn(number, "0123456789")]) return PLAYLOG_OK;

    const char *store = job->store;
    job->store = path;
    playlog_result result = clean_within(job, error);
    job->store = store;
    return result == PLAYLOG_OK ? clean_store(job, name, path, error) : result;
}

static playlog_result clean_beside(struct cleaning *job, playlog_error *error)
{
    struct path store;
    TRY(path_resolve(job->store, &store, error));
    struct path parent = store;
    if (!path_go_up(&parent)) return PLAYLOG_OK;
    const char *name = store.text + strlen(parent.text);
    job->name = name + strspn(name, "/");
    playlog_result result = clean_each(job, parent.text, clean_left_by_restore, error);
    job->name = NULL;
    return result;
}

playlog_result forget_in_copies(const struct locations *locations, bool is_served,
                                const char *gamertag, bool *was_known,
                                void (*warn)(const char *failure), playlog_error *error)
{
    struct cleaning job = {.store = locations->store.text, .gamertag = gamertag, .warn = warn};
    TRY(clean_within(&job, error));
    if (is_served) TRY(clean_beside(&job, error));
    struct path folder = locations->roster;
    if (folder.text[0] && path_go_up(&folder) && strcmp(folder.text, job.store) != 0)
        TRY(clean_each(&job, folder.text, clean_roster, error));
    *was_known |= job.was_known;
    if (job.failure.result != PLAYLOG_OK) *error = job.failure;
    return job.failure.result;
}

playlog_result refuse_copies_beside(const char *store, playlog_error *error)
{
    struct path found = {0};
    struct cleaning job = {&found, .store = store};
    TRY(directory_create(store, error));
    TRY(clean_within(&job, error));
    TRY(clean_beside(&job, error));
    if (!found.text[0]) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "a node does not start beside the old store in %s, as it could not erase players "
                "from it; delete it, or move it to your backups",
                found.text);
}

static void clean_copies_of_name(void *context, const char *gamertag)
{
    const struct served_copies *copies = context;
    struct locations locations = {0};
    playlog_error cause = {0};
    if (path_format(&locations.store, &cause, "%s", log_directory(copies->log)) != PLAYLOG_OK ||
        forget_in_copies(&locations, true, gamertag, &(bool){false}, NULL, &cause) != PLAYLOG_OK)
        *copies->problem = cause;
}

void erasures_include_copies(struct erasures *erasures, struct served_copies *copies)
{
    erasures->before_removal = clean_copies_of_name;
    erasures->context = copies;
}

playlog_result finish_erasures_and_copies(struct log *log, struct erasures *erasures,
                                          playlog_error *copy_problem, playlog_error *error)
{
    struct served_copies copies = {log, copy_problem};
    erasures_include_copies(erasures, &copies);
    playlog_result result = finish_erasures(log, erasures, error);
    erasures->before_removal = NULL;
    erasures->context = NULL;
    return result;
}
