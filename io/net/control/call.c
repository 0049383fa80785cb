#include "io/digest.h"
#include "io/net/connection/state.h"
#include "io/net/control/attempt.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A server allows an address 32 connections, which several games may share. */
enum {
    IN_FLIGHT_MAX = 6,
    FILES_IN_FLIGHT_MAX = 2,
};

void calls_init(struct calls *calls)
{
    uint8_t prefix[16];
    random_bytes(prefix, sizeof prefix);
    hex_encode(prefix, sizeof prefix, calls->id_prefix);
}

void calls_next_id(struct calls *calls, char id[REQUEST_ID_MAX + 1])
{
    (void)snprintf(id, REQUEST_ID_MAX + 1, "%s-%" PRIx64, calls->id_prefix, ++calls->id_count);
}

struct call *call_new(enum operation_id operation, account_handle account, call_handler *handler)
{
    struct call *call = calloc(1, sizeof *call);
    if (!call) return NULL;
    call->operation = &protocol_operations[operation];
    call->capability = call->operation->capability;
    call->account = account;
    call->handler = handler;
    call->changes_something = call->operation->flags & (RECORDED | WRITES);
    call->answer = response_new(RESPONSE_REPLY, 0, account);
    if (call->answer) return call;
    free(call);
    return NULL;
}

void call_free(struct call *call)
{
    secret_buffer_free(&call->arguments);
    secret_buffer_free(&call->request);
    response_free(call->answer);
    free(call);
}

bool call_promise(struct connection *connection, struct call *call, uint64_t tag)
{
    call->answer->tag = tag;
    if (!call->arguments.failed && response_reserve(connection)) return true;
    call_free(call);
    return false;
}

static void fail_signed_out(struct call *call)
{
    error_format(&call->answer->failure, PLAYLOG_SIGNED_OUT, "the account has signed out");
    call->is_answered = true;
}

/* The caller, then each participant. 0 stands for nobody. */
static account_handle party_member(const struct call *call, size_t index)
{
    return index == 0 ? call->account : call->participants[index - 1];
}

static bool involves(const struct call *call, account_handle account)
{
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX; i++) {
        if (party_member(call, i) == account) return true;
    }
    return false;
}

void call_start(struct connection *connection, struct call *call)
{
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX && call->role != CALL_FAREWELL; i++) {
        const struct account *account = account_find(connection, party_member(call, i));
        if (account && account->is_leaving && call->role != CALL_HEARTBEAT) fail_signed_out(call);
    }
    if (call->arguments.failed) {
        (void)fail_no_memory(&call->answer->failure);
        call->is_answered = true;
    }
    call->stale_at_ns = connection->now_ns + CALL_PATIENCE_NS;
    struct calls *calls = &connection->calls;
    if (calls->last)
        calls->last->next = call;
    else
        calls->first = call;
    calls->last = call;
    connection->is_stirred = true;
}

static void start_posted(struct connection *connection, struct task *task)
{
    call_start(connection, (struct call *)task);
}

void call_post(struct connection *connection, struct call *call)
{
    call->task.finish = start_posted;
    task_post(connection, &call->task);
}

bool calls_involve(const struct calls *calls, account_handle account)
{
    for (const struct call *call = calls->first; call; call = call->next) {
        if (involves(call, account)) return true;
    }
    return false;
}

static bool is_waiting(const struct call *call)
{
    return !call->is_answered && !call->transfer.handle;
}

/* A refresh that the server may have seen is the only way to the next credential. */
static bool must_be_seen_through(const struct call *call)
{
    return call->role == CALL_RENEWAL && call->was_sent;
}

static bool needs_greeting(const struct call *call)
{
    return call->role != CALL_HELLO && !must_be_seen_through(call);
}

void calls_fail_ungreeted(struct connection *connection, const playlog_error *failure)
{
    for (struct call *call = connection->calls.first; call; call = call->next) {
        if (!is_waiting(call) || !needs_greeting(call)) continue;
        call->answer->failure = *failure;
        call->is_answered = true;
        connection->is_stirred = true;
    }
}

void calls_refuse_tokenless(struct connection *connection, account_handle account,
                            const struct response *verdict)
{
    for (struct call *call = connection->calls.first; call; call = call->next) {
        if (!is_waiting(call) || !involves(call, account)) continue;
        response_copy_verdict(call->answer, verdict);
        call->is_answered = true;
        connection->is_stirred = true;
    }
}

static bool lacks_an_account(struct connection *connection, const struct call *call)
{
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX; i++) {
        account_handle id = party_member(call, i);
        const struct account *account = account_find(connection, id);
        if (id != 0 && (!account || account->is_refused)) return true;
    }
    return false;
}

/* Asks for those that are missing. */
static bool has_tokens(struct connection *connection, const struct call *call)
{
    bool has_all = true;
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX; i++) {
        struct account *account = account_find(connection, party_member(call, i));
        if (!account) continue;
        if (!account->has_token) renewal_start(connection, account);
        if (!account->has_token || (i > 0 && account->is_in_doubt)) has_all = false;
    }
    return has_all;
}

static bool has_room(const struct calls *calls, const struct call *call)
{
    if (call->role == CALL_HELLO || call->role == CALL_RENEWAL) return true;
    if (call->role == CALL_FILE && calls->files_in_flight >= FILES_IN_FLIGHT_MAX) return false;
    return calls->in_flight < IN_FLIGHT_MAX;
}

/* Reads wait for earlier changes too, so that they see them. A heartbeat waits for nothing. */
static bool is_its_turn(struct connection *connection, const struct call *call)
{
    const struct account *account = account_find(connection, call->account);
    return !account || !account->has_change_ahead || call->role == CALL_FILE ||
           call->role == CALL_HEARTBEAT;
}

static void give_up(struct connection *connection, struct call *call, const char *reason)
{
    attempt_abandon(connection, call);
    error_format(&call->answer->failure, PLAYLOG_NETWORK, "no answer from %s: %s",
                 connection->configuration.endpoint, reason);
    call->is_answered = true;
}

static void tend_waiting(struct connection *connection, struct call *call)
{
    if (lacks_an_account(connection, call)) {
        fail_signed_out(call);
    } else if (needs_greeting(call) && !connection_is_reachable(connection) &&
               connection_is_due(connection, call->stale_at_ns)) {
        give_up(connection, call, "it has been out of reach for too long");
    } else if (needs_greeting(call) && !connection->greeting.is_current) {
        greeting_ask(connection);
    } else if (is_its_turn(connection, call) && has_tokens(connection, call) &&
               has_room(&connection->calls, call) &&
               connection_is_due(connection, call->resend_at_ns) && !call->is_answered) {
        attempt_begin(connection, call);
    }
}

/* Closing does not wait for what the line asked for its own sake. */
static bool is_unwanted(const struct connection *connection, const struct call *call)
{
    if (connection->stage == CONNECTION_OPEN || must_be_seen_through(call)) return false;
    if (connection->stage == CONNECTION_ENDING || call->role == CALL_FILE) return true;
    bool is_alone =
        connection->calls.first == call && !call->next && connection->vault_worker.unfinished == 0;
    return is_alone && (call->role == CALL_HELLO || call->role == CALL_HEARTBEAT);
}

static void tend_call(struct connection *connection, struct call *call)
{
    if (call->transfer.end != TRANSFER_PENDING) attempt_conclude(connection, call);
    if (!call->is_answered && is_unwanted(connection, call))
        give_up(connection, call, "the game is closing");
    if (is_waiting(call)) tend_waiting(connection, call);
}

void calls_tend(struct connection *connection)
{
    struct calls *calls = &connection->calls;
    for (size_t i = 0; i < ACCOUNTS_MAX; i++)
        connection->accounts.items[i].has_change_ahead = false;

    struct call *previous = NULL;
    for (struct call **link = &calls->first; *link;) {
        struct call *call = *link;
        tend_call(connection, call);
        if (!call->is_answered) {
            struct account *account = account_find(connection, call->account);
            if (account && call->changes_something) account->has_change_ahead = true;
            previous = call;
            link = &call->next;
            continue;
        }
        *link = call->next;
        if (calls->last == call) calls->last = previous;
        call->handler(connection, call);
        call_free(call);
        connection->is_stirred = true;
    }
}

static void pass_on(struct connection *connection, struct call *call)
{
    response_post(connection, call->answer);
    call->answer = NULL;
}

bool connection_send(struct connection *connection, const struct connection_request *request)
{
    struct call *call = call_new(request->operation, request->account, pass_on);
    if (!call) return false;
    if (request->capability != CAPABILITY_none) call->capability = request->capability;
    put_bytes(&call->arguments, request->arguments.data, request->arguments.size);
    memcpy(call->participants, request->participants, sizeof call->participants);
    if (request->id.size > REQUEST_ID_MAX) {
        call->answer->code = CODE_INVALID_ARGUMENT;
        call->is_answered = true;
    } else if (request->id.size > 0) {
        memcpy(call->id, request->id.data, request->id.size);
        call->is_id_given = true;
    }
    if (!call_promise(connection, call, request->tag)) return false;
    call_post(connection, call);
    return true;
}
