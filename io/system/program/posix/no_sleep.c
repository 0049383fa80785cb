/*
 * A library that `playlog fuzz` preloads into a game. When the main thread sleeps, it goes on at
 * once, and its monotonic clock jumps ahead instead. So a game that paces its frames runs at full
 * speed, and sees the frame times that it expects. Other threads wait and read the time as ever.
 */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE /* for the program's name */

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define SECOND_NS INT64_C(1000000000)
#define SECONDS_MAX 86400 /* Whoever sleeps longer waits for a signal, and not for the time. */

/* Each reading takes this long, so that a game which spins on the clock gets ahead too. */
#define READING_NS 20000

static _Thread_local bool skips;
static _Thread_local int64_t skipped_ns;

/* A script that starts the game may wait for something real, such as a display. */
__attribute__((constructor)) static void choose_main_thread(void)
{
    skips = strcmp(program_invocation_short_name, "sleep") != 0;
}

static int64_t ns_of(const struct timespec *time)
{
    return time->tv_sec * SECOND_NS + time->tv_nsec;
}

/* The parameters cannot have the reserved names that the system's headers give them. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int clock_gettime(clockid_t clock, struct timespec *time)
{
    if (syscall(SYS_clock_gettime, clock, time) != 0) return -1;
    if (!skips || (clock != CLOCK_MONOTONIC && clock != CLOCK_MONOTONIC_RAW)) return 0;
    skipped_ns += READING_NS;
    int64_t now_ns = ns_of(time) + skipped_ns;
    *time = (struct timespec){now_ns / SECOND_NS, now_ns % SECOND_NS};
    return 0;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left)
{
    struct timespec from = {0};
    if (flags & TIMER_ABSTIME) clock_gettime(clock, &from);
    if (!skips || time->tv_sec - from.tv_sec > SECONDS_MAX)
        return syscall(SYS_clock_nanosleep, clock, flags, time, left) == 0 ? 0 : errno;
    if (ns_of(time) > ns_of(&from)) skipped_ns += ns_of(time) - ns_of(&from);
    return 0;
}

int nanosleep(const struct timespec *time, struct timespec *left)
{
    int failure = clock_nanosleep(CLOCK_MONOTONIC, 0, time, left);
    if (failure) errno = failure;
    return failure ? -1 : 0;
}

int usleep(useconds_t microseconds)
{
    struct timespec time = {microseconds / 1000000, microseconds % 1000000 * 1000L};
    return nanosleep(&time, NULL);
}

unsigned sleep(unsigned seconds)
{
    struct timespec left = {seconds, 0};
    return nanosleep(&left, &left) == 0 ? 0 : (unsigned)left.tv_sec;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
