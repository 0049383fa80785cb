#include "io/json/writer.h"
#include "io/net/connection/state.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    PROMISED_MAX = 4096,
    DATAGRAMS_MAX = 2048,
    /* From here on the game is not looking, and only the latest of each report is kept. */
    BACKLOG_COUNT = 64,
};

struct response *response_new(enum response_kind kind, uint64_t tag, account_handle account)
{
    struct response *response = calloc(1, sizeof *response);
    if (!response) return NULL;
    response->kind = kind;
    response->tag = tag;
    response->account = account;
    return response;
}

void response_free(struct response *response)
{
    if (!response) return;
    json_document_wipe(&response->document);
    buffer_free(&response->bytes);
    free(response);
}

bool response_reserve(struct connection *connection)
{
    mutex_lock(&connection->mutex);
    bool has_room = connection->response.promised < PROMISED_MAX;
    if (has_room) connection->response.promised++;
    mutex_unlock(&connection->mutex);
    return has_room;
}

static bool is_promised(const struct response *response)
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

static void drop_superseded(struct completion_queue *stand, struct response *newer)
{
    stand->last = NULL;
    for (struct response **link = &stand->first; *link;) {
        struct response *older = *link;
        if (!supersedes(newer, older)) {
            stand->last = older;
            link = &older->next;
            continue;
        }
        newer->topics |= older->topics;
        *link = older->next;
        stand->count--;
        response_free(older);
    }
}

static bool stand_add(struct completion_queue *stand, struct response *response)
{
    if (response->kind == RESPONSE_DATAGRAM) {
        if (stand->datagrams == DATAGRAMS_MAX) return false;
        stand->datagrams++;
    }
    if (is_report(response) && stand->count - stand->datagrams >= BACKLOG_COUNT)
        drop_superseded(stand, response);
    response->next = NULL;
    if (stand->last)
        stand->last->next = response;
    else
        stand->first = response;
    stand->last = response;
    stand->count++;
    atomic_store(&stand->has_any, true);
    return true;
}

void response_post(struct connection *connection, struct response *response)
{
    if (!response) return;
    if (response->kind == RESPONSE_REPLY && response_is_ok(response) && !response->result)
        response_set_result(response, span_of("{}"));
    response_strip_secrets(response);

    mutex_lock(&connection->mutex);
    bool is_added = stand_add(&connection->response, response);
    mutex_unlock(&connection->mutex);
    if (is_added)
        condition_signal(&connection->response.arrived);
    else
        response_free(response);
}

bool connection_has_response(const struct connection *connection)
{
    return atomic_load(&connection->response.has_any);
}

struct response *connection_take(struct connection *connection)
{
    if (!connection_has_response(connection)) return NULL;
    struct completion_queue *stand = &connection->response;
    mutex_lock(&connection->mutex);
    struct response *response = stand->first;
    if (response) {
        stand->first = response->next;
        response->next = NULL;
        stand->count--;
        if (response->kind == RESPONSE_DATAGRAM) stand->datagrams--;
        if (is_promised(response)) stand->promised--;
    }
    if (!stand->first) {
        stand->last = NULL;
        atomic_store(&stand->has_any, false);
    }
    mutex_unlock(&connection->mutex);
    return response;
}

void connection_wait(struct connection *connection, int64_t timeout_ns)
{
    int64_t start_ns = clock_steady_ns();
    int64_t left_ns = timeout_ns;
    mutex_lock(&connection->mutex);
    while (!connection->response.first && left_ns > 0) {
        int64_t wait_ns = left_ns < LONG_WAIT_NS ? left_ns : LONG_WAIT_NS;
        condition_wait(&connection->response.arrived, &connection->mutex, wait_ns);
        left_ns = timeout_ns - (clock_steady_ns() - start_ns);
    }
    mutex_unlock(&connection->mutex);
}

void response_copy_verdict(struct response *to, const struct response *from)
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

void response_strip_secrets(struct response *response)
{
    const struct json *member = response->result ? json_first(response->result) : NULL;
    while (member && !is_secret(member))
        member = json_next(member);
    if (!member) return;

    /* Written anew, as the document keeps its source. */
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
