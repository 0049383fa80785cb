#include "tests/service/support/sockets.h"

#include <errno.h>

socket_handle socket_open(void)
{
    return WSASocketW(AF_INET, SOCK_STREAM, 0, NULL, 0,
                      WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}

socket_handle socket_accept(socket_handle listener)
{
    return accept(listener, NULL, NULL);
}

void socket_close(socket_handle socket)
{
    closesocket(socket);
}

bool socket_set_patience(socket_handle socket, uint32_t ms)
{
    return socket_set(socket, SOL_SOCKET, SO_RCVTIMEO, (int)ms) &&
           socket_set(socket, SOL_SOCKET, SO_SNDTIMEO, (int)ms);
}

ssize_t socket_send(socket_handle socket, struct span bytes)
{
    return send(socket, bytes.data, (int)bytes.size, 0);
}

ssize_t socket_receive(socket_handle socket, char *out, size_t size)
{
    int received = recv(socket, out, (int)size, 0);
    if (received < 0 && WSAGetLastError() == WSAETIMEDOUT) errno = EAGAIN;
    return received;
}
