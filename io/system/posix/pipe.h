/* Here a pipe is a Unix socket. Its two ends share these. */
#ifndef IO_SYSTEM_POSIX_PIPE_H
#define IO_SYSTEM_POSIX_PIPE_H

#include <sys/socket.h>

/* Does what socket does, but no child process inherits the result. */
int socket_create(int family, int type, int protocol);

/* This is connect or bind. */
typedef int socket_attacher(int socket, const struct sockaddr *address, socklen_t size);

/* Makes a socket, and attaches it to the file at this path. */
int socket_open_local(const char *path, socket_attacher *attach, int *opened);

/* Returns 0 once the socket can be read, or EAGAIN after the timeout or a signal. */
int socket_await(int socket, int timeout_ms);

#endif
