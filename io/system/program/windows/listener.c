#include "io/system/program/listener.h"

#include "io/system/windows/win32.h"

#include <stdlib.h>

enum {
    PIPE_BUFFER_SIZE = 1 << 16
};

/* Makes the instance of the pipe that the next process will connect to. */
static int add_instance(struct pipe_listener *listener, DWORD flags)
{
    wchar_t *wide = utf16_of(span_of(listener->name.text));
    if (!wide) return ENOMEM;
    listener->handle = CreateNamedPipeW(wide, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
                                        PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
                                        PIPE_BUFFER_SIZE, PIPE_BUFFER_SIZE, 0, NULL);
    int failure = listener->handle == INVALID_HANDLE_VALUE ? last_failure() : 0;
    free(wide);
    return failure;
}

int pipe_listen(const char *directory, struct pipe_listener *listener)
{
    (void)directory;
    static unsigned long count;
    playlog_error error;
    path_format(&listener->name, &error, "\\\\.\\pipe\\playlog-%lu-%lu", GetCurrentProcessId(),
                ++count);
    return add_instance(listener, FILE_FLAG_FIRST_PIPE_INSTANCE);
}

int pipe_accept(struct pipe_listener *listener, int timeout_ms, file_handle *pipe)
{
    OVERLAPPED operation = {0};
    DWORD moved = 0;
    BOOL is_done = ConnectNamedPipe(listener->handle, &operation);
    bool came_earlier =
        !is_done && (GetLastError() == ERROR_PIPE_CONNECTED || GetLastError() == ERROR_NO_DATA);
    int failure =
        came_earlier ? 0 : pipe_finish(listener->handle, &operation, is_done, timeout_ms, &moved);
    if (failure) return failure;
    *pipe = listener->handle;
    failure = add_instance(listener, 0);
    if (failure) CloseHandle(*pipe);
    return failure;
}
