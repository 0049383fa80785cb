/* A title's own files, Achievements.json and Leaderboards.json: docs/title-files.md. */
#ifndef IO_FILES_TITLE_H
#define IO_FILES_TITLE_H

#include "events/codec.h"
#include "io/file.h"

enum {
    PICTURE_SIZE_MAX = 16 << 20
};

/* The files as the `definitions` of a catalog event and of a board_rules event. */
struct title_files {
    bool has_catalog;
    struct encoder catalog;
    struct encoder boards;
};

/*
 * Reads both files; either may be absent. `files` is empty after a failure.
 * Errors: PLAYLOG_NOT_FOUND (no such directory), PLAYLOG_INVALID_TITLE, PLAYLOG_STORAGE.
 */
playlog_result title_read(const char *directory, struct title_files *files, playlog_error *error);

void title_files_free(struct title_files *files);

/*
 * Appends a catalog's picture to `png`. No path, and no link, leads out of the title directory.
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_INVALID_TITLE, PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_STORAGE.
 */
playlog_result title_read_picture(const char *directory, struct span picture, struct buffer *png,
                                  playlog_error *error);

#endif
