/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _GNU_SOURCE /* for memfd_create and SCHED_BATCH */

#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/system/entry.h"
#include "io/system/posix/kernel.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <time.h>

int kernel_reserve(file_handle handle, size_t size)
{
    return posix_fallocate(handle, 0, (off_t)size);
}

int kernel_create_memory_file(file_handle *handle, char *path, size_t path_size)
{
    *handle = memfd_create("playlog", MFD_CLOEXEC);
    if (*handle < 0) return errno;
    (void)snprintf(path, path_size, "/proc/self/fd/%d", *handle);
    return 0;
}

int kernel_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    int failure = pthread_create(thread, NULL, run, argument);
    if (failure == 0) pthread_setschedparam(*thread, SCHED_BATCH, &(struct sched_param){0});
    return failure;
}

void kernel_init_condition(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void kernel_await(pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t timeout_ns)
{
    int64_t deadline_ns = system_steady_ns() + timeout_ns;
    struct timespec deadline = {(time_t)(deadline_ns / SECOND_NS), (long)(deadline_ns % SECOND_NS)};
    pthread_cond_timedwait(condition, mutex, &deadline);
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

playlog_ticks clock_uptime(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * PLAYLOG_TICKS_PER_SECOND + now.tv_nsec / 100;
}

/* The kernel gives its files no size, so file_read would take them for empty. */
static bool read_id(const char *path, struct buffer *id)
{
    char text[64];
    FILE *file = fopen(path, "re");
    if (!file) return false;
    put_bytes(id, text, fread(text, 1, sizeof text, file));
    (void)fclose(file);
    return id->size > 0;
}

bool machine_identify(struct buffer *machine, struct buffer *boot)
{
    read_id("/etc/machine-id", machine);
    return read_id("/proc/sys/kernel/random/boot_id", boot);
}

int entry_of_executable(struct path *file)
{
    return entry_resolve("/proc/self/exe", file);
}
