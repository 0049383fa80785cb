/* Requests to the server. Each goes through its waits and retries to exactly one response. */
#ifndef IO_NET_CONTROL_REQUEST_H
#define IO_NET_CONTROL_REQUEST_H

#include "io/json/writer.h"
#include "io/net/backoff.h"
#include "io/net/connection.h"
#include "io/net/connection/task.h"
#include "io/net/http/envelope.h"
#include "io/net/transport.h"

/* After this long a request is not sent again, and does not wait for a server that is away. */
#define REQUEST_PATIENCE_NS (15 * SECOND_NS)

enum request_role {
    ROLE_ORDINARY,
    ROLE_HELLO,
    ROLE_RENEWAL,
    ROLE_HEARTBEAT,
    ROLE_LOGOUT,
    ROLE_FILE, /* a picture, or a piece of an upload */
};

struct pending_request;

/* Runs on the connection's thread. It may take `response`, leaving NULL. The request is freed. */
typedef void request_handler(struct connection *connection, struct pending_request *request);

struct pending_request {
    struct pending_request *next;
    struct connection_task task;
    enum request_role role;
    const struct protocol_operation *operation;
    enum capability capability;
    struct buffer arguments; /* An empty buffer stands for {}. */
    char id[PROTOCOL_REQUEST_ID_SIZE_MAX + 1];
    bool is_id_given;
    account_handle account; /* 0 if the request needs no token */
    account_handle participants[PLAYLOG_PLAYERS_MAX];
    const char *file_hash;    /* for a picture */
    request_handler *handler; /* NULL ignores the response. */
    void *context;
    struct response *response;

    bool is_complete;
    bool was_sent;
    bool is_download; /* The latest attempt used the file route. */
    bool has_checked_participants;
    uint32_t losses;
    uint32_t token_refusals;
    uint32_t token_serial; /* of the token that the latest attempt carried */
    int64_t stale_at_ns;
    int64_t resend_at_ns;
    int64_t sent_at_ns;
    struct buffer body;
    struct transfer transfer;
};

struct request_list {
    QUEUE(struct pending_request) queue;
    uint32_t in_flight;
    char id_prefix[PROTOCOL_ID_DIGITS + 1];
    uint64_t id_count;
};

/* Whether the server is reachable, and which capabilities it listed in its response to hello. */
struct hello_state {
    atomic_bool is_unreachable;
    bool is_current; /* The server has answered hello, and there was no outage since. */
    bool is_pending;
    bool offers[CAPABILITY_COUNT];
    struct backoff probe;
};

/* Allocates a request and its response, or returns NULL. Any thread may call this. */
struct pending_request *request_new(enum request_role role, enum operation_id operation,
                                    account_handle account, request_handler *handler);

/* Does as put_text_arguments, but leaves the object open for one more short member. */
struct json_writer begin_text_arguments(struct buffer *out, const struct text_argument *arguments);

/* Makes the request's arguments an object with one string in it. */
void request_set_argument(struct pending_request *request, const char *name, const char *value);

/* These queue a request: the first on the connection's thread, and the second from any other. */
void request_start(struct connection *connection, struct pending_request *request);
void request_post(struct connection *connection, struct pending_request *request);

/* Posts a request whose response the game is owed. Frees it and returns false if it cannot. */
bool request_post_for_game(struct connection *connection, struct pending_request *request,
                           uint64_t tag);

/* Completes a request with a failure. The arguments after it are those of error_format. */
#define request_fail(request, ...)                             \
    (error_format(&(request)->response->failure, __VA_ARGS__), \
     (void)((request)->is_complete = true))

/* Sends the requests that can go, and hands those that are complete to their handlers. */
void requests_service(struct connection *connection);

/* Writes an id that no other request has. */
void requests_next_id(struct request_list *requests, char id[PROTOCOL_REQUEST_ID_SIZE_MAX + 1]);

/* Returns whether any request needs the account's token. */
bool requests_involve(const struct request_list *requests, account_handle account);

/* Gives `status` to the requests that wait for the account's token, or if that is 0 for hello. */
void requests_fail_waiting(struct connection *connection, account_handle account,
                           const struct response *status);

/* attempt.c */

/* Sends a request whose accounts all have tokens. It is then in flight or complete. */
void attempt_begin(struct connection *connection, struct pending_request *request);

/* Reads a request's ended transfer. The request is then complete, or waits to be sent again. */
void attempt_conclude(struct connection *connection, struct pending_request *request);

/* Ends a request's transfer, if it has one. */
void attempt_end(struct connection *connection, struct pending_request *request);

/* hello.c */

/* Sends hello at the start, and as a probe during an outage. */
void hello_service(struct connection *connection);

/* Sends hello unless one is pending. If it fails, so do the requests that wait for it. */
void hello_send(struct connection *connection);

/* Every request but hello reports with one of these whether the server answered it. */
void hello_note_response(struct connection *connection);
void hello_note_outage(struct connection *connection);

#endif
