/* Files and directories by name, as the system has them. */
#ifndef IO_SYSTEM_ENTRY_H
#define IO_SYSTEM_ENTRY_H

#include "io/path.h"
#include "io/system/failure.h"
#include "io/system/file_status.h"

#include <stdbool.h>
#include <string.h>

/* How much of a path's start names its root, such as "/" or "C:\". */
size_t entry_root_size(const char *path);

/* Both give forward slashes. Only the second needs the entry to exist, and follows links. */
int entry_make_absolute(const char *path, struct path *absolute);
int entry_resolve(const char *path, struct path *resolved);

int entry_status(const char *path, struct file_status *status);
bool entry_is_writable(const char *directory);

/* Of a file or a directory. */
int entry_flush(const char *path);
int entry_flush_tree(const char *directory);

/* Atomic, and in place of any file at `to`. */
int entry_replace(const char *from, const char *to);

/*
 * Gives a file a name that is free. It may keep the old one too.
 * Failures: EEXIST, and ENOSYS where the file system cannot do that in one step.
 */
int entry_claim_name(const char *from, const char *to);

/* The name is free at once, even if the file is open or mapped. */
void entry_remove(const char *path);

/* As much as it can, without following links. */
void entry_remove_tree(const char *directory);

/* Private to the user. */
int entry_create_directory(const char *path);

static inline bool entry_is_dots(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* Leaves out "." and "..". A failure from `visit` ends it. */
int entry_list(const char *directory, int (*visit)(const char *name, void *context), void *context);

/* Where temporary files go. */
int entry_scratch_place(struct path *directory);

int entry_of_executable(struct path *file);

#endif
