/* Here a pipe is a named one. It is opened for overlapped use, as only that can time out. */
#include "io/system/pipe.h"

#include "io/system/windows/win32.h"

#include <stdlib.h>

int pipe_finish(HANDLE pipe, OVERLAPPED *operation, BOOL is_done, int timeout_ms, DWORD *moved)
{
    if (!is_done && GetLastError() != ERROR_IO_PENDING) return EPIPE;
    DWORD patience = timeout_ms == NO_TIMEOUT ? INFINITE : (DWORD)timeout_ms;
    if (!is_done && WaitForSingleObject(pipe, patience) == WAIT_TIMEOUT) CancelIo(pipe);
    if (GetOverlappedResult(pipe, operation, moved, TRUE)) return 0;
    return GetLastError() == ERROR_OPERATION_ABORTED ? EAGAIN : EPIPE;
}

int pipe_connect(const char *name, file_handle *pipe)
{
    wchar_t *wide = utf16_of(span_of(name));
    if (!wide) return ENOMEM;
    *pipe = CreateFileW(wide, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                        FILE_FLAG_OVERLAPPED, NULL);
    int failure = *pipe == INVALID_HANDLE_VALUE ? last_failure() : 0;
    free(wide);
    return failure;
}

int pipe_write(file_handle pipe, struct span bytes)
{
    OVERLAPPED operation = {0};
    DWORD moved = 0;
    BOOL is_done = WriteFile(pipe, bytes.data, (DWORD)bytes.size, NULL, &operation);
    return pipe_finish(pipe, &operation, is_done, NO_TIMEOUT, &moved);
}

int pipe_read(file_handle pipe, int timeout_ms, void *to, size_t size, size_t *got)
{
    OVERLAPPED operation = {0};
    DWORD moved = 0;
    BOOL is_done = ReadFile(pipe, to, (DWORD)size, NULL, &operation);
    int failure = pipe_finish(pipe, &operation, is_done, timeout_ms, &moved);
    *got = moved;
    return failure;
}
