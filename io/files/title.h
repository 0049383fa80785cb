/* Reads the files that a game ships with, as docs/title-files.md describes them. */
#ifndef IO_FILES_TITLE_H
#define IO_FILES_TITLE_H

#include "events/codec.h"
#include "io/file.h"
#include "io/files/remarks.h"
#include "io/json/reader.h"

enum {
    TITLE_FILE_SIZE_MAX = 16 << 20,
    TITLE_ACHIEVEMENTS_MAX = 1024,
    PICTURE_SIZE_MAX = 16 << 20
};

/* This holds the files as the `definitions` of a catalog event and of a board_rules event. */
struct title_files {
    bool has_catalog;
    struct encoder catalog;
    struct encoder boards;
    bool is_xna_port;
    bool profiles_seem_online;
    struct remarks objections; /* What was plainly meant has no effect. A game still opens. */
    struct remarks ignored;    /* These members may be the developer's own. */
};

/*
 * Reads Achievements.json, Leaderboards.json and Porting.json, if present. `files` is empty after a
 * failure. Errors: PLAYLOG_NOT_FOUND (no such directory), PLAYLOG_INVALID_TITLE, PLAYLOG_STORAGE.
 */
playlog_result title_read(const char *directory, struct title_files *files, playlog_error *error);

/* Does the same for a title that is a port from XNA even if it has no Porting.json. */
playlog_result title_read_xna_port(const char *directory, struct title_files *files,
                                   playlog_error *error);

void title_files_free(struct title_files *files);

#define PICTURE_PATH_RULE                                                                      \
    "a relative path of up to 256 bytes that ends in .png, .jpg or .jpeg and has no colon or " \
    "\"..\""

/* Tells whether a text meets that rule. Both slashes separate folders. */
bool is_picture_path(struct span path);

/*
 * Appends a catalog's picture to `file`. No path, and no link, leads out of the title directory.
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_INVALID_TITLE, PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_STORAGE.
 */
playlog_result title_read_picture(const char *directory, struct span picture, struct buffer *file,
                                  playlog_error *error);

/* Appends, in the same way, any file that the title names by a relative path. */
playlog_result title_read_asset(const char *directory, struct span relative, size_t size_max,
                                struct buffer *content, playlog_error *error);

/* Parses another JSON file in GamerServices/. `document->root` is NULL if the title has none. */
playlog_result title_read_document(const char *directory, const char *name, struct path *path,
                                   struct json_document *document, playlog_error *error);

#endif
