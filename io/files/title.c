#include "io/files/title.h"

#include "io/files/title/entry.h"

#include <inttypes.h>

/*
 * Looks for `name` in a directory. The same name in another case is an error on every system, so
 * that a title cannot work on Windows and silently have no achievements elsewhere.
 */
static playlog_result find_child(const char *directory, const char *name, struct path *path,
                                 bool *found, playlog_error *error)
{
    struct listing listing;
    TRY(path_format(path, error, "%s/%s", directory, name));
    TRY(directory_list(directory, &listing, error));

    *found = false;
    playlog_result result = PLAYLOG_OK;
    for (uint32_t i = 0; i < listing.names.count; i++) {
        const char *child = listing.names.items[i];
        if (strcmp(child, name) == 0) {
            *found = true;
        } else if (span_equal_ignoring_case(span_of(child), span_of(name))) {
            result = fail(error, PLAYLOG_INVALID_TITLE,
                          "%s/%s differs from %s only in case; rename it to that", directory, child,
                          name);
        }
    }
    listing_free(&listing);
    return result;
}

static playlog_result read_entries(const char *path, struct json_document *document,
                                   const struct title_format *format, struct encoder *parts,
                                   struct title_files *files, playlog_error *error)
{
    const struct json *list = document->root;
    if (json_member(json_member(list, "game"), "availableGameStats"))
        return fail(error, PLAYLOG_INVALID_TITLE, "%s: " STEAM_ADVICE, path);
    if (json_kind(list) != JSON_ARRAY)
        return fail(error, PLAYLOG_INVALID_TITLE,
                    "%s, line %" PRIu32 ": the top level must be an array, [{...}, {...}]", path,
                    json_source_line(list));
    if (json_count(list) > format->entries_max)
        return fail(error, PLAYLOG_INVALID_TITLE,
                    "%s has %" PRIu32 " entries; the limit is %" PRIu32, path, json_count(list),
                    format->entries_max);

    struct names keys = {0};
    struct title_entry entry = {
        .path = path, .earlier_keys = &keys, .parts = parts, .files = files, .error = error};
    struct former_keys former_keys = {0};
    entry.former_keys = &former_keys;
    playlog_result result =
        names_expect(&keys, json_count(list)) ? PLAYLOG_OK : fail_no_memory(error);
    for (const struct json *item = json_first(list); item && result == PLAYLOG_OK;
         item = json_next(item)) {
        entry.number++;
        entry.key = (struct span){0};
        entry.object = json_load(document, item);
        result = entry.object ? format->read_entry(&entry) : fail_no_memory(error);
    }
    names_free(&former_keys.keys);
    names_free(&former_keys.owners);
    names_free(&keys);
    return files->objections.failed || files->ignored.failed ? fail_no_memory(error) : result;
}

static playlog_result read_document(const char *folder, const char *name, uint32_t deferred_depth,
                                    struct path *path, struct json_document *document,
                                    playlog_error *error)
{
    bool found = false;
    *document = (struct json_document){0};
    TRY(find_child(folder, name, path, &found, error));
    if (!found) return PLAYLOG_OK;
    struct json_options options = {.size_max = TITLE_FILE_SIZE_MAX,
                                   .deferred_depth = deferred_depth};
    playlog_result result = json_read_file(path->text, options, document, error);
    if (result == PLAYLOG_MALFORMED_MESSAGE || result == PLAYLOG_LIMIT_EXCEEDED)
        return fail(error, PLAYLOG_INVALID_TITLE, "%s", error->message);
    return result;
}

static playlog_result read_title_file(const char *folder, const struct title_format *format,
                                      bool *found, struct encoder *parts, struct title_files *files,
                                      playlog_error *error)
{
    struct path path;
    struct json_document document;
    playlog_result result = read_document(folder, format->file_name, 1, &path, &document, error);
    *found = document.root != NULL;
    if (*found) result = read_entries(path.text, &document, format, parts, files, error);
    json_document_free(&document);
    return result;
}

static playlog_result read_porting(const char *folder, struct title_files *files,
                                   playlog_error *error)
{
    struct path path;
    struct json_document document;
    playlog_result result = read_document(folder, "Porting.json", 0, &path, &document, error);
    if (document.root) result = porting_read(path.text, document.root, files, error);
    json_document_free(&document);
    return result;
}

playlog_result title_read_document(const char *directory, const char *name, struct path *path,
                                   struct json_document *document, playlog_error *error)
{
    struct path folder;
    *document = (struct json_document){0};
    TRY(path_format(&folder, error, "%s/GamerServices", directory));
    if (file_status(folder.text).kind != FILE_DIRECTORY) return PLAYLOG_OK;
    return read_document(folder.text, name, 0, path, document, error);
}

/* Refuses a misplaced file. It may be another library's, so it counts only if it is valid. */
static playlog_result refuse_stray(const char *directory, const char *place,
                                   const struct title_format *format, const char *ending,
                                   playlog_error *error)
{
    struct path path;
    struct json_document document = {0};
    struct title_files stray = {0};
    playlog_error ignored;
    TRY(path_format(&path, error, "%s/%s%s%s", directory, place, format->file_name, ending));
    struct json_options options = {.size_max = TITLE_FILE_SIZE_MAX};
    bool is_ours = json_read_file(path.text, options, &document, &ignored) == PLAYLOG_OK &&
                   read_entries(path.text, &document, format, &stray.catalog, &stray, &ignored) ==
                       PLAYLOG_OK &&
                   stray.catalog.count > 0;
    json_document_free(&document);
    title_files_free(&stray);
    if (!is_ours) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_TITLE,
                "%s would not be read; it must be GamerServices/%s within the title directory, %s",
                path.text, format->file_name, directory);
}

/* Looks for the file beside GamerServices/, and with the ".txt" that an editor may add and hide. */
static playlog_result refuse_strays(const char *directory, const struct title_format *format,
                                    playlog_error *error)
{
    TRY(refuse_stray(directory, "", format, "", error));
    return refuse_stray(directory, "GamerServices/", format, ".txt", error);
}

static playlog_result read_files(const char *directory, struct title_files *files,
                                 playlog_error *error)
{
    if (file_status(directory).kind == FILE_REGULAR)
        return fail(error, PLAYLOG_NOT_FOUND,
                    "%s is a file; name the directory that holds GamerServices/", directory);

    struct path folder;
    bool found = false;
    TRY(find_child(directory, "GamerServices", &folder, &found, error));
    bool has_folder = found && file_status(folder.text).kind != FILE_REGULAR;

    bool has_boards = false;
    playlog_result result = has_folder ? read_porting(folder.text, files, error) : PLAYLOG_OK;
    if (result == PLAYLOG_OK && has_folder)
        result = read_title_file(folder.text, &achievements_format, &files->has_catalog,
                                 &files->catalog, files, error);
    if (result == PLAYLOG_OK && has_folder)
        result = read_title_file(folder.text, &leaderboards_format, &has_boards, &files->boards,
                                 files, error);
    if (result == PLAYLOG_OK && !files->has_catalog)
        result = refuse_strays(directory, &achievements_format, error);
    if (result == PLAYLOG_OK && files->boards.count == 0)
        result = refuse_strays(directory, &leaderboards_format, error);
    if (result == PLAYLOG_OK && files->is_xna_port) result = porting_add_boards(files, error);
    if (result != PLAYLOG_OK) title_files_free(files);
    /* A listing showed each file that was opened, so one that is not found is a broken link. */
    if (result == PLAYLOG_NOT_FOUND)
        return fail(error, PLAYLOG_STORAGE, "%s: it is a link that leads nowhere", error->message);
    return result;
}

playlog_result title_read(const char *directory, struct title_files *files, playlog_error *error)
{
    *files = (struct title_files){0};
    return read_files(directory, files, error);
}

playlog_result title_read_xna_port(const char *directory, struct title_files *files,
                                   playlog_error *error)
{
    *files = (struct title_files){.is_xna_port = true};
    return read_files(directory, files, error);
}

void title_files_free(struct title_files *files)
{
    buffer_free(&files->catalog.bytes);
    buffer_free(&files->boards.bytes);
    remarks_free(&files->objections);
    remarks_free(&files->ignored);
    *files = (struct title_files){0};
}
