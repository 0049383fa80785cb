/* This has what only the machine can tell: its clocks, its identity, and the program's place. */
#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/system/entry.h"

#include <stdio.h>
#include <time.h>

playlog_ticks system_clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ticks_of_unix_time(now.tv_sec) + now.tv_nsec / 100;
}

int64_t system_steady_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND_NS + now.tv_nsec;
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
