/* A WebSocket's first message, which carries its credentials, and its hints. It does no I/O. */
#ifndef SERVICE_TRANSPORT_REALTIME_HELLO_H
#define SERVICE_TRANSPORT_REALTIME_HELLO_H

#include "events/protocol.h"

struct websocket_hello {
    char id[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
    char game[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
    char secret[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
};

enum hello_status {
    HELLO_VALID,
    HELLO_MALFORMED, /* It is not JSON, has other keys than the four, or has another version. */
    HELLO_INVALID,   /* It is empty, or a value has the wrong shape. */
};

/* Reads a hello. `secret_key` names its fourth member: "token" or "ticket". */
enum hello_status hello_read(struct span text, const char *secret_key,
                             struct websocket_hello *hello);

/* Appends the hint that these topics have changed. */
void put_hint(struct buffer *out, uint32_t topics);

/* The match is part of the address, so no frame can reach a machine of another match. */
struct relay_address {
    uint8_t match[PROTOCOL_ID_SIZE];
    uint8_t machine[PROTOCOL_ID_SIZE];
};

#endif
