#include "io/system.h"
#include "io/system/entry.h"
#include "io/system/posix/kernel.h"

#include <fcntl.h>
#include <mach-o/dyld.h>
#include <sys/stat.h>
#include <sys/sysctl.h>
#include <time.h>
#include <unistd.h>

enum {
    STACK_SIZE = 8 << 20 /* This is what Linux gives a thread. macOS would give 512 KiB. */
};

int kernel_reserve(file_handle handle, size_t size)
{
    struct stat status;
    if (fstat(handle, &status) != 0) return errno;
    if (status.st_size >= (off_t)size) return 0;
    fstore_t space = {.fst_flags = F_ALLOCATEALL,
                      .fst_posmode = F_PEOFPOSMODE,
                      .fst_length = (off_t)size - status.st_size};
    if (fcntl(handle, F_PREALLOCATE, &space) != 0 && errno != ENOTSUP) return errno;
    return ftruncate(handle, (off_t)size) == 0 ? 0 : errno;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
int kernel_create_memory_file(file_handle *handle, char *path, size_t path_size)
{
    (void)handle;
    (void)path;
    (void)path_size;
    return ENOSYS;
}

int kernel_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int failure = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return failure;
}

void kernel_init_condition(pthread_cond_t *condition)
{
    pthread_cond_init(condition, NULL);
}

void kernel_await(pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t timeout_ns)
{
    struct timespec timeout = {0};
    if (timeout_ns > 0) timeout = (struct timespec){timeout_ns / SECOND_NS, timeout_ns % SECOND_NS};
    pthread_cond_timedwait_relative_np(condition, mutex, &timeout);
}

/*
 * Here flock and fcntl share their locks, so flock would make this very process wait for the bytes
 * of handle_lock_byte and handle_claim. This lock stops short of those, and still meets CNA's
 * flock.
 */
int handle_lock(file_handle handle, enum lock_mode mode)
{
    struct flock content = {.l_type = mode == LOCK_PROBE ? F_RDLCK : F_WRLCK,
                            .l_len = INT64_C(1) << 61};
    bool waits = mode == LOCK_OR_WAIT || mode == LOCK_READABLE;
    while (fcntl(handle, waits ? F_OFD_SETLKW : F_OFD_SETLK, &content) != 0) {
        if (errno != EINTR) return errno;
    }
    return 0;
}

/* Unlike Linux's, this clock goes on while the machine sleeps. */
playlog_ticks clock_uptime(void)
{
    return (playlog_ticks)(clock_gettime_nsec_np(CLOCK_MONOTONIC) / 100);
}

bool machine_identify(struct buffer *machine, struct buffer *boot)
{
    uuid_t host;
    if (gethostuuid(host, &(struct timespec){.tv_sec = 1}) == 0)
        put_bytes(machine, host, sizeof host);
    char text[64];
    size_t size = sizeof text;
    if (sysctlbyname("kern.bootsessionuuid", text, &size, NULL, 0) != 0) return false;
    put_bytes(boot, text, size);
    return true;
}

int entry_of_executable(struct path *file)
{
    struct path started;
    uint32_t size = sizeof started.text;
    if (_NSGetExecutablePath(started.text, &size) != 0) return ENAMETOOLONG;
    return entry_resolve(started.text, file);
}
