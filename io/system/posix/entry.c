/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _GNU_SOURCE /* for syncfs */

#include "io/system/entry.h"

#include "io/system.h"
#include "io/system/browser.h"
#include "io/system/handle.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PRIVATE_DIRECTORY = 0700,
    OPEN_DIRECTORIES_MAX = 16
};

static int join(struct path *path, const char *start, const char *middle, const char *end)
{
    int size = snprintf(path->text, sizeof path->text, "%s%s%s", start, middle, end);
    return size < PATH_SIZE ? 0 : ENAMETOOLONG;
}

size_t entry_root_size(const char *path)
{
    return path[0] == '/';
}

int entry_make_absolute(const char *path, struct path *absolute)
{
    if (path[0] == '/') return join(absolute, "", "", path);
    struct path working;
    int failure = entry_resolve(".", &working);
    return failure ? failure : join(absolute, working.text, "/", path);
}

int entry_resolve(const char *path, struct path *resolved)
{
    char *real = realpath(path, NULL);
    if (!real) return errno;
    int failure = join(resolved, "", "", real);
    free(real);
    return failure;
}

bool entry_is_writable(const char *directory)
{
    return access(directory, R_OK | W_OK) == 0;
}

static int flush_with(int (*flush)(file_handle), const char *path)
{
    file_handle handle;
    int failure = handle_open(path, OPEN_TO_READ, &handle);
    if (failure) return failure;
    failure = flush(handle);
    handle_close(handle);
    return failure;
}

int entry_flush(const char *path)
{
    return flush_with(handle_flush, path);
}

static int flush_file_system(file_handle handle)
{
#ifdef __APPLE__
    sync();
    return handle_flush(handle);
#else
    return syncfs(handle) == 0 ? 0 : errno;
#endif
}

int entry_flush_tree(const char *directory)
{
    return flush_with(flush_file_system, directory);
}

int entry_replace(const char *from, const char *to)
{
    /* Emscripten's rename keeps the replaced file, which comes back once the new one is removed. */
    if (SYSTEM_IS_BROWSER && file_status(from).kind == FILE_REGULAR) file_remove(to);
    return rename(from, to) == 0 ? 0 : errno;
}

int entry_claim_name(const char *from, const char *to)
{
    if (link(from, to) == 0) return 0;
    bool has_no_links = errno == EPERM || errno == ENOTSUP || SYSTEM_IS_BROWSER; /* such as FAT */
    return has_no_links ? ENOSYS : errno;
}

void file_remove(const char *path)
{
    (void)unlink(path);
}

int entry_create_directory(const char *path)
{
    if (mkdir(path, PRIVATE_DIRECTORY) != 0) return errno;
    /* The umask may have taken the owner's own rights. */
    (void)chmod(path, PRIVATE_DIRECTORY);
    return 0;
}

int entry_list(const char *directory, int (*visit)(const char *name, void *context), void *context)
{
    DIR *stream = opendir(directory);
    if (!stream) return errno;
    int failure = 0;
    while (!failure) {
        errno = 0;
        const struct dirent *entry = readdir(stream);
        if (!entry) break;
        if (!entry_is_dots(entry->d_name)) failure = visit(entry->d_name, context);
    }
    if (!failure) failure = errno;
    closedir(stream);
    return failure;
}

int entry_scratch_place(struct path *directory)
{
    const char *named = environment_get("TMPDIR");
    return join(directory, "", "", named ? named : "/tmp");
}

static int remove_visited(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    (void)remove(path);
    return 0;
}

void directory_remove_tree(const char *path)
{
    (void)nftw(path, remove_visited, OPEN_DIRECTORIES_MAX, FTW_DEPTH | FTW_PHYS);
}
