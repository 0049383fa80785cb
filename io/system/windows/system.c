#include "io/system.h"
#include "io/simulation/simulation.h"
#include "io/system/windows/win32.h"
#include "io/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <ws2tcpip.h>

playlog_ticks system_clock_now(void)
{
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return ticks_of_file_time(now);
}

int64_t system_steady_ns(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    /* It is converted in two parts, as one product would overflow 15 minutes after booting. */
    int64_t seconds = count.QuadPart / rate.QuadPart;
    int64_t rest = count.QuadPart % rate.QuadPart;
    return seconds * SECOND_NS + rest * SECOND_NS / rate.QuadPart;
}

playlog_ticks clock_uptime(void)
{
    return (playlog_ticks)GetTickCount64() * (PLAYLOG_TICKS_PER_SECOND / 1000);
}

static bool read_id(const wchar_t *key, const wchar_t *name, struct buffer *id)
{
    char value[128];
    DWORD size = sizeof value;
    if (RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_ANY, NULL, value, &size) !=
        ERROR_SUCCESS)
        return false;
    put_bytes(id, value, size);
    return true;
}

bool machine_identify(struct buffer *machine, struct buffer *boot)
{
    read_id(L"SOFTWARE\\Microsoft\\Cryptography", L"MachineGuid", machine);
    return read_id(L"SYSTEM\\CurrentControlSet\\Control\\Session Manager\\Memory Management\\"
                   L"PrefetchParameters",
                   L"BootId", boot);
}

/* Callers hold on to a variable's value, as with getenv, so each different one is kept for good. */
static struct mutex values_mutex = MUTEX_INITIALIZER;
static ARRAY(char *) values;

/* Takes over `value`, and returns the kept copy of it. */
static const char *keep(char *value)
{
    mutex_lock(&values_mutex);
    const char *kept = NULL;
    for (uint32_t i = 0; i < values.count && !kept; i++) {
        if (strcmp(values.items[i], value) == 0) kept = values.items[i];
    }
    if (!kept && array_reserve(&values, 1))
        kept = array_push(&values, value);
    else
        free(value);
    mutex_unlock(&values_mutex);
    return kept;
}

/* Reads the process's own block, since a game's C runtime need not be the library's. */
static char *read_variable(const wchar_t *name)
{
    DWORD room = GetEnvironmentVariableW(name, NULL, 0);
    wchar_t *wide = room > 1 ? calloc(room, sizeof *wide) : NULL;
    if (!wide) return NULL;
    DWORD length = GetEnvironmentVariableW(name, wide, room);
    char *value = length > 0 && length < room ? utf8_of(wide) : NULL;
    free(wide);
    return value;
}

const char *environment_get(const char *name)
{
    wchar_t *wide_name = utf16_of(span_of(name));
    char *value = wide_name ? read_variable(wide_name) : NULL;
    free(wide_name);
    return value ? keep(value) : NULL;
}

bool environment_set(const char *name, const char *value)
{
    wchar_t *wide_name = utf16_of(span_of(name));
    wchar_t *wide_value = utf16_of(span_of(value));
    /* An empty value unsets. This changes both the C runtime's copy and the process's block. */
    bool is_set = wide_name && wide_value && _wputenv_s(wide_name, wide_value) == 0;
    free(wide_name);
    free(wide_value);
    return is_set;
}

void diagnostic_print(const char *message)
{
    struct buffer line = {0};
    put_text(&line, "playlog: ");
    put_text(&line, message);
    put_byte(&line, '\n');
    (void)write_utf8(GetStdHandle(STD_ERROR_HANDLE), buffer_span(&line));

    /* A game with a window has no standard error, but its debugger shows this. */
    wchar_t *wide = IsDebuggerPresent() ? utf16_of(buffer_span(&line)) : NULL;
    if (wide) OutputDebugStringW(wide);
    free(wide);
    buffer_free(&line);
}

void debugger_trap(void)
{
    DebugBreak();
}

struct language_name system_language(void)
{
    struct language_name name = {""};
    LCID locale = MAKELCID(GetUserDefaultUILanguage(), SORT_DEFAULT);
    if (!GetLocaleInfoA(locale, LOCALE_SNAME, name.text, (int)sizeof name.text))
        name.text[0] = '\0';
    return name;
}

bool address_is_valid(enum address_kind kind, const char *text)
{
    struct in6_addr address;
    return inet_pton(kind == ADDRESS_IPV6 ? AF_INET6 : AF_INET, text, &address) == 1;
}
