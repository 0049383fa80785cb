#include "io/log/disk/purge.h"

#include "io/files/roster.h"
#include "io/log/changes.h"
#include "io/log/files/tape_folder.h"
#include "io/system/handle.h"

/* This selects the files of a folder that are deleted. With only `error` set, it selects all. */
struct purge {
    bool only_temporary;
    const struct names *sessions; /* If it is set, the files are tapes. See purge_tapes. */
    struct span text;
    playlog_error *error;
};

static bool is_temporary_of(const char *name, const char *original)
{
    const char *extension = strrchr(name, '.');
    return strncmp(name, original, strlen(original)) == 0 && extension &&
           strcmp(extension, ".tmp") == 0;
}

static playlog_result select_tape(const struct purge *purge, const char *name, const char *path,
                                  bool *is_selected)
{
    struct session_id id;
    *is_selected = session_id_parse((struct span){name, strspn(name, "0123456789abcdef")}, &id) &&
                   names_find(purge->sessions, (struct span){(const char *)&id, sizeof id});
    if (*is_selected || purge->text.size == 0) return PLAYLOG_OK;

    struct buffer content = {0};
    playlog_result result = tape_file_read(path, &content, purge->error);
    /* A file that cannot be unpacked cannot be searched, and is of no use either. */
    *is_selected =
        result == PLAYLOG_DAMAGED || span_find(buffer_span(&content), purge->text) != SIZE_MAX;
    buffer_free(&content);
    if (result == PLAYLOG_NOT_FOUND) return PLAYLOG_OK; /* Its game has just closed. */
    return *is_selected ? PLAYLOG_OK : result;
}

static playlog_result zero_file(const char *path, playlog_error *error)
{
    static const char zeros[4096];
    file_handle handle;
    int failure = handle_open(path, OPEN_TO_WRITE, &handle);
    if (failure && file_status(path).kind == FILE_MISSING) return PLAYLOG_OK;
    if (failure) return fail_system(error, failure, "wipe", path);
    uint64_t size = file_status(path).size;
    for (uint64_t done = 0; !failure && done < size; done += sizeof zeros)
        failure = handle_write_at(handle, done, (struct span){zeros, sizeof zeros});
    if (!failure) failure = handle_flush(handle);
    handle_close(handle);
    return failure ? fail_system(error, failure, "wipe", path) : PLAYLOG_OK;
}

static playlog_result purge_file(const struct purge *purge, const char *directory, const char *name)
{
    struct path path;
    TRY(path_format(&path, purge->error, "%s/%s", directory, name));
    if (file_status(path.text).kind != FILE_REGULAR) return PLAYLOG_OK;
    bool is_selected = !purge->only_temporary || is_temporary_of(name, DATA_FILE) ||
                       is_temporary_of(name, ROSTER_FILE);
    if (purge->sessions) TRY(select_tape(purge, name, path.text, &is_selected));
    if (!is_selected) return PLAYLOG_OK;
    /* Windows may keep a deleted file readable for as long as a game has it open. */
    bool is_in_use = purge->sessions && file_is_locked(path.text);
    if (is_in_use) TRY(zero_file(path.text, purge->error));
    /* A running session's tape must stay, as its lock shows that the session runs. */
    if (is_in_use && strstr(name, ".tape")) return PLAYLOG_OK;
    file_remove(path.text);
    if (file_status(path.text).kind == FILE_MISSING) return PLAYLOG_OK;
    return fail(purge->error, PLAYLOG_STORAGE, "cannot delete %s", path.text);
}

static playlog_result purge_folder(const struct purge *purge, struct log *log, const char *folder)
{
    struct path directory;
    struct listing files;
    TRY(path_format(&directory, purge->error, "%s/%s", log_directory(log), folder));
    playlog_result result = directory_list(directory.text, &files, purge->error);
    if (result == PLAYLOG_NOT_FOUND) return PLAYLOG_OK;
    for (uint32_t i = 0; result == PLAYLOG_OK && i < files.names.count; i++)
        result = purge_file(purge, directory.text, files.names.items[i]);
    listing_free(&files);
    return result == PLAYLOG_OK ? file_sync(directory.text, purge->error) : result;
}

playlog_result purge_index(struct log *log, playlog_error *error)
{
    return purge_folder(&(struct purge){.error = error}, log, INDEX_FOLDER);
}

playlog_result purge_caches(struct log *log, playlog_error *error)
{
    TRY(purge_folder(&(struct purge){.error = error}, log, "snapshots"));
    TRY(purge_folder(&(struct purge){.error = error}, log, REPORTS_FOLDER));
    /* The store's directory may hold files of the user's too. */
    return purge_folder(&(struct purge){.only_temporary = true, .error = error}, log, ".");
}

playlog_result purge_tapes(struct log *log, const struct names *sessions, struct span text,
                           playlog_error *error)
{
    return purge_folder(&(struct purge){false, sessions, text, error}, log, "tapes");
}
