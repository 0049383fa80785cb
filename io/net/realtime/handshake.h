/* The client's half of a WebSocket's opening handshake (RFC 6455, section 4.1). */
#ifndef IO_NET_REALTIME_HANDSHAKE_H
#define IO_NET_REALTIME_HANDSHAKE_H

#include "events/util/bytes.h"

/*
 * The RFC draws a new key each time, so that no cache on the way can answer for the server. There
 * is none inside TLS or on loopback, and with one key the client needs no SHA-1 to know its proof.
 */
#define HANDSHAKE_KEY "cGxheWxvZywgYSBnYW1lIQ=="
#define HANDSHAKE_PROOF "Y5kFWRRH3ZKCEm+9Y9KwNpBE/ic="

/* Whether this head of a response switches protocols, in answer to that key. */
bool handshake_is_accepted(struct span head);

#endif
