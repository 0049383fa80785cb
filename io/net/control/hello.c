/* Hello, which comes before any other request and is the probe during an outage. */
#include "io/net/connection/state.h"

#define PROBE_NS_MIN SECOND_NS
#define PROBE_NS_MAX (30 * SECOND_NS)

bool connection_is_reachable(const struct connection *connection)
{
    return !connection->hello.is_unreachable;
}

static void set_reachable(struct connection *connection, bool is_reachable)
{
    if (connection_is_reachable(connection) == is_reachable) return;
    connection->hello.is_unreachable = !is_reachable;
    response_post(connection, response_new(RESPONSE_REACHABILITY, 0, 0));
    if (is_reachable) accounts_expedite(connection);
}

static void schedule_probe(struct connection *connection)
{
    backoff_fail(&connection->hello.probe, connection->now_ns, PROBE_NS_MIN, PROBE_NS_MAX);
}

void hello_note_response(struct connection *connection)
{
    /* Hello does not reset the pause, or a server that answers only hello would get no rest. */
    connection->hello.probe.pause_ns = 0;
    set_reachable(connection, true);
}

void hello_note_outage(struct connection *connection)
{
    if (connection_is_reachable(connection)) schedule_probe(connection);
    connection->hello.is_current = false;
    set_reachable(connection, false);
}

static void handle_hello(struct connection *connection, struct pending_request *request)
{
    struct hello_state *hello = &connection->hello;
    struct response *response = request->response;
    const struct json *capabilities = json_member(response->result, "capabilities");
    hello->is_pending = false;
    bool is_valid = response->code == CODE_OK && json_is(capabilities, JSON_ARRAY) &&
                    is_protocol_version(json_member(response->result, "version"));
    if (response->failure.result == PLAYLOG_OK && !is_valid)
        error_format(&response->failure, PLAYLOG_NETWORK,
                     "%s does not speak version 1 of the protocol: its answer to hello was %s",
                     connection->configuration.endpoint,
                     response->code == CODE_OK ? "malformed"
                                               : wire_code_words.words[response->code]);

    if (response->failure.result != PLAYLOG_OK) {
        if (hello->is_unreachable && hello->probe.due_ns <= connection->now_ns)
            schedule_probe(connection);
        hello_note_outage(connection);
        requests_fail_waiting(connection, 0, &(struct response){.failure = response->failure});
        return;
    }
    memset(hello->offers, 0, sizeof hello->offers);
    for (const struct json *item = json_first(capabilities); item; item = json_next(item)) {
        int capability = json_find_word(item, &capability_words);
        if (capability >= 0) hello->offers[capability] = true;
    }
    hello->is_current = true;
    set_reachable(connection, true);
}

void hello_send(struct connection *connection)
{
    if (connection->hello.is_pending) return;
    struct pending_request *request = request_new(ROLE_HELLO, OP_hello, 0, handle_hello);
    if (!request) {
        struct response status = {0};
        (void)fail_no_memory(&status.failure);
        requests_fail_waiting(connection, 0, &status);
        return;
    }
    connection->hello.is_pending = true;
    request_start(connection, request);
}

void hello_service(struct connection *connection)
{
    if (connection->hello.is_current || connection->stage != CONNECTION_OPEN) return;
    if (connection_is_due(connection, connection->hello.probe.due_ns)) hello_send(connection);
}
