/* Lets other processes connect to this one by a pipe. */
#ifndef IO_SYSTEM_PROGRAM_LISTENER_H
#define IO_SYSTEM_PROGRAM_LISTENER_H

#include "io/system/pipe.h"

/* handle_close closes it. */
struct pipe_listener {
    file_handle handle;
    struct path name; /* for pipe_connect */
};

/* Begins to listen. It may put a file into `directory`, which must be new and private. */
int pipe_listen(const char *directory, struct pipe_listener *listener);

/* Takes the next pipe that is connected. Returns EAGAIN if none came in time. */
int pipe_accept(struct pipe_listener *listener, int timeout_ms, file_handle *pipe);

#endif
