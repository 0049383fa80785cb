/* The client's half of a WebSocket's opening handshake (RFC 6455, section 4.1). */
#ifndef IO_NET_REALTIME_HANDSHAKE_H
#define IO_NET_REALTIME_HANDSHAKE_H

#include "events/bytes.h"

enum {
    HANDSHAKE_KEY_SIZE = 24 /* 16 bytes in Base64 */
};

struct handshake_key {
    char text[HANDSHAKE_KEY_SIZE + 1];
};

struct handshake_key handshake_new_key(void);

/* Whether this head of a response switches protocols, in answer to that very key. */
bool handshake_is_accepted(struct span head, const struct handshake_key *key);

#endif
