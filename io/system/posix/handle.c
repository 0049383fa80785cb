#include "io/system/handle.h"

#include "io/system.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PRIVATE_FILE = 0600
};

void standard_handles_reserve(void)
{
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++) {
        if (fcntl(number, F_GETFD) >= 0) continue;
        int filler = open("/dev/null", O_RDWR);
        if (filler < 0) filler = open("/", O_RDONLY);
        if (filler > STDERR_FILENO) close(filler); /* Another thread has filled it. */
    }
}

int handle_open(const char *path, enum open_mode mode, file_handle *handle)
{
    static const int flags[] = {
        [OPEN_TO_READ] = O_RDONLY | O_NONBLOCK,
        [OPEN_TO_WRITE] = O_RDWR | O_NONBLOCK,
        [OPEN_NEW] = O_RDWR | O_CREAT | O_EXCL,
        [OPEN_STREAM] = O_RDONLY,
    };
    standard_handles_reserve();
    *handle = open(path, flags[mode] | O_CLOEXEC, PRIVATE_FILE);
    if (*handle < 0) return errno;
    /* The umask may have taken the owner's own rights. Some file systems have no modes to set. */
    if (mode == OPEN_NEW) (void)fchmod(*handle, PRIVATE_FILE);
    return 0;
}

int handle_close(file_handle handle)
{
    return close(handle) == 0 ? 0 : errno;
}

static struct file_status status_of(const struct stat *status)
{
    enum file_kind kind = S_ISDIR(status->st_mode) ? FILE_DIRECTORY : FILE_OTHER;
    return (struct file_status){
        .kind = S_ISREG(status->st_mode) ? FILE_REGULAR : kind,
        .size = (uint64_t)status->st_size,
        .modified = ticks_of_unix_time(status->st_mtime),
        .modified_exactly = ticks_of_unix_time(status->st_mtime) + status->st_mtim.tv_nsec / 100,
    };
}

struct file_status file_status(const char *path)
{
    struct stat native;
    return stat(path, &native) == 0 ? status_of(&native)
                                    : (struct file_status){.kind = FILE_MISSING};
}

int handle_status(file_handle handle, struct file_status *status)
{
    struct stat native;
    if (fstat(handle, &native) != 0) return errno;
    *status = status_of(&native);
    return 0;
}

int handle_read_at(file_handle handle, uint64_t offset, void *to, size_t size, size_t *got)
{
    for (*got = 0; *got < size;) {
        ssize_t part = pread(handle, (char *)to + *got, size - *got, (off_t)(offset + *got));
        if (part == 0) break;
        if (part < 0 && errno != EINTR) return errno;
        if (part > 0) *got += (size_t)part;
    }
    return 0;
}

int handle_write_at(file_handle handle, uint64_t offset, struct span bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t part = pwrite(handle, bytes.data + done, bytes.size - done, (off_t)(offset + done));
        if (part < 0 && errno != EINTR) return errno;
        if (part > 0) done += (size_t)part;
    }
    return 0;
}

int handle_write(file_handle handle, struct span bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t part = write(handle, bytes.data + done, bytes.size - done);
        if (part < 0 && errno != EINTR) return errno;
        if (part > 0) done += (size_t)part;
    }
    return 0;
}

int handle_flush(file_handle handle)
{
    return fsync(handle) == 0 ? 0 : errno;
}

int handle_lock(file_handle handle, enum lock_mode mode)
{
    static const int operations[] = {
        [LOCK_OR_WAIT] = LOCK_EX,
        [LOCK_OR_FAIL] = LOCK_EX | LOCK_NB,
        [LOCK_READABLE] = LOCK_EX,
        [LOCK_PROBE] = LOCK_SH | LOCK_NB,
    };
    while (flock(handle, operations[mode]) != 0) {
        if (errno != EINTR) return errno;
    }
    return 0;
}

void handle_lock_byte(file_handle handle, uint8_t number, bool is_locked)
{
    struct flock byte = {
        .l_type = is_locked ? F_WRLCK : F_UNLCK, .l_start = INT64_MAX - 1 - number, .l_len = 1};
    while (fcntl(handle, F_SETLKW, &byte) != 0 && errno == EINTR)
        continue;
}

int handle_map(file_handle handle, size_t size, char **data)
{
    /* Without reserved space, a store into the mapping on a full disk would be a SIGBUS. */
    int failure = posix_fallocate(handle, 0, (off_t)size);
    if (failure) return failure;
    void *mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, handle, 0);
    if (mapped == MAP_FAILED) return errno;
    /* Without this the first store would read ahead, and wait while all pages are zeroed. */
    (void)posix_madvise(mapped, size, POSIX_MADV_RANDOM);
    *data = mapped;
    return 0;
}

int handle_map_to_read(file_handle handle, size_t size, char **data)
{
    void *mapped = mmap(NULL, size, PROT_READ, MAP_PRIVATE, handle, 0);
    if (mapped == MAP_FAILED) return errno;
    *data = mapped;
    return 0;
}

void handle_unmap(char *data, size_t size)
{
    munmap(data, size);
}

size_t memory_page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

void memory_let_go(const char *pages, size_t size)
{
    (void)madvise((void *)pages, size, MADV_DONTNEED);
}
