#include "io/net/connection/state.h"

enum {
    PROBE_PAUSE_MS_MIN = 1000,
    PROBE_PAUSE_MS_MAX = 30000,
};

bool connection_is_reachable(const struct connection *connection)
{
    return !atomic_load(&connection->greeting.is_unreachable);
}

static void set_reachable(struct connection *connection, bool is_reachable)
{
    if (connection_is_reachable(connection) == is_reachable) return;
    atomic_store(&connection->greeting.is_unreachable, !is_reachable);
    response_post(connection, response_new(RESPONSE_REACHABILITY, 0, 0));
    if (is_reachable) accounts_note_return(connection);
}

static void plan_probe(struct connection *connection)
{
    struct greeting *greeting = &connection->greeting;
    greeting->probe_at_ns = connection_back_off(connection, &greeting->probe_pause_ms,
                                                PROBE_PAUSE_MS_MIN, PROBE_PAUSE_MS_MAX);
}

void greeting_note_answer(struct connection *connection)
{
    /* Not after a mere hello, or a server that answers nothing else would be asked without rest. */
    connection->greeting.probe_pause_ms = 0;
    set_reachable(connection, true);
}

void greeting_note_outage(struct connection *connection)
{
    if (connection_is_reachable(connection)) plan_probe(connection);
    connection->greeting.is_current = false;
    set_reachable(connection, false);
}

bool greeting_offers(const struct greeting *greeting, enum capability capability)
{
    if (!greeting->capabilities) return false;
    struct span wanted = span_of(capability_words.words[capability]);
    for (const struct json *item = json_first(greeting->capabilities); item;
         item = json_next(item)) {
        if (json_kind(item) == JSON_STRING && span_equal(json_text(item), wanted)) return true;
    }
    return false;
}

static bool is_hello(const struct response *answer)
{
    int64_t version = 0;
    return answer->code == CODE_OK &&
           json_get_plain_int(json_member(answer->result, "version"), &version) && version == 1 &&
           json_is(json_member(answer->result, "capabilities"), JSON_ARRAY);
}

static void take_hello(struct connection *connection, struct call *call)
{
    struct greeting *greeting = &connection->greeting;
    struct response *answer = call->answer;
    greeting->is_asking = false;
    if (answer->failure.result == PLAYLOG_OK && !is_hello(answer))
        error_format(&answer->failure, PLAYLOG_NETWORK,
                     "%s does not speak version 1 of the protocol: its answer to hello was %s",
                     connection->configuration.endpoint,
                     answer->code == CODE_OK ? "malformed" : wire_code_words.words[answer->code]);

    if (answer->failure.result != PLAYLOG_OK) {
        if (!connection_is_reachable(connection) && greeting->probe_at_ns <= connection->now_ns)
            plan_probe(connection);
        greeting_note_outage(connection);
        calls_fail_ungreeted(connection, &answer->failure);
        return;
    }
    json_document_free(&greeting->document);
    greeting->document = answer->document;
    greeting->capabilities = json_member(answer->result, "capabilities");
    answer->document = (struct json_document){0};
    greeting->is_current = true;
    set_reachable(connection, true);
}

void greeting_ask(struct connection *connection)
{
    if (connection->greeting.is_asking) return;
    struct call *call = call_new(OP_hello, 0, take_hello);
    if (!call) {
        playlog_error error;
        (void)fail_no_memory(&error);
        calls_fail_ungreeted(connection, &error);
        return;
    }
    call->role = CALL_HELLO;
    connection->greeting.is_asking = true;
    call_start(connection, call);
}

void greeting_tend(struct connection *connection)
{
    struct greeting *greeting = &connection->greeting;
    if (greeting->is_current || connection->stage != CONNECTION_OPEN) return;
    if (connection_is_due(connection, greeting->probe_at_ns)) greeting_ask(connection);
}
