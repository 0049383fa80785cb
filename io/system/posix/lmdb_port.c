/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE /* for F_OFD_SETLK */
#include "io/system/lmdb_port.h"

#include "io/system/posix/kernel.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

enum {
    LOCK_FILE_SIZE = 64 * (READERS_MAX + 2), /* A header, and a cache line for each reader. */
    STAT_BLOCK_SIZE = 512,
};

/* Doubling would soon ask a 32-bit process for more addresses than it has in one piece. */
const struct map_rules map_rules = {.first_size = 4 << 20,
                                    .step_max = IS_32_BIT ? 64 << 20 : SIZE_MAX};

int lmdb_failure(int code)
{
    return code;
}

static int open_lock_file(const char *directory, bool creates, file_handle *handle)
{
    struct path path;
    playlog_error ignored;
    if (path_format(&path, &ignored, "%s/" LOCK_FILE, directory) != PLAYLOG_OK) return ENAMETOOLONG;
    int failure = creates ? handle_open(path.text, OPEN_NEW, handle) : EEXIST;
    return failure == EEXIST ? handle_open(path.text, OPEN_TO_WRITE, handle) : failure;
}

/* LMDB maps its lock file with holes, and on a full disk a store into one would be a SIGBUS. */
static int reserve_lock_file(const char *directory)
{
    file_handle handle;
    int failure = open_lock_file(directory, true, &handle);
    if (failure) return failure;
    struct stat status = {0};
    (void)fstat(handle, &status);
    if (status.st_blocks < LOCK_FILE_SIZE / STAT_BLOCK_SIZE)
        failure = kernel_reserve(handle, LOCK_FILE_SIZE);
    handle_close(handle);
    /* A file that LMDB has used has its first page, which is enough for 62 readers. */
    bool was_used = status.st_size >= LOCK_FILE_SIZE && status.st_blocks > 0;
    if (was_used || failure == EINVAL || failure == EOPNOTSUPP) return 0;
    return failure == EDQUOT ? ENOSPC : failure;
}

int lmdb_open(MDB_env *handle, const char *path, const char *data_file, unsigned flags)
{
    /* The files that LMDB would create are made here, so that the umask has no say in their mode.
     */
    file_handle file;
    if ((flags & MDB_NOSUBDIR) && handle_open(data_file, OPEN_NEW, &file) == 0) handle_close(file);
    int code = flags & MDB_NOLOCK ? 0 : reserve_lock_file(path);
    standard_handles_reserve();
    if (code == MDB_SUCCESS) code = mdb_env_open(handle, path, flags, 0600);
    /* LMDB leaves this one descriptor to child processes. */
    if (code == MDB_SUCCESS && mdb_env_get_fd(handle, &file) == MDB_SUCCESS)
        (void)fcntl(file, F_SETFD, FD_CLOEXEC);
    return code;
}

static struct file_identity identity_of(const struct stat *status)
{
    return (struct file_identity){(uint64_t)status->st_dev, status->st_ino,
                                  (uint64_t)status->st_size};
}

struct file_identity file_identify(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? identity_of(&status) : (struct file_identity){0};
}

struct file_identity handle_identify(file_handle handle)
{
    struct stat status;
    return fstat(handle, &status) == 0 ? identity_of(&status) : (struct file_identity){0};
}

uint64_t handle_free_space(file_handle handle)
{
    struct statvfs disk;
    return fstatvfs(handle, &disk) == 0 ? (uint64_t)disk.f_bavail * disk.f_frsize : 0;
}

/* These bytes lie past all content, and before those of handle_lock_byte. */
#define FIRST_CLAIMED_BYTE (INT64_C(1) << 62)

static struct flock claimed_bytes(short type, uint64_t first, uint64_t end)
{
    return (struct flock){.l_type = type,
                          .l_start = FIRST_CLAIMED_BYTE + (off_t)first,
                          .l_len = (off_t)(end - first)};
}

/* The lock is the handle's, as one of the process would end when any other handle is closed. */
static void lock_claimed(file_handle handle, short type, uint64_t first, uint64_t end)
{
    if (first >= end) return;
    struct flock bytes = claimed_bytes(type, first, end);
    (void)fcntl(handle, F_OFD_SETLK, &bytes);
}

/* LMDB's own locks are on the first bytes, and a length of 0 covers all. */
int lmdb_lock_store(const char *directory, bool is_sole, file_handle *handle)
{
    struct flock whole_file = {.l_type = F_WRLCK};
    struct flock bytes = is_sole ? whole_file : claimed_bytes(F_RDLCK, 0, 1);
    int failure = open_lock_file(directory, is_sole, handle);
    if (failure || fcntl(*handle, F_OFD_SETLK, &bytes) == 0) return failure;
    failure = errno == EACCES ? EAGAIN : errno;
    handle_close(*handle);
    return failure;
}

void handle_claim(file_handle handle, uint64_t first, uint64_t end)
{
    lock_claimed(handle, F_RDLCK, first, end);
    lock_claimed(handle, F_UNLCK, 0, first < end ? first : end);
    lock_claimed(handle, F_UNLCK, end, CLAIM_END);
}

bool handle_finds_claim(file_handle handle, uint64_t number)
{
    if (number >= CLAIM_END) return false;
    struct flock byte = claimed_bytes(F_WRLCK, number, number + 1);
    /* On NFS, handle_lock takes all bytes from the first. */
    return fcntl(handle, F_OFD_GETLK, &byte) == 0 && byte.l_type != F_UNLCK && byte.l_start > 0;
}
