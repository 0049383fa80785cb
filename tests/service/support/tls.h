/* TLS over a link's socket: OpenSSL's on Linux, and Schannel's on Windows. */
#ifndef TESTS_SERVICE_SUPPORT_TLS_H
#define TESTS_SERVICE_SUPPORT_TLS_H

#include "tests/service/support/link.h"

#include <sys/types.h>

/* Connects the socket to localhost. Release it with tls_free, whatever the result. */
bool tls_connect(tls_session **tls, socket_handle socket, uint16_t port, tls_trust *trust);

/* Accepts NULL. */
void tls_free(tls_session *tls);

/* As socket_send and socket_receive. */
ssize_t tls_send(tls_session *tls, struct span bytes);
ssize_t tls_receive(tls_session *tls, char *out, size_t size);

/* Whether bytes wait that the socket no longer shows. */
bool tls_holds_bytes(tls_session *tls);

/* Whether what the socket has for reading is bytes or the end, and not TLS's own. */
bool tls_has_news(tls_session *tls);

#endif
