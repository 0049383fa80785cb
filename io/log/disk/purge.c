#include "io/log/disk/purge.h"

#include "io/files/roster.h"
#include "io/log/disk/environment.h"

struct purge {
    playlog_result (*judge)(const struct purge *purge, const char *name, const char *path,
                            bool *must_go);
    const struct names *sessions;
    struct span text;
    playlog_error *error;
};

static playlog_result purge_file(const struct purge *purge, const char *directory, const char *name)
{
    struct path path;
    bool must_go = true;
    TRY(path_format(&path, purge->error, "%s/%s", directory, name));
    if (file_status(path.text).kind != FILE_REGULAR) return PLAYLOG_OK;
    if (purge->judge) TRY(purge->judge(purge, name, path.text, &must_go));
    if (!must_go) return PLAYLOG_OK;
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

static bool is_draft_of(const char *name, const char *original)
{
    const char *extension = strrchr(name, '.');
    return strncmp(name, original, strlen(original)) == 0 && extension &&
           strcmp(extension, ".tmp") == 0;
}

/* The store's directory may hold files of the user's too. */
static playlog_result check_write_batch(const struct purge *purge, const char *name,
                                        const char *path, bool *must_go)
{
    (void)purge;
    (void)path;
    *must_go = is_draft_of(name, DATA_FILE) || is_draft_of(name, ROSTER_FILE);
    return PLAYLOG_OK;
}

playlog_result purge_caches(struct log *log, playlog_error *error)
{
    TRY(purge_folder(&(struct purge){.error = error}, log, "snapshots"));
    TRY(purge_folder(&(struct purge){.error = error}, log, REPORTS_FOLDER));
    return purge_folder(&(struct purge){.judge = check_write_batch, .error = error}, log, ".");
}

static playlog_result judge_tape(const struct purge *purge, const char *name, const char *path,
                                 bool *must_go)
{
    struct session_id id;
    *must_go = session_id_parse((struct span){name, strcspn(name, ".")}, &id) &&
               names_find(purge->sessions, (struct span){(const char *)&id, sizeof id});
    if (*must_go) return PLAYLOG_OK;

    struct buffer content = {0};
    playlog_result result = file_read(path, SIZE_MAX, &content, purge->error);
    *must_go = span_find(buffer_span(&content), purge->text) != SIZE_MAX;
    buffer_free(&content);
    return result;
}

playlog_result purge_tapes(struct log *log, const struct names *sessions, struct span text,
                           playlog_error *error)
{
    return purge_folder(&(struct purge){judge_tape, sessions, text, error}, log, "tapes");
}
