#include "tests/support/process.h"

#include "tests/support/windows/linux.h"

#include "io/system/windows/win32.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    PIPE_SIZE = 65536
};

/* A process's number is its place here. Number 0 is none. */
static ARRAY(struct process {
    HANDLE handle; /* NULL for one of Linux's */
    SOCKET on_linux;
}) processes;

static const struct process *process_of(pid_t number)
{
    cr_assert(number > 0 && (uint32_t)number <= processes.count);
    return &processes.items[number - 1];
}

void open_pipe(int ends[2])
{
    cr_assert_eq(_pipe(ends, PIPE_SIZE, _O_BINARY | _O_NOINHERIT), 0);
}

int open_empty(const char *path)
{
    HANDLE file = NULL;
    int failure = path_open(path, GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS, 0, &file);
    cr_assert_eq(failure, 0, "cannot create %s", path);
    return _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT);
}

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr) */
}

static HANDLE inheritable_copy(HANDLE stream)
{
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    cr_assert(DuplicateHandle(self, stream, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS));
    return copy;
}

static HANDLE windows_start(const char *path, const char *const *words, const HANDLE streams[3])
{
    ARRAY(const char *) all = {0};
    for (const char *word = path; word; word = *words++) {
        cr_assert(array_reserve(&all, 2));
        array_push(&all, word);
    }
    array_push(&all, NULL);
    wchar_t *line = command_line_of(all.items);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inheritable_copy(streams[0]),
                            .hStdOutput = inheritable_copy(streams[1]),
                            .hStdError = inheritable_copy(streams[2])};
    PROCESS_INFORMATION child;
    cr_assert(CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child),
              "cannot start %s: error %lu", path, GetLastError());
    CloseHandle(startup.hStdInput);
    CloseHandle(startup.hStdOutput);
    CloseHandle(startup.hStdError);
    CloseHandle(child.hThread);
    free(line);
    free(all.items);
    return child.hProcess;
}

pid_t spawn_program(const char *path, const char *const *words, int in, int out, int err)
{
    const HANDLE streams[] = {handle_of(in), handle_of(out), handle_of(err)};
    const char *extension = strrchr(path, '.');
    struct process process = {0};
    if (extension && strcmp(extension, ".exe") == 0)
        process.handle = windows_start(path, words, streams);
    else
        process.on_linux = linux_start(path, words, streams);
    cr_assert(array_reserve(&processes, 1));
    array_push(&processes, process);
    return (pid_t)processes.count;
}

pid_t spawn_daemon(const char *path, const char *const *words, int in, int out, int err)
{
    return spawn_program(path, words, in, out, err);
}

void signal_process(pid_t process, int signal)
{
    const struct process *it = process_of(process);
    if (it->handle)
        cr_assert(signal == SIGKILL && TerminateProcess(it->handle, 128 + SIGKILL));
    else
        linux_signal(it->on_linux, signal);
}

void die_suddenly(void)
{
    TerminateProcess(GetCurrentProcess(), 128 + SIGKILL);
    abort();
}

bool process_has_ended(pid_t process)
{
    const struct process *it = process_of(process);
    if (!it->handle) return linux_has_ended(it->on_linux);
    return WaitForSingleObject(it->handle, 0) == WAIT_OBJECT_0;
}

int wait_for_process(pid_t process)
{
    const struct process *it = process_of(process);
    if (!it->handle) return linux_wait(it->on_linux);
    DWORD status = 0;
    cr_assert(WaitForSingleObject(it->handle, INFINITE) == WAIT_OBJECT_0 &&
              GetExitCodeProcess(it->handle, &status));
    CloseHandle(it->handle);
    return status == EXCEPTION_BREAKPOINT ? 128 + SIGTRAP : (int)status;
}
