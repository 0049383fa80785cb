#include "io/system.h"

#include "io/simulation/simulation.h"
#include "io/system/failure.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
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

const char *environment_get(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

bool environment_set(const char *name, const char *value)
{
    return (value ? setenv(name, value, 1) : unsetenv(name)) == 0;
}

void diagnostic_print(const char *message)
{
    (void)fprintf(stderr, "playlog: %s\n", message);
}

void debugger_trap(void)
{
    (void)raise(SIGTRAP);
}

struct language_name system_language(void)
{
    return (struct language_name){""};
}

bool address_is_valid(enum address_kind kind, const char *text)
{
    struct in6_addr address;
    return inet_pton(kind == ADDRESS_IPV6 ? AF_INET6 : AF_INET, text, &address) == 1;
}

struct failure_text failure_text(int failure)
{
    struct failure_text reason;
    (void)snprintf(reason.text, sizeof reason.text, "%s", strerror(failure));
    return reason;
}
