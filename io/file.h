/* Files and directories. Paths are UTF-8. What playlog creates is private to the user. */
#ifndef IO_FILE_H
#define IO_FILE_H

#include "events/util/bytes.h"
#include "io/error.h"
#include "io/path.h"
#include "io/system/file_status.h"
#include "io/system/native.h"

/* Cuts off the last name. False, with no change, if there is none above it. */
bool path_go_up(struct path *path);

/* The path need not exist. Like the next, it gives forward slashes on every system. */
playlog_result path_make_absolute(const char *path, struct path *absolute, playlog_error *error);

/* Makes a path absolute and resolves its links. Errors: PLAYLOG_NOT_FOUND, PLAYLOG_STORAGE. */
playlog_result path_resolve(const char *path, struct path *resolved, playlog_error *error);

/* Follows links. What cannot be examined counts as missing. */
struct file_status file_status(const char *path);

/*
 * Appends a whole regular file to `out`.
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_LIMIT_EXCEEDED (before any of it is read), PLAYLOG_STORAGE.
 */
playlog_result file_read(const char *path, size_t size_max, struct buffer *out,
                         playlog_error *error);

enum durability {
    UNSYNCED,
    SYNCED,
};

/* Replaces a file, or creates it, so that readers see all of the old or all of the new. */
playlog_result file_replace(const char *path, struct span content, enum durability durability,
                            playlog_error *error);

/* Flushes a file or a directory to the disk. */
playlog_result file_sync(const char *path, playlog_error *error);

/*
 * Durably gives `from` the name `to`. `from` is gone whatever the result.
 * Errors: PLAYLOG_INVALID_OPERATION (`to` exists by now), PLAYLOG_STORAGE.
 */
playlog_result file_publish(const char *from, const char *to, playlog_error *error);

void file_remove(const char *path);

struct file_lock {
    file_handle handle;
};

/* Waits for an exclusive lock on the file, which is created if need be and never deleted. */
playlog_result file_lock(const char *path, struct file_lock *lock, playlog_error *error);

/* The same without waiting. Errors: PLAYLOG_INVALID_OPERATION (it is held), PLAYLOG_STORAGE. */
playlog_result file_try_lock(const char *path, struct file_lock *lock, playlog_error *error);
void file_unlock(struct file_lock *lock);

/* Whether a lock or a mapping, of this process or another, holds the file. */
bool file_is_locked(const char *path);

/*
 * An advisory lock that processes take in turns, apart from the file's content. A child does not
 * inherit it, and it ends with its process. It never fails: where it cannot be had, nobody waits.
 */
struct file_turn {
    uint8_t queue; /* One file has a separate lock for each number. */
    file_handle handle;
    bool is_open;
};

void file_turn_take(struct file_turn *turn, const char *path);
void file_turn_yield(struct file_turn *turn);
void file_turn_close(struct file_turn *turn);

/* A file whose disk space is reserved, mapped for writing and locked until it is unmapped. */
struct file_mapping {
    char *data;
    size_t size;
    file_handle handle;
    uint64_t offset;
};

playlog_result file_map_new(const char *path, size_t size, struct file_mapping *mapping,
                            playlog_error *error);
/* Lengthens the file by the mapping's size, and maps the new part in place of the old. */
bool file_map_next(struct file_mapping *mapping);
void file_unmap(struct file_mapping *mapping);

/* Takes the whole pages in part of a file's shared mapping out of the resident set, until used. */
void mapping_let_go(struct span part);

/* Durably creates a directory and its missing parents. */
playlog_result directory_create(const char *path, playlog_error *error);

/* Flushes a directory and those above it, for names that someone else made and may not have. */
playlog_result directory_sync_upward(const char *absolute_path, playlog_error *error);

/* Flushes a directory and all below it, which for many files is faster than each as it is made. */
playlog_result directory_sync_tree(const char *path, playlog_error *error);

/* Names without "." and "..", in byte order. */
struct listing {
    ARRAY(char *) names;
};

/* Errors: PLAYLOG_NOT_FOUND, PLAYLOG_STORAGE. The listing is empty after one. */
playlog_result directory_list(const char *path, struct listing *listing, playlog_error *error);
void listing_free(struct listing *listing);

/* Creates a new directory under the system's place for temporary files. */
playlog_result directory_create_scratch(struct path *path, playlog_error *error);

/* Removes a directory and all in it, without following links. */
void directory_remove_tree(const char *path);

#endif
