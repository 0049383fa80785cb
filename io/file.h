/* Handles files and directories. Paths are UTF-8. What playlog creates is private to the user. */
#ifndef IO_FILE_H
#define IO_FILE_H

#include "events/util/bytes.h"
#include "io/error.h"
#include "io/system/native.h"

#include <playlog/values.h>

enum {
    PATH_SIZE = 4096
};

struct path {
    char text[PATH_SIZE];
};

/* Writes a path as printf would. Errors: PLAYLOG_LIMIT_EXCEEDED. */
PRINTF_LIKE(3, 4)
playlog_result path_format(struct path *path, playlog_error *error, const char *format, ...);

/* Writes a new name beside `path`, for a file that is being made. */
playlog_result temporary_path(const char *path, struct path *temporary, playlog_error *error);

/* Cuts off the last name. Returns false, and changes nothing, if there is no directory above it. */
bool path_go_up(struct path *path);

/*
 * Both make a path absolute, with forward slashes on every system. The second also resolves its
 * links, so it needs the path to exist. Errors: PLAYLOG_NOT_FOUND, PLAYLOG_STORAGE.
 */
playlog_result path_make_absolute(const char *path, struct path *absolute, playlog_error *error);
playlog_result path_resolve(const char *path, struct path *resolved, playlog_error *error);

enum file_kind {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_DIRECTORY,
    FILE_OTHER,
};

struct file_status {
    enum file_kind kind;
    uint64_t size;
    playlog_ticks modified;
    playlog_ticks modified_exactly; /* Where `modified` is a whole second, this has the rest too. */
};

/* Examines what a path leads to, through any links. What cannot be examined counts as missing. */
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

/* Removes a file if it can. The name is free at once, even if the file is open or mapped. */
void file_remove(const char *path);

struct file_lock {
    file_handle handle;
};

/* Waits for an exclusive lock on the file, which is created if need be and never deleted. */
playlog_result file_lock(const char *path, struct file_lock *lock, playlog_error *error);

/* Locks without waiting. Errors: PLAYLOG_INVALID_OPERATION (it is held), PLAYLOG_STORAGE. */
playlog_result file_try_lock(const char *path, struct file_lock *lock, playlog_error *error);
void file_unlock(struct file_lock *lock);

/* Tells whether a lock or a mapping, of this process or another, holds the file. */
bool file_is_locked(const char *path);

/*
 * This is an advisory lock between processes, on one byte past all of a file's content. A child
 * does not inherit it, and it ends with its process. If it cannot be had, nobody waits.
 */
struct byte_lock {
    uint8_t number; /* One file has a separate lock for each number. */
    file_handle handle;
    bool is_open;
};

/* These wait for the lock, release it, and close the file that the first call opened. */
void byte_lock_acquire(struct byte_lock *process_lock, const char *path);
void byte_lock_release(struct byte_lock *process_lock);
void byte_lock_close(struct byte_lock *process_lock);

/* This is a file with reserved disk space, mapped for writing and locked until it is unmapped. */
struct file_mapping {
    char *data;
    size_t size;
    file_handle handle;
};

/* Creates a file of this size, and maps it. */
playlog_result file_map_new(const char *path, size_t size, struct file_mapping *mapping,
                            playlog_error *error);
void file_unmap(struct file_mapping *mapping);

/* Takes the whole pages in part of a file's shared mapping out of the resident set, until used. */
void mapping_evict(struct span part);

/* Durably creates a directory and its missing parents. */
playlog_result directory_create(const char *path, playlog_error *error);

/* Flushes a directory and those above it, in case whoever created them did not. */
playlog_result directory_sync_upward(const char *absolute_path, playlog_error *error);

/* Flushes a directory and all below it, which for many files is faster than each as it is made. */
playlog_result directory_sync_tree(const char *path, playlog_error *error);

/* A listing has the names in a directory, without "." and "..", in byte order. */
struct listing {
    ARRAY(char *) names;
};

/* Lists a directory. Errors, which leave it empty: PLAYLOG_NOT_FOUND, PLAYLOG_STORAGE. */
playlog_result directory_list(const char *path, struct listing *listing, playlog_error *error);
void listing_free(struct listing *listing);

/* Durably gives a directory a name that is free, on the same file system. */
playlog_result directory_rename(const char *from, const char *to, playlog_error *error);

/* Creates a new directory under the system's place for temporary files. */
playlog_result directory_create_scratch(struct path *path, playlog_error *error);

/* Removes as much as it can of a directory and all in it, without following links. */
void directory_remove_tree(const char *path);

#endif
