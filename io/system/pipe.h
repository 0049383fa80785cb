/* A pipe carries bytes both ways between two processes of one user. handle_close closes it. */
#ifndef IO_SYSTEM_PIPE_H
#define IO_SYSTEM_PIPE_H

#include "io/file.h"
#include "io/system/failure.h"

enum {
    NO_TIMEOUT = -1
};

/* Connects to a listener of io/system/program/listener.h, by its name. */
int pipe_connect(const char *name, file_handle *pipe);

/* Writes all of the bytes. Returns EPIPE, and raises no signal, if the other end is closed. */
int pipe_write(file_handle pipe, struct span bytes);

/* Reads some bytes. Returns EAGAIN if none came in time, and EPIPE at their end. */
int pipe_read(file_handle pipe, int timeout_ms, void *to, size_t size, size_t *got);

#endif
