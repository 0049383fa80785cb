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

static int start(const char *const *words, const char *errors, HANDLE *process)
{
    HANDLE nothing = NULL;
    HANDLE file = NULL;
    int failure = open_for_child("NUL", OPEN_EXISTING, &nothing);
    if (failure) return failure;
    failure = open_for_child(errors, CREATE_ALWAYS, &file);
    if (!failure) {
        failure = start_with(words, nothing, file, process);
        CloseHandle(file);
    }
    CloseHandle(nothing);
    return failure;
}

int child_run(const char *const *words, const char *errors, uint32_t timeout_seconds,
              struct child_end *end)
{
    *end = (struct child_end){0};
    HANDLE process = NULL;
    int failure = start(words, errors, &process);
    if (failure) return failure;

    DWORD timeout_ms = timeout_seconds < INFINITE / 1000 ? timeout_seconds * 1000 : INFINITE;
    end->has_timed_out = WaitForSingleObject(process, timeout_ms) == WAIT_TIMEOUT;
    if (end->has_timed_out && TerminateProcess(process, WAIT_TIMEOUT))
        WaitForSingleObject(process, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    end->exit_status = (int)status;
    return 0;
}
