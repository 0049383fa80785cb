#include "engine/online/state.h"
#include "io/system.h"

struct json_writer *request_arguments(struct online *online)
{
    struct online_requests *requests = &online->requests;
    buffer_rewind(&requests->arguments, 0);
    requests->json = json_writer_of(&requests->arguments, JSON_COMPACT);
    json_begin_object(&requests->json);
    return &requests->json;
}

bool online_reserve(struct online *online)
{
    /* A request for a match may have two requests to leave ahead of it. */
    return !online || array_reserve(&online->requests.all, 3);
}

struct online_request *request_add(struct online *online, struct online_request request)
{
    struct online_requests *requests = &online->requests;
    if (!array_reserve(&requests->all, 1)) return NULL;
    request.tag = ++requests->last_tag;
    array_push(&requests->all, request);
    return &requests->all.items[requests->all.count - 1];
}

void request_withhold(struct online *online, struct online_request *request, playlog_result failure)
{
    if (!request) return;
    request->unsent = failure;
    online->requests.has_unsent = true;
}

static bool send_with(struct online *online, struct online_request request,
                      struct connection_request sent, const struct buffer *arguments)
{
    struct online_request *added = request_add(online, request);
    if (!added) return false;
    const struct account_state *account = online_account(online, request.seat);
    sent.tag = added->tag;
    if (account) sent.account = account->handle;
    sent.arguments = buffer_span(arguments);
    if (!sent.account || arguments->failed || !connection_send(online->connection, &sent))
        request_withhold(online, added, sent.account ? PLAYLOG_NO_MEMORY : PLAYLOG_SIGNED_OUT);
    return true;
}

bool request_send_as(struct online *online, struct online_request request,
                     struct connection_request sent)
{
    json_end_object(&online->requests.json);
    return send_with(online, request, sent, &online->requests.arguments);
}

void request_send_secrets(struct online *online, struct online_request request,
                          const struct text_argument *arguments)
{
    struct buffer text = {0};
    put_text_arguments(&text, arguments);
    send_with(online, request,
              (struct connection_request){.operation = request_operation(&request)}, &text);
    secret_buffer_free(&text);
}

bool request_send(struct online *online, struct online_request request, enum operation_id operation)
{
    return request_send_as(online, request, (struct connection_request){.operation = operation});
}

typedef bool file_getter(struct connection *, uint64_t tag, account_handle, struct span name);

static bool request_file(struct online *online, struct online_request request, file_getter *get,
                         struct span name)
{
    struct online_request *added = request_add(online, request);
    const struct account_state *account = online_account(online, request.seat);
    if (added && !(account && get(online->connection, added->tag, account->handle, name)))
        request_withhold(online, added, account ? PLAYLOG_NO_MEMORY : PLAYLOG_SIGNED_OUT);
    return added != NULL;
}

bool request_fetch(struct online *online, struct online_request request, struct span hash)
{
    return request_file(online, request, connection_fetch, hash);
}

bool request_download(struct online *online, struct online_request request, struct span id)
{
    return request_file(online, request, connection_download, id);
}

/* The request leaves the table first, so that its handler may send others. */
static void finish(struct online *online, uint32_t place, const struct response *response)
{
    struct online_requests *requests = &online->requests;
    struct online_request *items = requests->all.items;
    struct online_request request = items[place];
    memmove(&items[place], &items[place + 1], (--requests->all.count - place) * sizeof *items);
    if (response->failure.result != PLAYLOG_OK) requests->last_failure = response->failure;
    if (request.handle) request.handle(online, &request, response);
    decoded_free(&request.rows);
}

bool requests_handle(struct online *online, const struct response *response)
{
    if (response->kind != RESPONSE_REPLY && response->kind != RESPONSE_SIGNED_IN) return false;
    for (uint32_t place = 0; place < online->requests.all.count; place++) {
        if (online->requests.all.items[place].tag != response->tag) continue;
        finish(online, place, response);
        return true;
    }
    return false;
}

/* Returns the cause if the request is to fail, and otherwise PLAYLOG_OK. */
typedef playlog_result request_filter(const struct online_request *request, playlog_error *cause);

/* Requests that the handlers add meanwhile are left alone. */
static void fail_each(struct online *online, request_filter *filter)
{
    struct online_requests *requests = &online->requests;
    uint64_t last = requests->last_tag;
    for (uint32_t place = 0;
         place < requests->all.count && requests->all.items[place].tag <= last;) {
        struct response response = {.kind = RESPONSE_REPLY};
        if (filter(&requests->all.items[place], &response.failure) == PLAYLOG_OK)
            place++;
        else
            finish(online, place, &response);
    }
}

static playlog_result why_unsent(const struct online_request *request, playlog_error *cause)
{
    if (request->unsent == PLAYLOG_OK) return PLAYLOG_OK;
    if (request->unsent == PLAYLOG_NO_MEMORY) return fail_no_memory(cause);
    if (request->unsent == PLAYLOG_INVALID_GAMERTAG)
        return fail(cause, request->unsent, "%s", meaning_of(request->unsent));
    return fail(cause, request->unsent, "%s",
                request->unsent == PLAYLOG_SIGNED_OUT ? "the gamer has signed out"
                                                      : "the server has not answered");
}

void requests_fail_unsent(struct online *online)
{
    online->requests.has_unsent = false;
    fail_each(online, why_unsent);
}

static playlog_result why_abandoned(const struct online_request *request, playlog_error *cause)
{
    if (request->call == 0) return PLAYLOG_OK;
    return fail(cause, PLAYLOG_NETWORK, "the client was closed before the server had answered");
}

void requests_fail_awaited(struct online *online)
{
    fail_each(online, why_abandoned);
}

void requests_finish_each(struct online *online,
                          bool (*is_done)(struct online *, const struct online_request *))
{
    for (uint32_t place = 0; place < online->requests.all.count;) {
        if (is_done(online, &online->requests.all.items[place]))
            finish(online, place, &(struct response){.kind = RESPONSE_REPLY});
        else
            place++;
    }
}
