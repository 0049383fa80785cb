/* The queue of requests, and the rules for when each may be sent. */
#include "io/net/connection/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SPARE_ARGUMENTS_SIZE = 64
};

void requests_next_id(struct request_list *requests, char id[PROTOCOL_REQUEST_ID_SIZE_MAX + 1])
{
    (void)snprintf(id, PROTOCOL_REQUEST_ID_SIZE_MAX + 1, "%s-%" PRIx64, requests->id_prefix,
                   ++requests->id_count);
}

struct pending_request *request_new(enum request_role role, enum operation_id operation,
                                    account_handle account, request_handler *handler)
{
    struct pending_request *request = calloc(1, sizeof *request);
    if (!request) return NULL;
    request->role = role;
    request->operation = &protocol_operations[operation];
    request->account = account;
    request->handler = handler;
    request->response = response_new(RESPONSE_REPLY, 0, account);
    if (request->response) return request;
    free(request);
    return NULL;
}

static void free_request(struct pending_request *request)
{
    secret_buffer_free(&request->arguments);
    secret_buffer_free(&request->body);
    response_free(request->response);
    free(request);
}

struct json_writer begin_text_arguments(struct buffer *out, const struct text_argument *arguments)
{
    const size_t escaped_byte_size_max = strlen("\\u0000");
    size_t size = SPARE_ARGUMENTS_SIZE;
    for (const struct text_argument *it = arguments; it->name; it++)
        size += strlen(it->name) + strlen("\"\":\"\",") + escaped_byte_size_max * it->text.size;
    /* A text may be a secret, of which a growing buffer would leave copies behind. */
    buffer_reserve(out, size);
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_object(&json);
    for (const struct text_argument *it = arguments; it->name; it++)
        json_put_string(json_key(&json, it->name), it->text);
    return json;
}

void put_text_arguments(struct buffer *out, const struct text_argument *arguments)
{
    struct json_writer json = begin_text_arguments(out, arguments);
    json_end_object(&json);
}

void request_set_argument(struct pending_request *request, const char *name, const char *value)
{
    put_text_arguments(&request->arguments, (struct text_argument[]){{name, span_of(value)}, {0}});
}

/* Returns the caller for index 0, and then each participant. 0 stands for nobody. */
static account_handle account_at(const struct pending_request *request, size_t index)
{
    return index == 0 ? request->account : request->participants[index - 1];
}

static bool involves(const struct pending_request *request, account_handle account)
{
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX; i++) {
        if (account_at(request, i) == account) return true;
    }
    return false;
}

void request_start(struct connection *connection, struct pending_request *request)
{
    bool is_for_game = request->role != ROLE_LOGOUT && request->role != ROLE_HEARTBEAT;
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX && is_for_game; i++) {
        const struct account *account = account_find(connection, account_at(request, i));
        if (account && account->is_signing_out)
            request_fail(request, PLAYLOG_SIGNED_OUT, "the account has signed out");
    }
    if (request->arguments.failed) request_fail(request, PLAYLOG_NO_MEMORY, "out of memory");
    request->stale_at_ns = connection->now_ns + REQUEST_PATIENCE_NS;
    QUEUE_PUSH(&connection->requests.queue, request);
    connection->needs_service = true;
}

static void start_posted(struct connection *connection, void *request)
{
    request_start(connection, request);
}

void request_post(struct connection *connection, struct pending_request *request)
{
    request->task = (struct connection_task){.finish = start_posted, .context = request};
    task_post(connection, &request->task);
}

bool request_post_for_game(struct connection *connection, struct pending_request *request,
                           uint64_t tag)
{
    request->response->tag = tag;
    if (request->arguments.failed || !response_reserve(connection)) {
        free_request(request);
        return false;
    }
    request_post(connection, request);
    return true;
}

bool requests_involve(const struct request_list *requests, account_handle account)
{
    for (const struct pending_request *it = requests->queue.first; it; it = it->next) {
        if (involves(it, account)) return true;
    }
    return false;
}

static bool is_waiting(const struct pending_request *request)
{
    return !request->is_complete && !request->transfer.handle;
}

/* The response to a refresh that the server may have seen holds the only valid credential. */
static bool must_finish(const struct pending_request *request)
{
    return request->role == ROLE_RENEWAL && request->was_sent;
}

static bool needs_hello(const struct pending_request *request)
{
    return request->role != ROLE_HELLO && !must_finish(request);
}

void requests_fail_waiting(struct connection *connection, account_handle account,
                           const struct response *status)
{
    for (struct pending_request *it = connection->requests.queue.first; it; it = it->next) {
        if (!is_waiting(it) || !(account ? involves(it, account) : needs_hello(it))) continue;
        response_copy_status(it->response, status);
        it->is_complete = true;
        connection->needs_service = true;
    }
}

static bool lacks_an_account(struct connection *connection, const struct pending_request *request)
{
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX; i++) {
        account_handle handle = account_at(request, i);
        const struct account *account = account_find(connection, handle);
        if (handle != 0 && (!account || account->is_refused)) return true;
    }
    return false;
}

/* Returns whether all of the request's accounts have tokens, and renews those that are missing. */
static bool gather_tokens(struct connection *connection, const struct pending_request *request)
{
    bool has_all = true;
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX; i++) {
        struct account *account = account_find(connection, account_at(request, i));
        if (!account) continue;
        if (!account->has_token) renewal_start(connection, account);
        if (!account->has_token || (i > 0 && account->is_token_suspect)) has_all = false;
    }
    return has_all;
}

static bool has_free_socket(const struct connection *connection)
{
    uint32_t taken = connection->requests.in_flight;
    taken += connection->relay.channel.stage != CHANNEL_CLOSED;
    for (size_t i = 0; i < ACCOUNTS_MAX; i++)
        taken += connection->accounts[i].events.channel.stage != CHANNEL_CLOSED;
    return taken < TRANSPORT_SOCKETS_MAX;
}

/* Reads wait for earlier writes too, so that they see them. Files and heartbeats do not wait. */
static bool is_behind_a_write(struct connection *connection, const struct pending_request *request)
{
    const struct account *account = account_find(connection, request->account);
    return account && account->has_write_ahead && request->role != ROLE_FILE &&
           request->role != ROLE_HEARTBEAT;
}

static void give_up(struct connection *connection, struct pending_request *request,
                    const char *reason)
{
    attempt_end(connection, request);
    request_fail(request, PLAYLOG_NETWORK, "no answer from %s: %s",
                 connection->configuration.endpoint, reason);
}

static void service_waiting(struct connection *connection, struct pending_request *request)
{
    if (lacks_an_account(connection, request)) {
        request_fail(request, PLAYLOG_SIGNED_OUT, "the account has signed out");
    } else if (needs_hello(request) && !connection_is_reachable(connection) &&
               connection_is_due(connection, request->stale_at_ns)) {
        give_up(connection, request, "it has been out of reach for too long");
    } else if (needs_hello(request) && !connection->hello.is_current) {
        hello_send(connection);
    } else if (!is_behind_a_write(connection, request) && gather_tokens(connection, request) &&
               has_free_socket(connection) &&
               connection_is_due(connection, request->resend_at_ns)) {
        attempt_begin(connection, request);
    }
}

/* Closing does not wait for files, or for requests that the connection made for its own sake. */
static bool is_unwanted(const struct connection *connection, const struct pending_request *request)
{
    if (connection->stage == CONNECTION_OPEN || must_finish(request)) return false;
    if (connection->stage == CONNECTION_ENDING || request->role == ROLE_FILE) return true;
    bool is_alone = connection->requests.queue.first == request && !request->next &&
                    connection->store_worker.unfinished == 0;
    return is_alone && (request->role == ROLE_HELLO || request->role == ROLE_HEARTBEAT);
}

/*
 * Files get the sockets that are left over, so that a page of pictures delays no other request. The
 * pieces of an upload go only while nothing else is in flight, and so need no socket of their own.
 */
static void service_waiting_files(struct connection *connection)
{
    for (struct pending_request *it = connection->requests.queue.first; it; it = it->next) {
        if (it->role != ROLE_FILE || !is_waiting(it)) continue;
        bool is_piece = !it->file_hash;
        if (is_piece && connection->requests.in_flight > 0) continue;
        service_waiting(connection, it);
        if (it->is_complete) connection->needs_service = true;
    }
}

void requests_service(struct connection *connection)
{
    struct request_list *requests = &connection->requests;
    for (size_t i = 0; i < ACCOUNTS_MAX; i++)
        connection->accounts[i].has_write_ahead = false;

    struct pending_request *previous = NULL;
    for (struct pending_request **link = &requests->queue.first; *link;) {
        struct pending_request *request = *link;
        if (request->transfer.state != TRANSFER_PENDING) attempt_conclude(connection, request);
        if (!request->is_complete && is_unwanted(connection, request))
            give_up(connection, request, "the game is closing");
        if (is_waiting(request) && request->role != ROLE_FILE) service_waiting(connection, request);
        if (!request->is_complete) {
            struct account *account = account_find(connection, request->account);
            if (account && request->role != ROLE_FILE &&
                request->operation->flags & (RECORDED | WRITES))
                account->has_write_ahead = true;
            previous = request;
            link = &request->next;
            continue;
        }
        *link = request->next;
        if (requests->queue.last == request) requests->queue.last = previous;
        account_follow_response(connection, request);
        if (request->handler) request->handler(connection, request);
        free_request(request);
        connection->needs_service = true;
    }
    if (!connection->needs_service) service_waiting_files(connection);
}

static void forward_to_game(struct connection *connection, struct pending_request *request)
{
    if (request->was_sent)
        request->response->round_trip_ns = connection->now_ns - request->sent_at_ns;
    response_post(connection, request->response);
    request->response = NULL;
}

bool connection_send(struct connection *connection, const struct connection_request *request)
{
    struct pending_request *pending =
        request_new(ROLE_ORDINARY, request->operation, request->account, forward_to_game);
    if (!pending) return false;
    pending->capability = request->capability;
    put_bytes(&pending->arguments, request->arguments.data, request->arguments.size);
    memcpy(pending->participants, request->participants, sizeof pending->participants);
    if (request->id.size > PROTOCOL_REQUEST_ID_SIZE_MAX) {
        pending->response->code = CODE_INVALID_ARGUMENT;
        pending->is_complete = true;
    } else if (request->id.size > 0) {
        memcpy(pending->id, request->id.data, request->id.size);
        pending->is_id_given = true;
    }
    return request_post_for_game(connection, pending, request->tag);
}
