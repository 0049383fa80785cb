#include "io/log/files/tape_holds.h"

#include <inttypes.h>
#include <stdlib.h>

#define HOLD_EXTENSION ".hold-"

static playlog_result path_of(const char *store, const struct tape_hold *hold, struct path *path,
                              playlog_error *error)
{
    return path_format(path, error, "%s/tapes/%s" HOLD_EXTENSION "%016" PRIx64, store,
                       session_id_hex(&hold->session).text, hold->holder);
}

playlog_result tape_hold_place(const char *store, const struct tape_hold *hold,
                               playlog_error *error)
{
    struct path path;
    TRY(path_of(store, hold, &path, error));
    return file_replace(path.text, span_of(""), UNSYNCED, error);
}

void tape_hold_release(const char *store, const struct tape_hold *hold)
{
    struct path path;
    playlog_error ignored;
    if (path_of(store, hold, &path, &ignored) == PLAYLOG_OK) file_remove(path.text);
}

bool tape_hold_parse(const struct listed_tape_file *file, struct tape_hold *hold)
{
    const char *extension = strstr(file->name, HOLD_EXTENSION);
    if (!extension) return false;
    char *end = NULL;
    hold->session = file->it.session;
    hold->holder = strtoull(extension + strlen(HOLD_EXTENSION), &end, 16);
    return *end == '\0';
}
