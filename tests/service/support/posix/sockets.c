#include "tests/service/support/sockets.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

socket_handle socket_open(void)
{
    return socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
}

socket_handle socket_accept(socket_handle listener)
{
    int accepted = accept(listener, NULL, NULL);
    if (accepted >= 0 && fcntl(accepted, F_SETFD, FD_CLOEXEC) != 0) abort();
    return accepted;
}

void socket_close(socket_handle socket)
{
    close(socket);
}

bool socket_set_patience(socket_handle socket, uint32_t ms)
{
    struct timeval patience = {.tv_sec = ms / 1000, .tv_usec = (suseconds_t)(ms % 1000) * 1000};
    return setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
           setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0;
}

ssize_t socket_send(socket_handle socket, struct span bytes)
{
    return send(socket, bytes.data, bytes.size, MSG_NOSIGNAL);
}

ssize_t socket_receive(socket_handle socket, char *out, size_t size)
{
    return recv(socket, out, size, 0);
}
