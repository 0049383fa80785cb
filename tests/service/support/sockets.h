/* What a connection and the proxy need of sockets that Winsock spells otherwise. */
#ifndef TESTS_SERVICE_SUPPORT_SOCKETS_H
#define TESTS_SERVICE_SUPPORT_SOCKETS_H

#include "tests/service/support/raw_connection.h"

#include <sys/types.h>

#ifdef _WIN32
#include <ws2tcpip.h>
#define poll WSAPoll
#define SHUT_RDWR SD_BOTH
#else
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#endif

#define NO_SOCKET ((socket_handle)-1)

/* These are TCP, and no child inherits them. */
socket_handle socket_open(void);
socket_handle socket_accept(socket_handle listener);
void socket_close(socket_handle socket);

/* Sets the timeout of each read or write. */
bool socket_set_patience(socket_handle socket, uint32_t ms);

ssize_t socket_send(socket_handle socket, struct span bytes);

/* These receive and send. After a timeout, errno is EAGAIN. */
ssize_t socket_receive(socket_handle socket, char *out, size_t size);

static inline struct sockaddr_in loopback_at(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static inline bool socket_connect(socket_handle socket, uint16_t port)
{
    struct sockaddr_in to = loopback_at(port);
    return connect(socket, (struct sockaddr *)&to, sizeof to) == 0;
}

/* Listens on a free port of loopback. Returns NO_SOCKET after a failure. */
static inline socket_handle socket_listen(uint16_t *port)
{
    socket_handle listener = socket_open();
    struct sockaddr_in address = loopback_at(0);
    socklen_t size = sizeof address;
    if (bind(listener, (struct sockaddr *)&address, size) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        socket_close(listener);
        return NO_SOCKET;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

static inline bool socket_set(socket_handle socket, int level, int option, int value)
{
    return setsockopt(socket, level, option, (const char *)&value, sizeof value) == 0;
}

#endif
