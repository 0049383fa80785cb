/* LMDB calls `pwrite` where playlog calls `pwrite64`, so here the two names must stay apart. */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "tests/faults/support/system_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    DESCRIPTORS_MAX = 1024
};

static const struct watcher *_Atomic current;
static bool feigns_flushes;
static bool is_synchronous[DESCRIPTORS_MAX];
static _Thread_local bool is_in_watcher;

void watch_system_calls(const struct watcher *watcher)
{
    atomic_store(&current, watcher);
}

void feign_flushes(void)
{
    feigns_flushes = true;
}

struct arguments {
    long values[6];
};

static long call_kernel(long number, struct arguments arguments)
{
    if (feigns_flushes && (number == SYS_fsync || number == SYS_fdatasync)) return 0;
    const long *values = arguments.values;
    return syscall(number, values[0], values[1], values[2], values[3], values[4], values[5]);
}

static long call_watched(struct system_call call, long number, struct arguments arguments)
{
    const struct watcher *watcher = atomic_load(&current);
    if (!watcher || is_in_watcher) return call_kernel(number, arguments);

    is_in_watcher = true;
    int verdict = watcher->before ? watcher->before(&call) : 0;
    long result = verdict == 0 ? call_kernel(number, arguments) : -1;
    int failure = verdict > 0 ? verdict : errno;
    if (watcher->after) watcher->after(&call, result != -1);
    is_in_watcher = false;
    errno = failure;
    return result;
}

#define ARGUMENTS(...) ((struct arguments){{__VA_ARGS__}})

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

/* An offset of -1 is the descriptor's own. */
static ssize_t write_parts(int descriptor, const struct iovec *parts, int count, off64_t offset)
{
    struct arguments arguments = ARGUMENTS(descriptor, (long)parts, count, offset);
    long number = offset < 0 ? SYS_writev : SYS_pwritev;
    if (offset < 0) offset = lseek64(descriptor, 0, SEEK_CUR);
    if (offset < 0 || descriptor <= STDERR_FILENO) return call_kernel(number, arguments);
    struct system_call call = {
        .kind = SYSTEM_WRITE,
        .descriptor = descriptor,
        .offset = (uint64_t)offset,
        .parts = parts,
        .part_count = count,
        .is_synchronous = descriptor < DESCRIPTORS_MAX && is_synchronous[descriptor],
    };
    return call_watched(call, number, arguments);
}

ssize_t writev(int descriptor, const struct iovec *parts, int count)
{
    return write_parts(descriptor, parts, count, -1);
}

ssize_t pwrite64(int descriptor, const void *data, size_t size, off64_t offset)
{
    return write_parts(descriptor, &(struct iovec){(void *)data, size}, 1, offset);
}

ssize_t pwrite(int descriptor, const void *data, size_t size, off_t offset)
{
    return pwrite64(descriptor, data, size, offset);
}

ssize_t write(int descriptor, const void *data, size_t size)
{
    return pwrite64(descriptor, data, size, -1);
}

static int flush(long number, int descriptor)
{
    struct system_call call = {.kind = SYSTEM_FLUSH, .descriptor = descriptor};
    return (int)call_watched(call, number, ARGUMENTS(descriptor));
}

int fsync(int descriptor)
{
    return flush(SYS_fsync, descriptor);
}

int fdatasync(int descriptor)
{
    return flush(SYS_fdatasync, descriptor);
}

int posix_fallocate64(int descriptor, off64_t offset, off64_t size)
{
    struct system_call call = {
        .kind = SYSTEM_RESERVE, .descriptor = descriptor, .offset = (uint64_t)(offset + size)};
    /* Unlike fallocate, this works on every file system, and looks the same from above. */
    return call_watched(call, SYS_ftruncate, ARGUMENTS(descriptor, offset + size)) ? errno : 0;
}

int ftruncate64(int descriptor, off64_t size)
{
    struct system_call call = {
        .kind = SYSTEM_RESIZE, .descriptor = descriptor, .offset = (uint64_t)size};
    return (int)call_watched(call, SYS_ftruncate, ARGUMENTS(descriptor, size));
}

int ftruncate(int descriptor, off_t size)
{
    return ftruncate64(descriptor, size);
}

static int open_file(const char *path, int flags, mode_t mode)
{
    struct arguments arguments = ARGUMENTS(AT_FDCWD, (long)path, flags, mode);
    if (!(flags & O_CREAT) || access(path, F_OK) == 0)
        return (int)call_kernel(SYS_openat, arguments);
    struct system_call call = {.kind = SYSTEM_CREATE, .path = path};
    return (int)call_watched(call, SYS_openat, arguments);
}

int open64(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    int descriptor = open_file(path, feigns_flushes ? flags & ~O_DSYNC : flags, mode);
    if (descriptor >= 0 && descriptor < DESCRIPTORS_MAX)
        is_synchronous[descriptor] = (flags & O_DSYNC) != 0;
    return descriptor;
}

int open(const char *path, int flags, ...) __attribute__((alias("open64")));

int mkdir(const char *path, mode_t mode)
{
    struct system_call call = {.kind = SYSTEM_MAKE_DIRECTORY, .path = path};
    return (int)call_watched(call, SYS_mkdirat, ARGUMENTS(AT_FDCWD, (long)path, mode));
}

int link(const char *from, const char *to)
{
    struct system_call call = {.kind = SYSTEM_LINK, .path = from, .new_path = to};
    return (int)call_watched(call, SYS_linkat, ARGUMENTS(AT_FDCWD, (long)from, AT_FDCWD, (long)to));
}

int rename(const char *from, const char *to)
{
    struct system_call call = {.kind = SYSTEM_RENAME, .path = from, .new_path = to};
    return (int)call_watched(call, SYS_renameat2,
                             ARGUMENTS(AT_FDCWD, (long)from, AT_FDCWD, (long)to));
}

int unlink(const char *path)
{
    struct system_call call = {.kind = SYSTEM_REMOVE, .path = path};
    return (int)call_watched(call, SYS_unlinkat, ARGUMENTS(AT_FDCWD, (long)path));
}

int flock(int descriptor, int operation)
{
    struct system_call call = {.kind = SYSTEM_LOCK, .descriptor = descriptor};
    return (int)call_watched(call, SYS_flock, ARGUMENTS(descriptor, operation));
}

void *mmap64(void *address, size_t size, int protection, int flags, int descriptor, off64_t offset)
{
    struct system_call call = {.kind = SYSTEM_MAP, .descriptor = descriptor};
    struct arguments arguments =
        ARGUMENTS((long)address, (long)size, protection, flags, descriptor, offset);
    long mapped =
        descriptor < 0 ? call_kernel(SYS_mmap, arguments) : call_watched(call, SYS_mmap, arguments);
    return (void *)mapped; /* NOLINT(performance-no-int-to-ptr) */
}

void *mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t offset)
{
    return mmap64(address, size, protection, flags, descriptor, offset);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
