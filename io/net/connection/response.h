/* What waits for the game to take it. */
#ifndef IO_NET_CONNECTION_RESPONSE_H
#define IO_NET_CONNECTION_RESPONSE_H

#include "io/net/connection.h"
#include "io/thread.h"

#include <stdatomic.h>

/* Under the line's mutex. */
struct completion_queue {
    struct response *first;
    struct response *last;
    atomic_bool has_any;
    struct condition arrived;
    uint32_t count;
    uint32_t datagrams;
    uint32_t promised; /* answers that the game is owed, or has yet to take */
};

/* NULL if memory ran out. */
struct response *response_new(enum response_kind kind, uint64_t tag, account_handle account);

/* Room for the answer to a call of the game's, which must then be posted. False if there is none.
 */
bool response_reserve(struct connection *connection);

/* Takes it over. Accepts NULL. */
void response_post(struct connection *connection, struct response *response);

void response_copy_verdict(struct response *to, const struct response *from);
void response_move_result(struct response *to, struct response *from);
void response_clear_result(struct response *response);

/* If the text cannot be parsed, that becomes the failure. */
void response_set_result(struct response *response, struct span text);

/* Takes tokens and tickets out of the result. */
void response_strip_secrets(struct response *response);

#endif
