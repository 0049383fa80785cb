/* Requests on their way, and the update that takes in what has come. */
#include "engine/online/matches/venue.h"
#include "engine/online/online.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    UPDATE_NS_MAX = 250000,
    WAIT_NS = 20000000,
};

/* How long a call waits for the server to answer what is safe in the outbox. */
#define RECEIPT_PATIENCE_NS (5 * SECOND_NS)
#define CLOSING_PATIENCE_NS (2 * SECOND_NS)

playlog_result online_open(playlog_client *client, const struct configuration *configuration,
                           const struct transport *transport, bool restores)
{
    struct online *online = client->online = calloc(1, sizeof *online);
    if (!online) return fail_no_memory(&client->error);
    online->restores = restores;
    put_span(&online->scope, span_of(configuration->endpoint));
    put_span(&online->scope, span_of(configuration->game_id));
    if (online->scope.failed) return fail_no_memory(&client->error);
    return connection_open(configuration, transport, &online->connection, &client->error);
}

void online_serve_script(playlog_client *client)
{
    if (client->online) client->online->is_scripted = true;
}

void link_free(struct link *link)
{
    courier_stop(&link->courier);
    decoded_free(&(struct decoded){.texts = link->texts});
    for (enum service_call request = 0; request < CALL_COUNT; request++)
        buffer_free(&link->known[request].rows);
    *link = (struct link){0};
}

void online_free(struct online *online)
{
    if (!online) return;
    connection_close(online->connection);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        link_free(&online->links[player]);
    for (uint32_t i = 0; i < online->exchanges.count; i++)
        decoded_free(&online->exchanges.items[i].decoded);
    free(online->exchanges.items);
    venue_free(online->venue);
    buffer_free(&online->scope);
    buffer_free(&online->arguments);
    free(online);
}

struct link *link_of(const playlog_client *client, uint32_t seat)
{
    for (uint32_t player = 0; client->online && seat != 0 && player < PLAYLOG_PLAYERS_MAX;
         player++) {
        if (client->online->links[player].seat == seat) return &client->online->links[player];
    }
    return NULL;
}

struct json_writer *online_arguments(playlog_client *client)
{
    struct online *online = client->online;
    buffer_rewind(&online->arguments, 0);
    online->json = json_writer_of(&online->arguments, JSON_COMPACT);
    json_begin_object(&online->json);
    return &online->json;
}

playlog_result online_make_room(playlog_client *client)
{
    return array_reserve(&client->online->exchanges, 1) ? PLAYLOG_OK
                                                        : fail_no_memory(&client->error);
}

struct exchange *online_add(playlog_client *client, struct exchange exchange)
{
    struct online *online = client->online;
    if (!array_reserve(&online->exchanges, 1)) return NULL;
    exchange.tag = ++online->last_tag;
    array_push(&online->exchanges, exchange);
    return &online->exchanges.items[online->exchanges.count - 1];
}

void online_withhold(playlog_client *client, struct exchange *exchange, playlog_result failure)
{
    exchange->unsent = failure;
    client->online->has_unsent = true;
}

void online_sent(playlog_client *client, struct exchange *exchange, bool is_sent)
{
    if (is_sent) return;
    bool has_left = exchange->seat != 0 && !link_of(client, exchange->seat);
    online_withhold(client, exchange, has_left ? PLAYLOG_SIGNED_OUT : PLAYLOG_NO_MEMORY);
}

bool online_send(playlog_client *client, struct exchange exchange,
                 struct connection_request request)
{
    struct online *online = client->online;
    struct exchange *added = online_add(client, exchange);
    if (!added) return false;
    const struct link *link = link_of(client, exchange.seat);
    json_end_object(&online->json);
    request.tag = added->tag;
    request.account = link ? link->account : 0;
    request.arguments = buffer_span(&online->arguments);
    online_sent(client, added,
                link && !online->arguments.failed && connection_send(online->connection, &request));
    return true;
}

playlog_result online_submit(playlog_client *client, struct input *input)
{
    struct session *session = &client->session;
    if (!session->remote->is_arriving) {
        client_read_clock(client);
        TRY(session_submit(session, &(struct input){.event.type = EVENT_arrival}).result);
    }
    return session_submit(session, input).result;
}

playlog_result online_submit_about(playlog_client *client, uint32_t seat, struct event event)
{
    const struct session *session = &client->session;
    struct input input = {event,
                          names_get(&session->gamertags, session_seat(session, seat)->name_id)};
    event_set_gamer(&input.event, session_gamer(session, input.gamertag));
    return online_submit(client, &input);
}

playlog_result outcome_of(const struct response *response)
{
    static const playlog_result outcomes[CODE_COUNT] = {
        [CODE_UNKNOWN_OPERATION] = PLAYLOG_NOT_AVAILABLE,
        [CODE_UNKNOWN_TITLE] = PLAYLOG_NOT_AVAILABLE,
        [CODE_UPDATE_REQUIRED] = PLAYLOG_UPDATE_REQUIRED,
        [CODE_INVALID_ARGUMENT] = PLAYLOG_INVALID_ARGUMENT,
        [CODE_LIMIT_EXCEEDED] = PLAYLOG_LIMIT_EXCEEDED,
        [CODE_RATE_LIMITED] = PLAYLOG_RATE_LIMITED,
        [CODE_AUTHENTICATION_FAILED] = PLAYLOG_AUTHENTICATION_FAILED,
        [CODE_UNAUTHENTICATED] = PLAYLOG_SIGNED_OUT,
        [CODE_NOT_AUTHORIZED] = PLAYLOG_NO_PRIVILEGE,
        [CODE_NOT_FOUND] = PLAYLOG_NOT_FOUND,
        [CODE_INVALID_STATE] = PLAYLOG_INVALID_OPERATION,
        [CODE_CONFLICT] = PLAYLOG_INVALID_OPERATION,
        [CODE_NOT_SUPPORTED] = PLAYLOG_NOT_SUPPORTED,
        [CODE_SESSION_FULL] = PLAYLOG_MATCH_FULL,
        [CODE_REMOVED_BY_HOST] = PLAYLOG_REMOVED_BY_HOST,
    };
    if (response->failure.result != PLAYLOG_OK || response->code == CODE_OK)
        return response->failure.result;
    return outcomes[response->code] != PLAYLOG_OK ? outcomes[response->code] : PLAYLOG_NETWORK;
}

/* It leaves the table first, so that its taker may send others. */
static void end_exchange(playlog_client *client, uint32_t place, const struct response *response)
{
    struct online *online = client->online;
    struct exchange *items = online->exchanges.items;
    struct exchange exchange = items[place];
    memmove(&items[place], &items[place + 1], (--online->exchanges.count - place) * sizeof *items);
    if (response->failure.result != PLAYLOG_OK) online->failure = response->failure;
    exchange.take(client, &exchange, response);
    decoded_free(&exchange.decoded);
}

static void fail_exchange(playlog_client *client, uint32_t place, playlog_result result,
                          const char *cause)
{
    struct response response = {.kind = RESPONSE_REPLY};
    error_format(&response.failure, result, "%s", cause);
    end_exchange(client, place, &response);
}

static const char *why_unsent(playlog_result result)
{
    if (result == PLAYLOG_NO_MEMORY) return "out of memory";
    return result == PLAYLOG_SIGNED_OUT ? "the gamer has signed out"
                                        : "the server has not answered";
}

static void fail_unsent(playlog_client *client)
{
    struct online *online = client->online;
    online->has_unsent = false;
    uint64_t last = online->last_tag;
    for (uint32_t place = 0;
         place < online->exchanges.count && online->exchanges.items[place].tag <= last;) {
        playlog_result result = online->exchanges.items[place].unsent;
        if (result == PLAYLOG_OK)
            place++;
        else
            fail_exchange(client, place, result, why_unsent(result));
    }
}

static void handle_response(playlog_client *client, const struct response *response)
{
    struct online *online = client->online;
    bool ends_exchange = response->kind == RESPONSE_REPLY || response->kind == RESPONSE_SIGNED_IN;
    for (uint32_t place = 0; ends_exchange && place < online->exchanges.count; place++) {
        if (online->exchanges.items[place].tag != response->tag) continue;
        end_exchange(client, place, response);
        return;
    }
    if (online->venue) venue_handle_response(client, response);
    accounts_handle_response(client, response);
}

static void consider_postponing(playlog_client *client, bool must)
{
    struct online *online = client->online;
    const struct session *session = &client->session;
    if (session->remote->posted.count == 0) {
        online->posted_since_ns = 0;
        return;
    }
    if (online->posted_since_ns == 0) online->posted_since_ns = online->now_ns;
    bool is_any_working = false;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        is_any_working |= courier_is_working(client, &online->links[player]);
    look_again_at(online, online->posted_since_ns + RECEIPT_PATIENCE_NS);
    if (!must && is_any_working && online->now_ns - online->posted_since_ns < RECEIPT_PATIENCE_NS)
        return;
    online_submit(client, &(struct input){.event.type = EVENT_postponement});
    online->posted_since_ns = 0;
}

static void look(playlog_client *client)
{
    struct online *online = client->online;
    online->next_look_ns = INT64_MAX;
    if (online->restores) accounts_restore(client);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        struct link *link = &online->links[player];
        if (link->seat == 0) continue;
        courier_look(client, link);
        watch_look(client, link);
    }
    if (online->venue) venue_look(client);
    consider_postponing(client, false);
}

/* False if memory is too short for that, and nothing more can arrive for now. */
static bool deliver(playlog_client *client)
{
    if (client->session.remote->is_arriving) client_deliver(client);
    return !client->session.remote->is_arriving;
}

void online_update(playlog_client *client)
{
    struct online *online = client->online;
    online->now_ns = clock_steady_ns();
    if (online->has_unsent) fail_unsent(client);
    for (struct response *response; deliver(client) &&
                                    connection_has_response(online->connection) &&
                                    (response = connection_take(online->connection));) {
        handle_response(client, response);
        response_free(response);
        online->next_look_ns = 0;
        if (clock_steady_ns() - online->now_ns > UPDATE_NS_MAX) break;
    }
    if (online->now_ns >= online->next_look_ns || online->seen_sequence != client->session.sequence)
        look(client);
    deliver(client);
    online->seen_sequence = client->session.sequence;
}

void online_wait(playlog_client *client)
{
    struct online *online = client->online;
    bool has_work = online->has_unsent || online->seen_sequence != client->session.sequence;
    if (!has_work) connection_wait(online->connection, WAIT_NS);
}

static bool expects_more(const playlog_client *client)
{
    const struct online *online = client->online;
    bool expects = online->venue && venue_is_working(client);
    for (uint32_t i = 0; i < online->exchanges.count; i++)
        expects |= online->exchanges.items[i].call != 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        expects |= courier_is_working(client, &online->links[player]);
    return expects;
}

void online_finish(playlog_client *client)
{
    struct online *online = client->online;
    if (online->closes_ns == 0) online->closes_ns = clock_steady_ns() + CLOSING_PATIENCE_NS;
    online->restores = false;
    while (expects_more(client) && clock_steady_ns() < online->closes_ns &&
           client_pump_live(client) == PLAYLOG_OK)
        continue;
    uint64_t last = online->last_tag;
    for (uint32_t place = 0;
         place < online->exchanges.count && online->exchanges.items[place].tag <= last;) {
        if (online->exchanges.items[place].call == 0)
            place++;
        else
            fail_exchange(client, place, PLAYLOG_NETWORK,
                          "the client was closed before the server had answered");
    }
    consider_postponing(client, true);
    deliver(client);
}
