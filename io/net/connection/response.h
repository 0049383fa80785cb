/* Responses, and the queue in which they wait for the game. */
#ifndef IO_NET_CONNECTION_RESPONSE_H
#define IO_NET_CONNECTION_RESPONSE_H

#include "io/net/connection.h"
#include "io/net/connection/task.h"

struct completion_queue {
    QUEUE(struct response) queue;
    atomic_bool has_any; /* The game reads this without the mutex. */
    struct condition arrived;
    uint32_t count;
    uint32_t datagrams;
    uint32_t reserved; /* replies that the game is owed, or has yet to take */
};

/* Allocates a response, or returns NULL. */
struct response *response_new(enum response_kind kind, uint64_t tag, account_handle account);

/* Reserves room for the reply to a game's call, which must then be posted. False means no room. */
bool response_reserve(struct connection *connection);

/* Hands a response to the game, without the tokens and tickets in its result. Accepts NULL. */
void response_post(struct connection *connection, struct response *response);

/* Copies the failure and the code. */
void response_copy_status(struct response *to, const struct response *from);

/* These move the result with its document, and wipe it. */
void response_move_result(struct response *to, struct response *from);
void response_clear_result(struct response *response);

/* Parses `text` as the result. If that fails, the response gets the failure. */
void response_set_result(struct response *response, struct span text);

#endif
