#include "io/system/program/terminal.h"

#include "io/system/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <winternl.h>

enum {
    TYPED_LENGTH_MAX = 4096,
    PIPE_IS_CLOSING = 4,
    END_OF_TYPING = 'Z' - '@' /* Ctrl+Z */
};

/* The C runtime gives wmain its arguments with this function, which no header declares. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands_wildcards,
                   int *new_mode);

/* The arguments of main are in the code page, and have lost every character that it lacks. */
static bool read_arguments(int *count, char ***arguments)
{
    wchar_t **wide = NULL;
    wchar_t **environment = NULL;
    int new_mode = 0;
    if (__wgetmainargs(count, &wide, &environment, false, &new_mode) < 0) return false;
    *arguments = calloc((size_t)*count + 1, sizeof **arguments);
    bool is_whole = *arguments != NULL;
    for (int i = 0; is_whole && i < *count; i++) {
        (*arguments)[i] = utf8_of(wide[i]);
        is_whole = (*arguments)[i] != NULL;
    }
    return is_whole;
}

static void allow_escapes(HANDLE stream)
{
    DWORD mode = 0;
    if (GetConsoleMode(stream, &mode))
        SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool terminal_start(int *count, char ***arguments)
{
    (void)_setmode(_fileno(stderr), _O_BINARY);
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    allow_escapes(terminal_stream(STANDARD_OUTPUT));
    allow_escapes(terminal_stream(STANDARD_ERROR));
    return read_arguments(count, arguments);
}

file_handle terminal_stream(enum standard_stream stream)
{
    static const DWORD numbers[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return GetStdHandle(numbers[stream]);
}

bool stream_is_terminal(file_handle stream)
{
    DWORD mode = 0;
    return GetConsoleMode(stream, &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static int read_typed(HANDLE console, char *to, size_t size, size_t *got)
{
    wchar_t typed[TYPED_LENGTH_MAX];
    DWORD room = size / 3 < TYPED_LENGTH_MAX ? (DWORD)(size / 3) : TYPED_LENGTH_MAX;
    DWORD length = 0;
    if (!ReadConsoleW(console, typed, room, &length, NULL)) return last_failure();
    *got = 0;
    if (length > 0 && typed[0] != END_OF_TYPING)
        *got = (size_t)WideCharToMultiByte(CP_UTF8, 0, typed, (int)length, to, 3 * (int)room, NULL,
                                           NULL);
    return 0;
}

int stream_read(file_handle stream, void *to, size_t size, size_t *got)
{
    DWORD mode = 0;
    if (GetConsoleMode(stream, &mode)) return read_typed(stream, to, size, got);
    DWORD part = 0;
    DWORD room = size < MAXDWORD ? (DWORD)size : MAXDWORD;
    int failure = ReadFile(stream, to, room, &part, NULL) ? 0 : last_failure();
    *got = part;
    return failure == EPIPE ? 0 : failure; /* That is how a pipe ends. */
}

bool stream_would_wait(file_handle stream)
{
    DWORD type = GetFileType(stream);
    if (type != FILE_TYPE_PIPE) return type != FILE_TYPE_DISK;
    DWORD waiting = 0;
    if (PeekNamedPipe(stream, NULL, 0, NULL, &waiting, NULL)) return waiting == 0;
    return last_failure() != EPIPE;
}

int stream_write(file_handle stream, struct span bytes)
{
    return write_utf8(stream, bytes);
}

/* Win32's only way to find out is to write, and a reader may take an empty write for the end. */
static bool has_lost_reader(HANDLE stream)
{
    IO_STATUS_BLOCK status;
    FILE_PIPE_LOCAL_INFORMATION pipe;
    return NT_SUCCESS(NtQueryInformationFile(stream, &status, &pipe, sizeof pipe,
                                             FilePipeLocalInformation)) &&
           pipe.NamedPipeState == PIPE_IS_CLOSING;
}

bool stream_await_hang_up(file_handle stream, int milliseconds)
{
    Sleep((DWORD)milliseconds);
    return has_lost_reader(stream);
}
