#include "io/system.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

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
