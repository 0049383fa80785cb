#include "io/system.h"

#include "io/system/failure.h"

#include <arpa/inet.h>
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
