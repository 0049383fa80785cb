/* Flushes or removes a directory and all below it. */
#include "io/system/entry.h"
#include "io/system/windows/win32.h"

struct tree_walk {
    const char *directory;
    int (*visit)(const char *path, DWORD attributes);
};

static int walk_tree(const char *path, int (*visit)(const char *path, DWORD attributes));

static int walk_below(const char *name, void *context)
{
    const struct tree_walk *walk = context;
    struct path path;
    playlog_error ignored;
    if (path_format(&path, &ignored, "%s/%s", walk->directory, name) != PLAYLOG_OK)
        return ENAMETOOLONG;
    return walk_tree(path.text, walk->visit);
}

/* Visits a directory after what is in it. Links are not followed. */
static int walk_tree(const char *path, int (*visit)(const char *path, DWORD attributes))
{
    struct wide_path wide;
    int failure = path_widen(path, &wide);
    if (failure) return failure;
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES) return last_failure();
    if ((attributes & FILE_ATTRIBUTE_DIRECTORY) && !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        failure = entry_list(path, walk_below, &(struct tree_walk){path, visit});
    return failure ? failure : visit(path, attributes);
}

static int flush_visited(const char *path, DWORD attributes)
{
    /* A read-only file cannot be flushed, and cannot just have been written. */
    bool is_read_only =
        (attributes & FILE_ATTRIBUTE_READONLY) && !(attributes & FILE_ATTRIBUTE_DIRECTORY);
    return is_read_only ? 0 : entry_flush(path);
}

/* It flushes each file, since only an administrator may flush a whole volume. */
int entry_flush_tree(const char *directory)
{
    struct path resolved;
    int failure = entry_resolve(directory, &resolved);
    return failure ? failure : walk_tree(resolved.text, flush_visited);
}

static int remove_visited(const char *path, DWORD attributes)
{
    struct wide_path wide;
    if (!(attributes & FILE_ATTRIBUTE_DIRECTORY))
        file_remove(path);
    else if (path_widen(path, &wide) == 0)
        RemoveDirectoryW(wide.text);
    return 0;
}

void directory_remove_tree(const char *path)
{
    (void)walk_tree(path, remove_visited);
}
