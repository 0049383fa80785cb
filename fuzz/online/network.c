#include "fuzz/online/network.h"

#include "io/net/connection.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct network network;

struct signed_in {
    char token[HASH_DIGITS + 1];
};

struct connection {
    struct response *first;
    struct response **end;
    bool is_reachable;
};

struct parcel {
    struct connection *connection; /* NULL once that is closed: the request may still arrive. */
    uint64_t tag;
    bool is_sign_in;
    uint32_t player;
    struct buffer body;
};

static ARRAY(struct parcel) parcels;
static ARRAY(struct signed_in) accounts;
static ARRAY(struct connection *) lines;
static _Thread_local int64_t skipped_ns;

void network_pass(int64_t ns)
{
    skipped_ns += ns;
}

static void give(struct connection *connection, struct response response)
{
    *connection->end = must_allocate(1, sizeof response);
    **connection->end = response;
    connection->end = &(*connection->end)->next;
}

static void set_reachable(struct connection *connection, bool is_reachable)
{
    if (connection->is_reachable != is_reachable)
        give(connection, (struct response){.kind = RESPONSE_REACHABILITY});
    connection->is_reachable = is_reachable;
}

static struct buffer serve(struct span body)
{
    struct server_request errand = {0};
    put_bytes(&errand.body, body.data, body.size);
    box_serve(&network.box, &errand, NULL, NULL);
    struct buffer answer = errand.answer;
    errand.answer = (struct buffer){0};
    server_request_free(&errand);
    network.requests++;
    return answer;
}

static void copy_member(const struct json *object, const char *name, char *to, size_t size)
{
    (void)snprintf(to, size, "%s", json_text(json_member(object, name)).data);
}

static void take_credentials(struct response *response)
{
    struct signed_in account;
    const struct json *identity = json_member(response->result, "identity");
    copy_member(response->result, "token", account.token, sizeof account.token);
    copy_member(identity, "userId", response->user_id, sizeof response->user_id);
    copy_member(identity, "gamertag", response->gamertag, sizeof response->gamertag);
    must_append(&accounts, account);
    response->kind = RESPONSE_SIGNED_IN;
    response->account = accounts.count;
}

static bool befalls(uint64_t *count, uint32_t odds)
{
    bool does = network.is_faulty && one_in(&network.dice, odds);
    *count += does;
    return does;
}

static uint32_t count_descendants(const struct json *value)
{
    uint32_t count = 0;
    for (const struct json *item = json_first(value); item; item = json_next(item))
        count += 1 + count_descendants(item);
    return count;
}

/* Copies a value, with `false` in place of the descendant at which `countdown` reaches zero. */
static void copy_garbled(struct json_writer *json, const struct json *value, int64_t *countdown)
{
    bool is_object = json_is(value, JSON_OBJECT);
    if (!is_object && !json_is(value, JSON_ARRAY)) {
        json_put_value(json, value);
        return;
    }
    (is_object ? json_begin_object : json_begin_array)(json);
    for (const struct json *item = json_first(value); item; item = json_next(item)) {
        if (is_object) json_key_span(json, json_name(item));
        if ((*countdown)-- == 0)
            json_put_bool(json, false);
        else
            copy_garbled(json, item, countdown);
    }
    (is_object ? json_end_object : json_end_array)(json);
}

/* Gives a member of the result, at any depth, a value of the wrong type. */
static void garble(struct response *response)
{
    uint32_t count = response->result ? count_descendants(response->result) : 0;
    if (count == 0) return;
    int64_t countdown = roll_below(&network.dice, count);
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    copy_garbled(&json, response->result, &countdown);
    json_document_free(&response->document);
    if (json_parse(buffer_span(&text), "answer", (struct json_options){0}, &response->document,
                   &response->failure) != PLAYLOG_OK)
        give_up(response->failure.message);
    response->result = response->document.root;
    buffer_free(&text);
}

static void answer(const struct parcel *parcel, struct span envelope)
{
    struct response response = {.tag = parcel->tag, .player = parcel->player};
    if (envelope.size == 0) {
        error_format(&response.failure, PLAYLOG_NETWORK, "no answer came");
    } else {
        if (json_parse(envelope, "answer", (struct json_options){0}, &response.document,
                       &response.failure) != PLAYLOG_OK)
            give_up(response.failure.message);
        response.code = (enum wire_code)vocabulary_find(
            &wire_code_words, json_text(json_member(response.document.root, "error")));
        response.result = json_member(response.document.root, "result");
        if (parcel->is_sign_in && response.code == CODE_OK) take_credentials(&response);
        if (befalls(&network.garbled, 12)) garble(&response);
    }
    set_reachable(parcel->connection, envelope.size > 0);
    give(parcel->connection, response);
}

static void deliver(struct parcel parcel)
{
    struct buffer envelope = {0};
    if (!network.is_down && !befalls(&network.lost_requests, 15))
        envelope = serve(buffer_span(&parcel.body));
    if (envelope.size > 0 && befalls(&network.server_crashes, 60) &&
        box_restart(&network.box, true) != PLAYLOG_OK)
        give_up(network.box.error.message);
    if (befalls(&network.lost_replies, 10)) envelope.size = 0;
    if (parcel.connection) answer(&parcel, buffer_span(&envelope));
    buffer_free(&envelope);

    /* Its twin may come at any later time, and nobody hears the answer. */
    parcel.connection = NULL;
    if (befalls(&network.doubled, 10))
        must_append(&parcels, parcel);
    else
        buffer_free(&parcel.body);
}

uint32_t network_step(void)
{
    for (uint32_t left = parcels.count, place = 0; left > 0; left--) {
        if (befalls(&network.delayed, 3)) {
            place++;
            continue;
        }
        struct parcel parcel = parcels.items[place];
        memmove(&parcels.items[place], &parcels.items[place + 1],
                (--parcels.count - place) * sizeof parcel);
        deliver(parcel);
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        if (!network.is_down && one_in(&network.dice, 2)) set_reachable(lines.items[i], true);
    }
    return parcels.count;
}

/* Leaves the arguments' object open. */
static struct json_writer begin_request(struct parcel *parcel, const char *operation,
                                        struct span id, account_handle account)
{
    static uint64_t last_id;
    char fresh[32];
    (void)snprintf(fresh, sizeof fresh, "fresh-%" PRIu64, ++last_id);
    struct json_writer json = json_writer_of(&parcel->body, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), 1);
    json_put_string(json_key(&json, "id"), id.size > 0 ? id : span_of(fresh));
    json_put_text(json_key(&json, "game"), SIMULATED_TITLE);
    json_put_text(json_key(&json, "op"), operation);
    if (account) json_put_text(json_key(&json, "token"), accounts.items[account - 1].token);
    json_begin_object(json_key(&json, "args"));
    return json;
}

static bool end_request(struct parcel *parcel, struct json_writer *json)
{
    json_end_object(json);
    json_end_object(json);
    must_append(&parcels, *parcel);
    return true;
}

/* The linker sends each of the engine's calls of NAME to __wrap_NAME. */
#define WRAPPER(name) __typeof__(name) __wrap_##name
/* NOLINTBEGIN(bugprone-reserved-identifier) */
int64_t __real_clock_steady_ns(void);
WRAPPER(clock_steady_ns);
WRAPPER(connection_open);
WRAPPER(connection_close);
WRAPPER(connection_sign_in);
WRAPPER(connection_sign_out);
WRAPPER(connection_send);
WRAPPER(connection_relay_close);
WRAPPER(connection_has_response);
WRAPPER(connection_take);
WRAPPER(response_free);
WRAPPER(connection_wait);
WRAPPER(connection_is_reachable);
WRAPPER(connection_has_event_channel);

int64_t __wrap_clock_steady_ns(void)
{
    return __real_clock_steady_ns() + skipped_ns;
}

playlog_result __wrap_connection_open(const struct configuration *configuration,
                                      const struct transport *transport,
                                      struct connection **connection, playlog_error *error)
{
    (void)transport;
    (void)configuration;
    (void)error;
    *connection = must_allocate(1, sizeof **connection);
    **connection = (struct connection){.end = &(*connection)->first, .is_reachable = true};
    must_append(&lines, *connection);
    return PLAYLOG_OK;
}

void __wrap_connection_close(struct connection *connection)
{
    for (uint32_t i = 0; i < parcels.count; i++) {
        if (parcels.items[i].connection == connection) parcels.items[i].connection = NULL;
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        if (lines.items[i] == connection) lines.items[i] = lines.items[--lines.count];
    }
    while (connection->first)
        __wrap_response_free(__wrap_connection_take(connection));
    free(connection);
}

bool __wrap_connection_sign_in(struct connection *connection, uint64_t tag, uint32_t player,
                               struct span username, struct span password)
{
    struct parcel parcel = {connection, tag, true, .player = player};
    struct json_writer json = begin_request(&parcel, "auth.login", span_of(""), 0);
    json_put_string(json_key(&json, "username"), username);
    json_put_string(json_key(&json, "password"), password);
    return end_request(&parcel, &json);
}

void __wrap_connection_sign_out(struct connection *connection, account_handle account, bool forgets)
{
    (void)connection;
    if (!forgets) return;
    struct parcel parcel = {0};
    struct json_writer json = begin_request(&parcel, "auth.logout", span_of(""), account);
    end_request(&parcel, &json);
}

bool __wrap_connection_send(struct connection *connection, const struct connection_request *request)
{
    struct parcel parcel = {connection, .tag = request->tag};
    struct json_document arguments;
    if (wire_parse(request->arguments, &arguments) != CODE_OK)
        give_up("the engine has written bad arguments");
    struct json_writer json = begin_request(&parcel, protocol_operations[request->operation].name,
                                            request->id, request->account);
    for (const struct json *member = json_first(arguments.root); member; member = json_next(member))
        json_put_value(json_key_span(&json, json_name(member)), member);
    json_document_free(&arguments);
    if (request->participants[0]) {
        json_begin_array(json_key(&json, "participants"));
        for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX && request->participants[i]; i++)
            json_put_text(&json, accounts.items[request->participants[i] - 1].token);
        json_end_array(&json);
    }
    return end_request(&parcel, &json);
}

void __wrap_connection_relay_close(struct connection *connection)
{
    (void)connection;
}

bool __wrap_connection_has_response(const struct connection *connection)
{
    return connection->first != NULL;
}

struct response *__wrap_connection_take(struct connection *connection)
{
    struct response *response = connection->first;
    if (response) connection->first = response->next;
    if (!connection->first) connection->end = &connection->first;
    return response;
}

void __wrap_response_free(struct response *response)
{
    json_document_free(&response->document);
    free(response);
}

void __wrap_connection_wait(struct connection *connection, int64_t timeout_ns)
{
    network_step();
    if (!connection->first) network_pass(10 * timeout_ns);
}

bool __wrap_connection_is_reachable(const struct connection *connection)
{
    return connection->is_reachable;
}

bool __wrap_connection_has_event_channel(const struct connection *connection,
                                         account_handle account)
{
    (void)connection;
    (void)account;
    return false;
}
/* NOLINTEND(bugprone-reserved-identifier) */
