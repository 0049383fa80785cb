#include "fuzz/simulator/files.h"

#include "fuzz/simulator/must.h"
#include "io/log/changes.h"
#include "io/system/lmdb_port.h"

#include <stdio.h>

#define OLDER_COPY ".older"

static struct path path_after(const struct log *log, const char *ending)
{
    struct path path;
    playlog_error error;
    if (path_format(&path, &error, "%s%s", log_directory(log), ending) != PLAYLOG_OK)
        give_up(error.message);
    return path;
}

static void write_in_place(const char *path, struct span bytes)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file) != 0)
        give_up("cannot overwrite a data file");
}

/* It does nothing if there is no such file. */
static void copy_file(const char *from, const char *to, bool is_in_place)
{
    struct buffer bytes = {0};
    playlog_error error;
    if (file_read(from, SIZE_MAX, &bytes, &error) == PLAYLOG_OK) {
        if (is_in_place)
            write_in_place(to, buffer_span(&bytes));
        else if (file_replace(to, buffer_span(&bytes), UNSYNCED, &error) != PLAYLOG_OK)
            give_up(error.message);
    }
    buffer_free(&bytes);
}

void copy_store_file(const struct log *log)
{
    copy_file(path_after(log, "/" DATA_FILE).text, path_after(log, OLDER_COPY).text, false);
}

void change_store_files(struct log *log, enum file_change change, struct dice *dice)
{
    /* The thread that fills a long log's spare may not have had its turn. */
    while (change == FILE_OVERWRITTEN && log_fill_spare(log))
        continue;
    struct path data = path_after(log, "/" DATA_FILE);
    if (change == LOCK_FILE_DELETED || one_in(dice, 4))
        file_remove(path_after(log, "/" LOCK_FILE).text);
    if (change == FILE_DELETED) file_remove(data.text);
    if (change == FOLDER_DELETED) directory_remove_tree(log_directory(log));
    bool has_folder = file_status(log_directory(log)).kind == FILE_DIRECTORY;
    if (has_folder && (change == FILE_SWAPPED || change == FILE_OVERWRITTEN)) {
        struct path source = one_in(dice, 3) ? data : path_after(log, OLDER_COPY);
        copy_file(source.text, data.text, change == FILE_OVERWRITTEN);
    }
}
