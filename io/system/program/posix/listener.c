#include "io/system/program/listener.h"

#include "io/system/posix/pipe.h"

#include <unistd.h>

int pipe_listen(const char *directory, struct pipe_listener *listener)
{
    playlog_error error;
    if (path_format(&listener->name, &error, "%s/pipe", directory) != PLAYLOG_OK)
        return ENAMETOOLONG;
    int failure = socket_open_local(listener->name.text, bind, &listener->handle);
    if (failure || listen(listener->handle, 1) == 0) return failure;
    failure = errno;
    close(listener->handle);
    return failure;
}

int pipe_accept(struct pipe_listener *listener, int timeout_ms, file_handle *pipe)
{
    if (socket_await(listener->handle, timeout_ms) != 0) return EAGAIN;
    *pipe = accept(listener->handle, NULL, NULL);
    return *pipe < 0 ? errno : 0;
}
