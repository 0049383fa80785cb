/* The client's side of a WebSocket (RFC 6455) over a byte stream. Only this part needs wslay. */
#ifndef IO_NET_REALTIME_WEBSOCKET_H
#define IO_NET_REALTIME_WEBSOCKET_H

#include "io/net/transport.h"

/*
 * The RFC draws a new key each time, so that no cache on the way can answer for the server. There
 * is none inside TLS or on loopback, and with one key the client needs no SHA-1 to know its proof.
 */
#define HANDSHAKE_KEY "cGxheWxvZywgYSBnYW1lIQ=="
#define HANDSHAKE_PROOF "Y5kFWRRH3ZKCEm+9Y9KwNpBE/ic="

struct websocket_client {
    bool has_sent_handshake;
    struct wslay_event_context *wslay; /* NULL until the handshake is accepted */
    struct buffer input;               /* the response to the handshake */
    struct buffer output; /* Frames are gathered here, so that many share a TLS record. */
    size_t written;
    size_t read_allowance;
};

extern const struct framing websocket_framing;

/* Returns whether this head of an HTTP response switches protocols, in answer to that key. */
bool handshake_is_accepted(struct span head);

#endif
