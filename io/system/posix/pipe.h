/* Here a pipe is a Unix socket. Its two ends share these. */
#ifndef IO_SYSTEM_POSIX_PIPE_H
#define IO_SYSTEM_POSIX_PIPE_H

#include <sys/socket.h>

/* Makes a socket, and passes it and the address of this file to `attach`: connect or bind. */
int socket_open_local(const char *path, int (*attach)(int, const struct sockaddr *, socklen_t),
                      int *opened);

/* Returns 0 once the socket can be read, or EAGAIN after the timeout or a signal. */
int socket_await(int socket, int timeout_ms);

#endif
