/* TLS over a connection's socket: OpenSSL's on Linux, and Schannel's on Windows. */
#ifndef TESTS_SERVICE_SUPPORT_TLS_H
#define TESTS_SERVICE_SUPPORT_TLS_H

#include "tests/service/support/raw_connection.h"

#include <sys/types.h>

/* Connects the socket to localhost. Release it with tls_free, whatever the result. */
bool tls_connect(tls_session **tls, socket_handle socket, uint16_t port, tls_trust *trust);

/* Frees the session, which may be NULL. */
void tls_free(tls_session *tls);

/* These work as socket_send and socket_receive do. */
ssize_t tls_send(tls_session *tls, struct span bytes);
ssize_t tls_receive(tls_session *tls, char *out, size_t size);

/* Returns whether bytes wait that the socket no longer shows. */
bool tls_holds_bytes(tls_session *tls);

/* Returns whether the socket has data or the end to read, and not only TLS's own records. */
bool tls_has_input(tls_session *tls);

#endif
