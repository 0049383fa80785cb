#include "io/digest.h"
#include "io/net/control/attempt.h"
#include "io/net/line/state.h"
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

static bool only_reads(const char *operation)
{
    static const char *const endings[] = {".list", ".get",    ".read",       ".find",
                                          ".ping", ".lookup", ".definition", ".gameDefaults"};
    const char *ending = strrchr(operation, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++) {
        /* messages.read marks a message as read. */
        if (strcmp(ending, endings[i]) == 0) return strcmp(operation, "messages.read") != 0;
    }
    return false;
}

struct call *call_new(const char *operation, const char *capability, line_account account,
                      call_handler *handler)
{
    struct call *call = calloc(1, sizeof *call);
    if (!call) return NULL;
    call->operation = operation;
    call->capability = capability;
    call->account = account;
    call->handler = handler;
    call->changes_something = !only_reads(operation);
    call->answer = news_new(NEWS_REPLY, 0, account);
    if (call->answer) return call;
    free(call);
    return NULL;
}

void call_free(struct call *call)
{
    secret_buffer_free(&call->arguments);
    secret_buffer_free(&call->request);
    news_free(call->answer);
    free(call);
}

bool call_promise(struct line *line, struct call *call, uint64_t tag)
{
    call->answer->tag = tag;
    if (!call->arguments.failed && news_reserve(line)) return true;
    call_free(call);
    return false;
}

static void fail_signed_out(struct call *call)
{
    error_format(&call->answer->failure, PLAYLOG_SIGNED_OUT, "the account has signed out");
    call->is_answered = true;
}

/* The caller, then each participant. 0 stands for nobody. */
static line_account party_member(const struct call *call, size_t index)
{
    return index == 0 ? call->account : call->participants[index - 1];
}

static bool involves(const struct call *call, line_account account)
{
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX; i++) {
        if (party_member(call, i) == account) return true;
    }
    return false;
}

void call_start(struct line *line, struct call *call)
{
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX && call->role != CALL_FAREWELL; i++) {
        const struct account *account = account_find(line, party_member(call, i));
        if (account && account->is_leaving && call->role != CALL_HEARTBEAT) fail_signed_out(call);
    }
    if (call->arguments.failed) {
        (void)fail_no_memory(&call->answer->failure);
        call->is_answered = true;
    }
    call->stale_at_ns = line->now_ns + CALL_PATIENCE_NS;
    struct calls *calls = &line->calls;
    if (calls->last)
        calls->last->next = call;
    else
        calls->first = call;
    calls->last = call;
    line->is_stirred = true;
}

static void start_posted(struct line *line, struct task *task)
{
    call_start(line, (struct call *)task);
}

void call_post(struct line *line, struct call *call)
{
    call->task.finish = start_posted;
    task_post(line, &call->task);
}

bool calls_involve(const struct calls *calls, line_account account)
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

void calls_fail_ungreeted(struct line *line, const playlog_error *failure)
{
    for (struct call *call = line->calls.first; call; call = call->next) {
        if (!is_waiting(call) || !needs_greeting(call)) continue;
        call->answer->failure = *failure;
        call->is_answered = true;
        line->is_stirred = true;
    }
}

void calls_refuse_tokenless(struct line *line, line_account account, const struct news *verdict)
{
    for (struct call *call = line->calls.first; call; call = call->next) {
        if (!is_waiting(call) || !involves(call, account)) continue;
        news_copy_verdict(call->answer, verdict);
        call->is_answered = true;
        line->is_stirred = true;
    }
}

static bool lacks_an_account(struct line *line, const struct call *call)
{
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX; i++) {
        line_account id = party_member(call, i);
        const struct account *account = account_find(line, id);
        if (id != 0 && (!account || account->is_refused)) return true;
    }
    return false;
}

/* Asks for those that are missing. */
static bool has_tokens(struct line *line, const struct call *call)
{
    bool has_all = true;
    for (size_t i = 0; i <= PLAYLOG_PLAYERS_MAX; i++) {
        struct account *account = account_find(line, party_member(call, i));
        if (!account) continue;
        if (!account->has_token) renewal_start(line, account);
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
static bool is_its_turn(struct line *line, const struct call *call)
{
    const struct account *account = account_find(line, call->account);
    return !account || !account->has_change_ahead || call->role == CALL_FILE ||
           call->role == CALL_HEARTBEAT;
}

static void give_up(struct line *line, struct call *call, const char *reason)
{
    attempt_abandon(line, call);
    error_format(&call->answer->failure, PLAYLOG_NETWORK, "no answer from %s: %s",
                 line->configuration.endpoint, reason);
    call->is_answered = true;
}

static void tend_waiting(struct line *line, struct call *call)
{
    if (lacks_an_account(line, call)) {
        fail_signed_out(call);
    } else if (needs_greeting(call) && !line_is_reachable(line) &&
               line_is_due(line, call->stale_at_ns)) {
        give_up(line, call, "it has been out of reach for too long");
    } else if (needs_greeting(call) && !line->greeting.is_current) {
        greeting_ask(line);
    } else if (is_its_turn(line, call) && has_tokens(line, call) && has_room(&line->calls, call) &&
               line_is_due(line, call->resend_at_ns) && !call->is_answered) {
        attempt_begin(line, call);
    }
}

/* Closing does not wait for what the line asked for its own sake. */
static bool is_unwanted(const struct line *line, const struct call *call)
{
    if (line->stage == LINE_OPEN || must_be_seen_through(call)) return false;
    if (line->stage == LINE_ENDING || call->role == CALL_FILE) return true;
    bool is_alone = line->calls.first == call && !call->next && line->vault_worker.unfinished == 0;
    return is_alone && (call->role == CALL_HELLO || call->role == CALL_HEARTBEAT);
}

static void tend_call(struct line *line, struct call *call)
{
    if (call->transfer.end != TRANSFER_PENDING) attempt_conclude(line, call);
    if (!call->is_answered && is_unwanted(line, call)) give_up(line, call, "the game is closing");
    if (is_waiting(call)) tend_waiting(line, call);
}

void calls_tend(struct line *line)
{
    struct calls *calls = &line->calls;
    for (size_t i = 0; i < ACCOUNTS_MAX; i++)
        line->accounts.items[i].has_change_ahead = false;

    struct call *previous = NULL;
    for (struct call **link = &calls->first; *link;) {
        struct call *call = *link;
        tend_call(line, call);
        if (!call->is_answered) {
            struct account *account = account_find(line, call->account);
            if (account && call->changes_something) account->has_change_ahead = true;
            previous = call;
            link = &call->next;
            continue;
        }
        *link = call->next;
        if (calls->last == call) calls->last = previous;
        call->handler(line, call);
        call_free(call);
        line->is_stirred = true;
    }
}

static void pass_on(struct line *line, struct call *call)
{
    news_post(line, call->answer);
    call->answer = NULL;
}

bool line_send(struct line *line, const struct line_request *request)
{
    struct call *call =
        call_new(request->operation, request->capability, request->account, pass_on);
    if (!call) return false;
    put_bytes(&call->arguments, request->arguments.data, request->arguments.size);
    memcpy(call->participants, request->participants, sizeof call->participants);
    if (request->id.size > REQUEST_ID_MAX) {
        call->answer->code = CODE_INVALID_ARGUMENT;
        call->is_answered = true;
    } else if (request->id.size > 0) {
        memcpy(call->id, request->id.data, request->id.size);
        call->is_id_given = true;
    }
    if (!call_promise(line, call, request->tag)) return false;
    call_post(line, call);
    return true;
}
