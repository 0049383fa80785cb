#include "io/net/connection/state.h"

#include <stdlib.h>

enum {
    RESERVED_MAX = 4096,
    DATAGRAMS_MAX = 2048,
    /* With this many waiting the game is not polling, so only the latest of each report is kept. */
    BACKLOG_COUNT = 64,
};

struct response *response_new(enum response_kind kind, uint64_t tag, account_handle account)
{
    struct response *response = malloc(sizeof *response);
    if (response) *response = (struct response){.kind = kind, .tag = tag, .account = account};
    return response;
}

void response_free(struct response *response)
{
    if (!response) return;
    json_document_wipe(&response->document);
    buffer_free(&response->bytes);
    free(response);
}

void response_copy_status(struct response *to, const struct response *from)
{
    to->failure = from->failure;
    to->code = from->code;
}

void response_clear_result(struct response *response)
{
    json_document_wipe(&response->document);
    response->result = NULL;
}

void response_move_result(struct response *to, struct response *from)
{
    response_clear_result(to);
    to->document = from->document;
    to->result = from->result;
    from->document = (struct json_document){0};
    from->result = NULL;
}

void response_set_result(struct response *response, struct span text)
{
    response_clear_result(response);
    playlog_error error;
    if (server_json_parse(text, &response->document, &error) == PLAYLOG_OK)
        response->result = response->document.root;
    else
        response->failure = error;
}

static bool is_secret(const struct json *member)
{
    return span_equal(json_name(member), span_of("token")) ||
           span_equal(json_name(member), span_of("refreshToken")) ||
           span_equal(json_name(member), span_of("ticket"));
}

static void strip_secrets(struct response *response)
{
    const struct json *member = response->result ? json_first(response->result) : NULL;
    while (member && !is_secret(member))
        member = json_next(member);
    if (!member) return;

    /* The result is written and parsed again, because a document keeps its source text. */
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_object(&json);
    for (member = json_first(response->result); member; member = json_next(member)) {
        if (!is_secret(member)) json_put_value(json_key_span(&json, json_name(member)), member);
    }
    json_end_object(&json);
    response_set_result(response, buffer_span(&text));
    if (text.failed) (void)fail_no_memory(&response->failure);
    buffer_free(&text);
}

bool response_reserve(struct connection *connection)
{
    mutex_lock(&connection->mutex);
    bool has_room = connection->completions.reserved < RESERVED_MAX;
    if (has_room) connection->completions.reserved++;
    mutex_unlock(&connection->mutex);
    return has_room;
}

static bool was_reserved(const struct response *response)
{
    return response->kind == RESPONSE_REPLY ||
           (response->kind == RESPONSE_SIGNED_IN && response->tag != 0);
}

static bool is_report(const struct response *response)
{
    return response->kind == RESPONSE_ACCOUNT_STATUS || response->kind == RESPONSE_HINT ||
           response->kind == RESPONSE_REACHABILITY || response->kind == RESPONSE_NOT_KEPT ||
           response->kind == RESPONSE_RELAY_UP || response->kind == RESPONSE_RELAY_DOWN;
}

static bool supersedes(const struct response *newer, const struct response *older)
{
    return newer->kind == older->kind && newer->tag == older->tag &&
           newer->account == older->account &&
           !json_member(newer->result, "identity") == !json_member(older->result, "identity");
}

static void drop_superseded(struct completion_queue *completions, struct response *newer)
{
    for (struct response **link = &completions->queue.first; *link;) {
        struct response *older = *link;
        if (!supersedes(newer, older)) {
            completions->queue.last = older;
            link = &older->next;
            continue;
        }
        newer->topics |= older->topics;
        *link = older->next;
        completions->count--;
        response_free(older);
    }
}

static bool enqueue(struct completion_queue *completions, struct response *response)
{
    if (response->kind == RESPONSE_DATAGRAM) {
        if (completions->datagrams == DATAGRAMS_MAX) return false;
        completions->datagrams++;
    }
    if (is_report(response) && completions->count - completions->datagrams >= BACKLOG_COUNT)
        drop_superseded(completions, response);
    QUEUE_PUSH(&completions->queue, response);
    completions->count++;
    completions->has_any = true;
    return true;
}

void response_post(struct connection *connection, struct response *response)
{
    if (!response) return;
    if (response->kind == RESPONSE_REPLY && response_is_ok(response) && !response->result)
        response_set_result(response, span_of("{}"));
    strip_secrets(response);

    mutex_lock(&connection->mutex);
    bool is_queued = enqueue(&connection->completions, response);
    mutex_unlock(&connection->mutex);
    if (is_queued)
        condition_signal(&connection->completions.arrived);
    else
        response_free(response);
}

bool connection_has_response(const struct connection *connection)
{
    if (connection->transport->is_threadless) connection_step((struct connection *)connection, 0);
    return connection->completions.has_any;
}

struct response *connection_take(struct connection *connection)
{
    struct completion_queue *completions = &connection->completions;
    if (!connection_has_response(connection)) return NULL;
    mutex_lock(&connection->mutex);
    struct response *response = completions->queue.first;
    completions->queue.first = response->next;
    completions->has_any = --completions->count > 0;
    if (response->kind == RESPONSE_DATAGRAM) completions->datagrams--;
    if (was_reserved(response)) completions->reserved--;
    mutex_unlock(&connection->mutex);
    response->next = NULL;
    return response;
}

void connection_wait(struct connection *connection, int64_t timeout_ns)
{
    if (connection->transport->is_threadless) {
        connection_step(connection, timeout_ns);
        return;
    }
    int64_t start_ns = clock_steady_ns();
    int64_t left_ns = timeout_ns;
    mutex_lock(&connection->mutex);
    while (!connection->completions.has_any && left_ns > 0) {
        int64_t wait_ns = left_ns < LONG_WAIT_NS ? left_ns : LONG_WAIT_NS;
        condition_wait(&connection->completions.arrived, &connection->mutex, wait_ns);
        left_ns = timeout_ns - (clock_steady_ns() - start_ns);
    }
    mutex_unlock(&connection->mutex);
}
