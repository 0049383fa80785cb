#include "tests/io/net/given_connection.h"

#include "io/system.h"
#include "io/thread.h"
#include "tests/io/net/fast_clock.h"
#include "tests/io/net/sealed_files.h"

#include <sodium.h>
#include <stdlib.h>

#define SETTINGS                                                                                \
    "{'kind':'player','maxGamers':4,'privateSlots':0,'allowJoinInProgress':true,'properties':[" \
    "null,null,null,null,null,null,null,null]}"

#define PATIENCE_NS INT64_C(60000000000)

struct arrival {
    struct connection *connection; /* NULL once it has been given out */
    struct response *response;
};

static ARRAY(struct arrival) arrivals;
static struct connection *connections[80];
struct proxy *network;
const struct transport *chosen_transport;

void close_connection(struct connection *connection)
{
    for (size_t i = 0; i < COUNT_OF(connections); i++) {
        if (connections[i] == connection) connections[i] = NULL;
    }
    for (uint32_t i = 0; i < arrivals.count; i++) {
        if (arrivals.items[i].connection == connection) arrivals.items[i].connection = NULL;
    }
    connection_close(connection);
}

void connections_leave(void)
{
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        close_connection(connections[i]);
    for (uint32_t i = 0; i < arrivals.count; i++)
        response_free(arrivals.items[i].response);
    free(arrivals.items);
    proxy_stop(network);
    service_leave();
}

void speed_up(int factor)
{
    cr_assert_eq(setenv(SPEEDUP_VARIABLE, text("%d", factor), 1), 0);
    chosen_transport = fast_clock_transport();
}

struct connection *connection_at(const char *endpoint, const char *ca_bundle)
{
    struct configuration configuration;
    playlog_error error;
    assert_ok(
        configuration_override(endpoint, GAME, ca_bundle, "1.2", true, &configuration, &error));
    size_t place = 0;
    while (connections[place])
        cr_assert_lt(++place, COUNT_OF(connections));
    assert_ok(connection_open(&configuration, chosen_transport, &connections[place], &error));
    return connections[place];
}

struct connection *direct_connection(void)
{
    return connection_at(text("https://127.0.0.1:%d/cna/v1", server.port), CERTIFICATE);
}

struct proxy *started_network(void)
{
    if (!network) network = proxy_start(server.port, server.trust);
    return network;
}

struct connection *proxied_connection(void)
{
    return connection_at(text("http://127.0.0.1:%d/cna/v1", proxy_port(started_network())), NULL);
}

void await_requests(const char *part, uint32_t count)
{
    int64_t deadline_ns = clock_steady_ns() + PATIENCE_NS;
    while (proxy_count(network, part) < count) {
        cr_assert_lt(clock_steady_ns(), deadline_ns, "too few requests with %s", part);
        thread_pause(1000000);
    }
}

const char *sent_member(const char *part, uint32_t index, const char *path)
{
    const char *body = proxy_request(network, part, index);
    cr_assert(body, "request %u with %s was not sent", index, part);
    return string_at(json_of(span_of(body)), path);
}

void server_return(void)
{
    server_start_with("--port", text("%d", server.port));
}

uint64_t new_tag(void)
{
    static uint64_t last;
    return ++last;
}

static void collect(struct connection *connection)
{
    for (struct response *response; (response = connection_take(connection));) {
        if (!array_reserve(&arrivals, 1)) abort();
        array_push(&arrivals, (struct arrival){connection, response});
    }
}

/* Waits for a response by its tag, or if that is 0 by its kind. */
static const struct response *await(struct connection *connection, uint64_t tag,
                                    enum response_kind kind)
{
    int64_t deadline_ns = clock_steady_ns() + PATIENCE_NS;
    for (uint32_t i = 0;; i++) {
        for (collect(connection); i == arrivals.count; collect(connection)) {
            int64_t left_ns = deadline_ns - clock_steady_ns();
            cr_assert_gt(left_ns, 0, "no response came of kind %d or tag %d", kind, (int)tag);
            connection_wait(connection, left_ns);
        }
        struct arrival *arrival = &arrivals.items[i];
        if (arrival->connection != connection) continue;
        if (tag ? arrival->response->tag != tag : arrival->response->kind != kind) continue;
        arrival->connection = NULL;
        return arrival->response;
    }
}

const struct response *await_response(struct connection *connection, enum response_kind kind)
{
    return await(connection, 0, kind);
}

const struct response *await_tag(struct connection *connection, uint64_t tag)
{
    return await(connection, tag, RESPONSE_REPLY);
}

size_t count_responses(struct connection *connection, enum response_kind kind)
{
    collect(connection);
    size_t count = 0;
    for (uint32_t i = 0; i < arrivals.count; i++)
        count +=
            arrivals.items[i].connection == connection && arrivals.items[i].response->kind == kind;
    return count;
}

const char *status_of(const struct response *response)
{
    if (response->failure.result != PLAYLOG_OK)
        return playlog_result_name(response->failure.result);
    return wire_code_words.words[response->code];
}

const struct response *try_sign_in(struct connection *connection, const struct player *who,
                                   uint32_t player)
{
    uint64_t tag = new_tag();
    cr_assert(connection_sign_in(connection, tag, player, span_of(who->username),
                                 span_of(who->password)));
    return await_tag(connection, tag);
}

account_handle sign_in_as(struct connection *connection, const struct player *who, uint32_t player)
{
    const struct response *response = try_sign_in(connection, who, player);
    cr_assert_eq(response->kind, RESPONSE_SIGNED_IN, "%s %s", status_of(response),
                 response->failure.message);
    return response->account;
}

const struct response *restore_kept(struct connection *connection)
{
    uint64_t tag = new_tag();
    cr_assert(connection_restore(connection, tag));
    return await_tag(connection, tag);
}

account_handle restore_one(struct connection *connection)
{
    restore_kept(connection);
    cr_assert_eq(count_responses(connection, RESPONSE_SIGNED_IN), 1);
    return await_response(connection, RESPONSE_SIGNED_IN)->account;
}

uint64_t submit(struct connection *connection, struct connection_request request,
                const char *arguments)
{
    request.tag = new_tag();
    request.arguments = span_of(double_quoted(arguments));
    cr_assert(connection_send(connection, &request));
    return request.tag;
}

uint64_t send_op(struct connection *connection, account_handle account, const char *operation,
                 const char *arguments)
{
    return submit(
        connection,
        (struct connection_request){.account = account,
                                    .operation = protocol_operation_named(span_of(operation))},
        arguments);
}

const struct response *ask_op(struct connection *connection, account_handle account,
                              const char *operation, const char *arguments)
{
    return await_tag(connection, send_op(connection, account, operation, arguments));
}

const char *credentials_path(void)
{
    return sealed_file_in(".local/share/playlog/credentials");
}

const struct json *kept_credentials(void)
{
    return json_member(json_of(span_of(read_sealed(credentials_path()))), "credentials");
}

void enter_match(struct peer *peer, const char *match)
{
    struct connection_request request = {
        .account = peer->accounts[0],
        .operation = match ? OP_sessions_join : OP_sessions_create,
        .participants = {peer->accounts[0]},
    };
    const char *arguments = match ? text("{'session':'%s'}", match) : SETTINGS;
    const struct response *entered =
        await_tag(peer->connection, submit(peer->connection, request, arguments));
    cr_assert_str_eq(status_of(entered), "OK");
    peer->match = string_at(entered->result, "session");
    const char *digits = string_at(entered->result, "machine");
    cr_assert_eq(sodium_hex2bin(peer->machine, PROTOCOL_ID_SIZE, digits, 32, NULL, NULL, NULL), 0);

    uint64_t tag = new_tag();
    cr_assert(connection_relay_open(peer->connection, tag, span_of(peer->match), peer->accounts));
    cr_assert_eq(await_tag(peer->connection, tag)->kind, RESPONSE_RELAY_UP);
}

struct peer peer_on(struct connection *connection, const char *gamertag, const char *match)
{
    struct player who = new_account(gamertag);
    struct peer peer = {.connection = connection, .accounts = {sign_in_as(connection, &who, 0)}};
    enter_match(&peer, match);
    return peer;
}

void expect_datagram(const struct peer *to, const struct peer *from, const char *content)
{
    const struct response *response = await_response(to->connection, RESPONSE_DATAGRAM);
    cr_expect(span_equal(buffer_span(&response->bytes), span_of(content)));
    cr_expect_arr_eq(response->machine, from->machine, PROTOCOL_ID_SIZE);
}

void expect_passage(const struct peer *from, const struct peer *to, const char *content)
{
    cr_assert(connection_relay_send(from->connection, to->machine, span_of(content)));
    expect_datagram(to, from, content);
}
