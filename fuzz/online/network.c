#include "fuzz/online/world.h"
#include "io/net/http/envelope.h"
#include "io/net/realtime/websocket.h"
#include "io/simulation/transport.h"

#include <stdio.h>
#include <stdlib.h>

#define CONNECT_TIMEOUT_NS (3 * SECOND_NS)
#define WAIT_STEP_NS (20 * MILLISECOND_NS)

/* A request on its way to the server, or its response on the way back. */
struct http_exchange {
    struct network_interface *interface;
    struct transfer *transfer; /* NULL if nobody waits. The request may still arrive. */
    struct buffer request;
    bool is_returning;
    int64_t due_ns;
    int64_t timeout_at_ns;
    playlog_ticks clock_read; /* A sync read its clock at this true time. It is 0 for the rest. */

    enum transfer_state outcome;
    struct buffer response;
    bool is_intact;
};

struct refresh_token {
    char digits[PROTOCOL_SECRET_DIGITS];
};

/*
 * The sign-in that a machine has stored for a person. One that a later sign-in or a sign-out has
 * displaced is not followed, since only running games remember its latest token.
 */
struct stored_sign_in {
    struct refresh_token current;
    ARRAY(struct refresh_token) replaced;
};

static ARRAY(struct http_exchange) exchanges;
static struct stored_sign_in sign_ins[MACHINES_MAX][PEOPLE];
static uint64_t fingerprint;

uint64_t network_fingerprint(void)
{
    return fingerprint;
}

void network_cut_off(struct network_interface *interface, int64_t ns)
{
    interface->down_until_ns = clock_steady_ns() + ns;
    counts.outages++;
}

bool network_is_down(const struct network_interface *interface)
{
    return clock_steady_ns() < interface->down_until_ns;
}

int64_t network_arrival_ns(void)
{
    uint32_t ms_max = fault_happens(&counts.delayed, 12) ? 1500 : 30;
    return clock_steady_ns() + (1 + pick(ms_max)) * MILLISECOND_NS;
}

static uint32_t count_descendants(const struct json *value)
{
    uint32_t count = 0;
    for (const struct json *item = json_first(value); item; item = json_next(item))
        count += 1 + count_descendants(item);
    return count;
}

/* Copies a value, with another type for the descendant at which `countdown` reaches zero. */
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
        bool flag = false;
        if ((*countdown)-- != 0)
            copy_garbled(json, item, countdown);
        else if (json_get_bool(item, &flag))
            json_put_int(json, 0);
        else
            json_put_bool(json, false);
    }
    (is_object ? json_end_object : json_end_array)(json);
}

/* Gives a member of the result, at any depth, a value of the wrong type. */
static void garble(struct buffer *response)
{
    struct response_envelope envelope;
    playlog_error error;
    expect(response_envelope_parse(buffer_span(response), &envelope, &error) == PLAYLOG_OK);
    /* A hello that lacks a capability would be a lie. */
    uint32_t count =
        json_member(envelope.result, "capabilities") ? 0 : count_descendants(envelope.result);
    int64_t countdown = count > 0 ? (int64_t)pick(count) : -1;
    response->size = 0;
    struct json_writer json = json_writer_of(response, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), PROTOCOL_VERSION);
    json_put_string(json_key(&json, "id"), envelope.id);
    json_put_text(json_key(&json, "error"), wire_code_words.words[envelope.code]);
    copy_garbled(json_key(&json, "result"), envelope.result, &countdown);
    json_end_object(&json);
    json_document_free(&envelope.document);
}

static bool contains(const struct buffer *text, const char *part)
{
    return span_find(buffer_span(text), span_of(part)) != SIZE_MAX;
}

/* Copies the refresh token in a request or response, and returns whether there is one. */
static bool find_refresh_token(const struct buffer *text, struct refresh_token *token)
{
    struct span opening = span_of("\"refreshToken\":\"");
    size_t at = span_find(buffer_span(text), opening);
    if (at == SIZE_MAX || text->size < at + opening.size + sizeof *token) return false;
    memcpy(token, text->data + at + opening.size, sizeof *token);
    return true;
}

void network_note_sign_out(const struct network_interface *interface, uint32_t person)
{
    sign_ins[interface->machine][person].current = (struct refresh_token){{0}};
    sign_ins[interface->machine][person].replaced.count = 0;
}

/*
 * A sign-in is over once the server refuses its newest token, and its machine then deletes that.
 * Another game there has only an older one to learn the same with, which can do no more harm.
 */
static void note_refusal(const struct http_exchange *exchange)
{
    struct refresh_token sent;
    if (!find_refresh_token(&exchange->request, &sent) ||
        !contains(&exchange->response, "\"UNAUTHENTICATED\""))
        return;
    for (uint32_t person = 0; person < PEOPLE; person++) {
        if (memcmp(&sign_ins[exchange->interface->machine][person].current, &sent, sizeof sent) ==
            0)
            network_note_sign_out(exchange->interface, person);
    }
}

/* Follows the tokens in a response that has reached a game. */
static void note_tokens(const struct http_exchange *exchange)
{
    struct refresh_token sent;
    struct refresh_token received;
    if (!find_refresh_token(&exchange->response, &received)) return;
    bool is_refresh = find_refresh_token(&exchange->request, &sent);
    counts.renewals += is_refresh;
    for (uint32_t person = 0; person < PEOPLE; person++) {
        struct stored_sign_in *stored = &sign_ins[exchange->interface->machine][person];
        if (!is_refresh && contains(&exchange->request, gamertags[person])) {
            network_note_sign_out(exchange->interface, person);
            stored->current = received;
        } else if (is_refresh && exchange->is_intact &&
                   memcmp(&stored->current, &sent, sizeof sent) == 0) {
            must_append(&stored->replaced, sent);
            stored->current = received;
        }
    }
}

/* The server would take a token that is used twice for a stolen one, and sign its owner out. */
static void check_refresh(const struct http_exchange *exchange)
{
    struct refresh_token token;
    if (!find_refresh_token(&exchange->request, &token)) return;
    for (uint32_t person = 0; person < PEOPLE; person++) {
        const struct stored_sign_in *stored = &sign_ins[exchange->interface->machine][person];
        for (uint32_t i = 0; i < stored->replaced.count; i++)
            expect_that(memcmp(&stored->replaced.items[i], &token, sizeof token) != 0,
                        "no game sends a refresh token that its machine has seen replaced");
    }
}

static playlog_ticks find_clock_read(const struct http_exchange *exchange)
{
    struct span opening = span_of("\"clockTicks\":");
    size_t at = span_find(buffer_span(&exchange->request), opening);
    if (at == SIZE_MAX) return 0;
    playlog_ticks shown = strtoll(exchange->request.data + at + opening.size, NULL, 10);
    return shown - world.clock_errors[exchange->interface->machine];
}

static void time_sync(const struct http_exchange *exchange)
{
    playlog_ticks delay = true_time() - exchange->clock_read;
    if (exchange->clock_read != 0 && delay > world.longest_sync) world.longest_sync = delay;
}

bool network_carries_sync(void)
{
    for (uint32_t i = 0; i < exchanges.count; i++) {
        if (exchanges.items[i].clock_read != 0) return true;
    }
    return false;
}

static void withhold_sync(struct buffer *response)
{
    size_t at = span_find(buffer_span(response), span_of("\"playlog-sync\""));
    if (at != SIZE_MAX) response->data[at + 1] = 'x';
}

static void serve(struct http_exchange *exchange)
{
    time_sync(exchange);
    struct server_request request = {0};
    put_bytes(&request.body, exchange->request.data, exchange->request.size);
    box_serve(&world.box, &request, NULL, NULL);
    put_bytes(&exchange->response, request.response.data, request.response.size);
    for (uint32_t i = 0; i < request.hints.count; i++)
        streams_hint(request.hints.items[i].account, request.hints.items[i].topics);
    server_request_free(&request);
    if (world.withholds_sync) withhold_sync(&exchange->response);
    counts.requests++;
    counts.cna_commits += contains(&exchange->request, "leaderboards.game.commit");
    if (environment_get("SIMULATE_TRACE"))
        printf("%.3f s\n> %.*s\n< %.*s\n", (double)clock_steady_ns() / SECOND_NS,
               (int)exchange->request.size, exchange->request.data, (int)exchange->response.size,
               exchange->response.data);
    counts.rewinds += contains(&exchange->response, "\"rewind\":true");
    counts.expired_tokens += contains(&exchange->response, "\"UNAUTHENTICATED\"");

    if (!fault_happens(&counts.server_crashes, 150)) return;
    if (box_restart(&world.box, true) != PLAYLOG_OK) give_up(world.box.error.message);
    streams_note_crash();
}

/* The game learns of a loss from a reset socket, or only from its timeout. */
static void lose(struct http_exchange *exchange)
{
    exchange->outcome = TRANSFER_LOST;
    if (pick(8) == 0) exchange->due_ns = exchange->timeout_at_ns;
}

static void arrive_at_server(struct http_exchange *exchange)
{
    exchange->is_returning = true;
    exchange->due_ns = network_arrival_ns();
    if (fault_happens(&counts.lost_requests, 15)) {
        lose(exchange);
        return;
    }
    serve(exchange);
    exchange->outcome = TRANSFER_DONE;
    if (fault_happens(&counts.lost_replies, 10))
        lose(exchange);
    else if (fault_happens(&counts.garbled, 12))
        garble(&exchange->response);
    else if (fault_happens(&counts.corrupted, 100))
        exchange->response.size = pick((uint32_t)exchange->response.size);
    else
        exchange->is_intact = true;
}

static void arrive_at_game(struct http_exchange *exchange, enum transfer_state outcome)
{
    struct transfer *transfer = exchange->transfer;
    exchange->transfer = NULL;
    exchange->interface->has_activity = true;
    transfer->state = outcome;
    if (outcome != TRANSFER_DONE) {
        error_format(&transfer->failure, PLAYLOG_NETWORK, "no answer came");
        return;
    }
    transfer->http_status = 200;
    put_bytes(&transfer->body, exchange->response.data, exchange->response.size);
    note_refusal(exchange);
    note_tokens(exchange);
    time_sync(exchange);
}

/* Returns false once the exchange is over. */
static bool advance_exchange(struct http_exchange *exchange)
{
    int64_t now_ns = clock_steady_ns();
    if (!exchange->is_returning && now_ns >= exchange->due_ns) arrive_at_server(exchange);
    if (!exchange->transfer) return !exchange->is_returning;
    bool is_held = exchange->outcome == TRANSFER_DONE && network_is_down(exchange->interface);
    if (exchange->is_returning && now_ns >= exchange->due_ns && !is_held)
        arrive_at_game(exchange, exchange->outcome);
    else if (now_ns >= exchange->timeout_at_ns)
        arrive_at_game(exchange, TRANSFER_LOST);
    return true;
}

void network_advance(void)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < exchanges.count; i++) {
        struct http_exchange *exchange = &exchanges.items[i];
        if (advance_exchange(exchange)) {
            exchanges.items[kept++] = *exchange;
        } else {
            buffer_free(&exchange->request);
            buffer_free(&exchange->response);
        }
    }
    exchanges.count = kept;
    streams_advance();
}

void network_drain(void)
{
    while (exchanges.count > 0 || streams_advance() > 0)
        world_pass_time(SECOND_NS);
    for (uint32_t i = 0; i < MACHINES_MAX * PEOPLE; i++)
        sign_ins[i / PEOPLE][i % PEOPLE].replaced.count = 0;
}

static void post(struct network_interface *interface, struct transfer *transfer,
                 const struct transfer_options *options)
{
    struct span body = options->post.body;
    struct http_exchange exchange = {interface, transfer, .due_ns = network_arrival_ns()};
    exchange.timeout_at_ns = clock_steady_ns() + options->post.timeout_ms * MILLISECOND_NS;
    put_bytes(&exchange.request, body.data, body.size);
    exchange.clock_read = find_clock_read(&exchange);
    check_refresh(&exchange);
    counts.resends += options->post.needs_new_socket;
    for (size_t i = 0; i < body.size; i++)
        fingerprint = fingerprint * 31 + (uint8_t)body.data[i];

    if (network_is_down(interface)) {
        exchange.is_returning = true;
        exchange.outcome = TRANSFER_FAILED;
        if (pick(2) == 0) exchange.due_ns += CONNECT_TIMEOUT_NS;
    } else if (fault_happens(&counts.doubled, 10)) {
        /* The copy may arrive much later, and nobody hears its response. */
        struct http_exchange copy = {.due_ns = exchange.due_ns + pick(5000) * MILLISECOND_NS};
        copy.clock_read = exchange.clock_read;
        put_bytes(&copy.request, body.data, body.size);
        must_append(&exchanges, copy);
    }
    must_append(&exchanges, exchange);
}

static bool start_transfer(void *interface, struct transfer *transfer,
                           const struct transfer_options *options)
{
    expect(options->kind != TRANSFER_DOWNLOAD); /* Nothing in the world has a picture. */
    transfer->handle = interface;
    if (options->kind == TRANSFER_STREAM)
        stream_open(interface, transfer);
    else
        post(interface, transfer, options);
    return true;
}

static void end_transfer(void *interface, struct transfer *transfer)
{
    (void)interface;
    if (stream_close(transfer)) return;
    for (uint32_t i = 0; i < exchanges.count; i++) {
        if (exchanges.items[i].transfer == transfer) exchanges.items[i].transfer = NULL;
    }
}

/* Time passes for the whole world, while the other games stand still. */
static void wait_for_activity(void *state, int64_t until_ns)
{
    struct network_interface *interface = state;
    for (int64_t left_ns; !interface->has_activity && (left_ns = until_ns - clock_steady_ns()) > 0;)
        world_pass_time(left_ns < WAIT_STEP_NS ? left_ns : WAIT_STEP_NS);
    interface->has_activity = false;
}

const struct transport simulated_transport = {
    .is_threadless = true,
    .framing = &websocket_framing,
    .open = simulated_open,
    .close = simulated_ignore,
    .start = start_transfer,
    .end = end_transfer,
    .read = stream_read,
    .write = stream_write,
    .wait = wait_for_activity,
    .wake = simulated_ignore,
    .now_ns = simulated_now_ns,
};
