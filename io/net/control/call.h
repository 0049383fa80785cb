/* Requests to the server, each seen through its waits and retries to one answer. */
#ifndef IO_NET_CONTROL_CALL_H
#define IO_NET_CONTROL_CALL_H

#include "io/net/connection.h"
#include "io/net/connection/task.h"
#include "io/net/http/envelope.h"
#include "io/net/http/transfer.h"

/* After this long a call is not sent again, nor kept waiting while the server is away. */
#define CALL_PATIENCE_NS INT64_C(15000000000)

enum call_role {
    CALL_ORDINARY,
    CALL_HELLO,
    CALL_RENEWAL,
    CALL_HEARTBEAT,
    CALL_FAREWELL,
    CALL_FILE,
};

struct call;

/* On the line's thread. It may take `call->answer`, leaving NULL. The call is then freed. */
typedef void call_handler(struct connection *connection, struct call *call);

struct call {
    struct task task;
    struct call *next;
    enum call_role role;
    const struct protocol_operation *operation;
    enum capability capability;
    struct buffer arguments; /* Empty stands for {}. */
    char id[REQUEST_ID_MAX + 1];
    bool is_id_given;
    account_handle account; /* 0 if it needs no token */
    account_handle participants[PLAYLOG_PLAYERS_MAX];
    char hash[SECRET_DIGITS + 1]; /* of a file */
    call_handler *handler;
    void *context;
    struct response *answer;

    bool changes_something;
    bool is_answered;
    bool was_sent;
    bool has_checked_participants;
    uint32_t losses;
    uint32_t token_refusals;
    uint32_t token_serial; /* of the token that it last carried */
    int64_t stale_at_ns;
    int64_t resend_at_ns;
    struct buffer request;
    struct transfer transfer;
};

struct calls {
    struct call *first;
    struct call *last;
    uint32_t in_flight;
    uint32_t files_in_flight;
    char id_prefix[33];
    uint64_t id_count;
};

void calls_init(struct calls *calls);
void calls_tend(struct connection *connection);

/* Thread: any. NULL if memory ran out. */
struct call *call_new(enum operation_id operation, account_handle account, call_handler *handler);
void call_free(struct call *call);

void call_start(struct connection *connection, struct call *call);

/* The same from another thread. */
void call_post(struct connection *connection, struct call *call);

/* Makes the call's answer one that is owed to the game, or else frees the call. */
bool call_promise(struct connection *connection, struct call *call, uint64_t tag);

void calls_next_id(struct calls *calls, char id[REQUEST_ID_MAX + 1]);

/* Whether any that is unanswered needs the account's token. */
bool calls_involve(const struct calls *calls, account_handle account);

/* These answer the calls that wait for a greeting, and for the account's token. */
void calls_fail_ungreeted(struct connection *connection, const playlog_error *failure);
void calls_refuse_tokenless(struct connection *connection, account_handle account,
                            const struct response *verdict);

#endif
