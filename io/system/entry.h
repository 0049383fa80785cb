/*
 * Each system implements these operations on a directory's entries, which are named by path. It
 * also implements file_status, file_remove and directory_remove_tree of io/file.h.
 */
#ifndef IO_SYSTEM_ENTRY_H
#define IO_SYSTEM_ENTRY_H

#include "io/file.h"
#include "io/system/failure.h"

/* Returns how much of a path's start names its root, such as "/" or "C:\". */
size_t entry_root_size(const char *path);

/* These do the work of path_make_absolute and path_resolve. */
int entry_make_absolute(const char *path, struct path *absolute);
int entry_resolve(const char *path, struct path *resolved);

bool entry_is_writable(const char *directory);

/* These flush one file or directory to the disk, and a directory with all below it. */
int entry_flush(const char *path);
int entry_flush_tree(const char *directory);

/* Renames a file atomically, in place of any file at `to`. */
int entry_replace(const char *from, const char *to);

/*
 * Gives a file a name that is free. It may keep the old one too.
 * Failures: EEXIST, and ENOSYS where the file system cannot do that in one step.
 */
int entry_claim_name(const char *from, const char *to);

/* Creates a directory that is private to the user. */
int entry_create_directory(const char *path);

static inline bool entry_is_dots(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* Calls `visit` with each name but "." and "..", until that returns a failure. */
int entry_list(const char *directory, int (*visit)(const char *name, void *context), void *context);

/* These find the directory for temporary files, and the running program's own file. */
int entry_scratch_place(struct path *directory);
int entry_of_executable(struct path *file);

#endif
