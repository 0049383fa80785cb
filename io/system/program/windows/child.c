#include "io/system/program/child.h"

#include "io/system/windows/win32.h"

#include <stdlib.h>

static void put_backslashes(struct buffer *line, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_byte(line, '\\');
}

/* Quotes a word for the C runtime, to which backslashes are special only in front of a quote. */
static void put_word(struct buffer *line, const char *word)
{
    if (word[0] && !strpbrk(word, " \t\n\v\"")) {
        put_text(line, word);
        return;
    }
    put_byte(line, '"');
    size_t backslashes = 0;
    for (; *word; word++) {
        if (*word == '"') put_backslashes(line, backslashes + 1);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        put_byte(line, (uint8_t)*word);
    }
    put_backslashes(line, backslashes);
    put_byte(line, '"');
}

wchar_t *command_line_of(const char *const *words)
{
    struct buffer line = {0};
    for (size_t i = 0; words[i]; i++) {
        if (i > 0) put_byte(&line, ' ');
        put_word(&line, words[i]);
    }
    wchar_t *wide = line.failed ? NULL : utf16_of(buffer_span(&line));
    buffer_free(&line);
    return wide;
}

static int open_for_child(const char *path, DWORD disposition, HANDLE *handle)
{
    int failure = path_open(path, GENERIC_READ | GENERIC_WRITE, disposition, 0, handle);
    if (!failure) SetHandleInformation(*handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return failure;
}

static int start_with(const char *const *words, HANDLE nothing, HANDLE errors, HANDLE *process)
{
    wchar_t *line = command_line_of(words);
    if (!line) return ENOMEM;
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = nothing,
                            .hStdOutput = nothing,
                            .hStdError = errors};
    PROCESS_INFORMATION child = {0};
    /* The child inherits this, so that a crash ends it instead of opening a dialog. */
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    bool has_started =
        CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child);
    int failure = has_started ? 0 : last_failure();
    free(line);
    if (has_started) CloseHandle(child.hThread);
    *process = child.hProcess;
    return failure;
}

int child_start(const char *const *words, const char *errors, struct child *child)
{
    HANDLE process = NULL;
    HANDLE nothing = NULL;
    HANDLE file = NULL;
    int failure = open_for_child("NUL", OPEN_EXISTING, &nothing);
    if (failure) return failure;
    failure = open_for_child(errors, CREATE_ALWAYS, &file);
    if (!failure) {
        failure = start_with(words, nothing, file, &process);
        CloseHandle(file);
    }
    CloseHandle(nothing);
    child->process = (intptr_t)process;
    return failure;
}

static HANDLE process_of(const struct child *child)
{
    return (HANDLE)child->process; /* NOLINT(performance-no-int-to-ptr): it was a handle. */
}

static struct child_end collect(HANDLE process)
{
    DWORD status = 0;
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return (struct child_end){.exit_status = (int)status};
}

bool child_wait(struct child *child, int timeout_ms, struct child_end *end)
{
    if (WaitForSingleObject(process_of(child), (DWORD)timeout_ms) == WAIT_TIMEOUT) return false;
    *end = collect(process_of(child));
    return true;
}

void child_kill(struct child *child, struct child_end *end)
{
    HANDLE process = process_of(child);
    if (TerminateProcess(process, WAIT_TIMEOUT)) WaitForSingleObject(process, INFINITE);
    *end = collect(process);
    end->has_timed_out = true;
}

const char *child_crash_name(struct child_end end)
{
    enum {
        ABORT_STATUS = 3,
        ERROR_SEVERITY = 0xC,
    };
    DWORD status = (DWORD)end.exit_status;
    if (status == EXCEPTION_ACCESS_VIOLATION) return "an access violation";
    if (status == ABORT_STATUS) return "abort";
    bool is_exception = status >> 28 == ERROR_SEVERITY || status == EXCEPTION_BREAKPOINT;
    return is_exception ? "an exception" : NULL;
}
