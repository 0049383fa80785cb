#include "tests/support/windows/linux.h"

#include "io/system.h"
#include "io/system/windows/win32.h"
#include "tests/service/support/sockets.h"
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WORDS_MAX = 64
};

struct command {
    char *words[WORDS_MAX + 1];
    size_t count;
};

static void add_joined(struct command *command, const char *start, const char *end)
{
    struct path word;
    playlog_error error;
    cr_assert_lt(command->count, WORDS_MAX);
    assert_ok(path_format(&word, &error, "%s%s", start, end));
    command->words[command->count++] = strdup(word.text);
}

static void add_linux_name(struct command *command, const char *start, const wchar_t *path)
{
    FARPROC function = GetProcAddress(GetModuleHandleW(L"kernel32"), "wine_get_unix_file_name");
    cr_assert(function, "only Wine can run a program of Linux's");
    char *name = ((char *(*)(const wchar_t *))(void (*)(void))function)(path);
    cr_assert(name, "Linux has no name for %ls", path);
    add_joined(command, start, name);
    HeapFree(GetProcessHeap(), 0, name);
}

/* A path in the sandbox is given as Linux knows it. */
static void add_value(struct command *command, const char *start, const char *value)
{
    struct wide_path path;
    if (strstr(value, sandbox_path()) == value && path_widen(value, &path) == 0)
        add_linux_name(command, start, path.text);
    else
        add_joined(command, start, value);
}

static void add_stream(struct command *command, HANDLE stream)
{
    struct wide_path path;
    if (GetFileType(stream) == FILE_TYPE_DISK &&
        GetFinalPathNameByHandleW(stream, path.text, COUNT_OF(path.text), 0))
        add_linux_name(command, "", path.text);
    else
        add_joined(command, "", "/dev/null");
}

static void add_variables(struct command *command)
{
    for (char **assignment = environ; *assignment; assignment++) {
        if (strstr(*assignment, "PLAYLOG_") != *assignment) continue;
        char name[128];
        char start[sizeof name + 1];
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(*assignment, "="), *assignment);
        (void)snprintf(start, sizeof start, "%s=", name);
        const char *value = environment_get(name);
        if (value) add_value(command, start, value);
    }
}

SOCKET linux_start(const char *path, const char *const *words, const HANDLE streams[3])
{
    uint16_t port = 0;
    SOCKET listener = socket_listen(&port);
    cr_assert_neq(listener, NO_SOCKET);
    char port_text[8];
    (void)snprintf(port_text, sizeof port_text, "%u", port);
    struct command command = {0};
    add_joined(&command, "", "run-on-linux");
    add_joined(&command, "", port_text);
    for (size_t i = 0; i < 3; i++)
        add_stream(&command, streams[i]);
    add_variables(&command);
    add_joined(&command, "", path);
    for (; *words; words++)
        add_value(&command, "", *words);

    wchar_t *line = command_line_of((const char *const *)command.words);
    wchar_t *script = utf16_of(span_of(SOURCE_ROOT "/tests/support/windows/run-on-linux"));
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION unused;
    cr_assert(CreateProcessW(script, line, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                             &startup, &unused),
              "cannot start %s: error %lu", path, GetLastError());
    free(script);
    free(line);
    for (size_t i = 0; i < command.count; i++)
        free(command.words[i]);

    SOCKET program = accept(listener, NULL, NULL);
    cr_assert_neq(program, INVALID_SOCKET);
    closesocket(listener);
    return program;
}

void linux_signal(SOCKET program, int signal)
{
    char line[16];
    int size = snprintf(line, sizeof line, "%d\n", signal);
    cr_assert_eq(send(program, line, size, 0), size);
}

bool linux_has_ended(SOCKET program)
{
    WSAPOLLFD watched = {.fd = program, .events = POLLIN};
    return WSAPoll(&watched, 1, 0) != 0;
}

int linux_wait(SOCKET program)
{
    char line[16] = "";
    cr_assert_gt(recv(program, line, sizeof line - 1, 0), 0);
    closesocket(program);
    return (int)strtol(line, NULL, 10);
}
