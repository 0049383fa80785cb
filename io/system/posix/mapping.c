/* This has the byte locks and mappings of io/system/handle.h. */
#include "io/system/posix/kernel.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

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
    int failure = kernel_reserve(handle, size);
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
