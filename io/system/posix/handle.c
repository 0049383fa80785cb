#include "io/system/handle.h"

#include "io/system.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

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
#ifdef F_FULLFSYNC /* On macOS, fsync leaves the data in the drive's cache. */
    if (fcntl(handle, F_FULLFSYNC) == 0) return 0;
#endif
    return fsync(handle) == 0 ? 0 : errno;
}
