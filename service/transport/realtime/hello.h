/* The first message on a WebSocket, which carries its credentials. No I/O. */
#ifndef SERVICE_TRANSPORT_REALTIME_HELLO_H
#define SERVICE_TRANSPORT_REALTIME_HELLO_H

#include "service/queue/request_queue.h"

enum {
    HELLO_SIZE_MAX = 1024
};

struct hello {
    char id[IDENT_SIZE_MAX + 1];
    char game[IDENT_SIZE_MAX + 1];
    char secret[IDENT_SIZE_MAX + 1];
};

enum hello_verdict {
    HELLO_SOUND,
    HELLO_MALFORMED, /* not JSON, not the four keys, or another version */
    HELLO_INVALID,   /* empty, or a value has the wrong shape */
};

/* `secret_key` names the fourth member: "token" or "ticket". */
enum hello_verdict hello_read(struct span text, const char *secret_key, struct hello *hello);

#endif
