#include "io/net/connection.h"
#include "io/net/http/libcurl.h"
#include "io/system/posix/library.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/server/players.h"
#include "tests/bench/server/population.h"
#include "tests/bench/server/servers.h"
#include "tests/bench/server/subjects.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#define PATIENCE_NS INT64_C(20000000000)
#define MATCH_TERMS                                                                         \
    "{\"kind\":\"player\",\"maxGamers\":2,\"privateSlots\":0,\"allowJoinInProgress\":true," \
    "\"properties\":[null,null,null,null,null,null,null,null]}"

enum {
    /* This is slower than the connection paces datagrams, so that none waits. */
    TRIP_PAUSE_US = 2500,
    DATAGRAM_SIZE = 200,
};

struct caller {
    struct configuration configuration;
    struct connection *connection;
    account_handle accounts[PLAYLOG_PLAYERS_MAX];
    uint8_t machine[PROTOCOL_ID_SIZE];
};

/* Waits for a response, which the caller frees. */
static struct response *await(const struct caller *caller, enum response_kind kind)
{
    for (;;) {
        connection_wait(caller->connection, PATIENCE_NS);
        struct response *response = connection_take(caller->connection);
        if (!response) die("no response came");
        if (response->failure.result != PLAYLOG_OK) die("%s", response->failure.message);
        if (response->code != CODE_OK)
            die("the server said %s", wire_code_words.words[response->code]);
        if (response->kind == kind) return response;
        response_free(response);
    }
}

static void caller_open(struct caller *caller, struct running server, uint32_t gamer)
{
    char endpoint[64];
    (void)snprintf(endpoint, sizeof endpoint, "https://127.0.0.1:%d/cna/v1", server.port);
    *caller = (struct caller){0};
    if (setenv("CNA_GAMER_SERVICES_KEYRING", "0", 1) != 0) die("cannot turn the keyring off");
    MUST(configuration_override(endpoint, GAME, CERTIFICATE, NULL, false, &caller->configuration,
                                &failure));
    MUST(connection_open(&caller->configuration, NULL, &caller->connection, &failure));
    connection_sign_in(caller->connection, 1, gamer, span_of(gamer_name(gamer).text),
                       span_of(PASSWORD));
    struct response *response = await(caller, RESPONSE_SIGNED_IN);
    caller->accounts[0] = response->account;
    response_free(response);
}

static struct response *ask(const struct caller *caller, const char *operation,
                            const char *arguments, bool takes_part)
{
    struct connection_request request = {1, caller->accounts[0],
                                         protocol_operation_named(span_of(operation)),
                                         .arguments = span_of(arguments)};
    if (takes_part) request.participants[0] = caller->accounts[0];
    connection_send(caller->connection, &request);
    return await(caller, RESPONSE_REPLY);
}

static size_t gather(char *bytes, size_t one, size_t size, void *body)
{
    (void)one;
    put_bytes(body, bytes, size);
    return size;
}

/* The baseline blocks its caller, and does not parse the response. */
static void ask_barely(CURL *handle, const char *token, const char *operation,
                       const char *arguments)
{
    static __typeof__(curl_easy_perform) *perform;
    static const struct import import = {"curl_easy_perform", &perform};
    if (!perform && !library_import("libcurl.so.4", &import, 1)) die("cannot load libcurl");

    char request[512];
    (void)snprintf(request, sizeof request,
                   "{\"v\":1,\"id\":\"%lld\",\"game\":\"" GAME
                   "\",\"op\":\"%s\",\"token\":\"%s\",\"args\":%s}",
                   (long long)clock_steady_ns(), operation, token, arguments);
    struct buffer body = {0};
    libcurl.easy_setopt(handle, CURLOPT_POSTFIELDS, request);
    libcurl.easy_setopt(handle, CURLOPT_WRITEDATA, &body);
    if (perform(handle) != CURLE_OK || span_find(buffer_span(&body), span_of("\"OK\"")) == SIZE_MAX)
        die("bare libcurl got no good answer");
    buffer_free(&body);
}

static void measure_requests(struct trial *trial, const char *operation, const char *arguments)
{
    struct players players = players_enter(&trial->work);
    struct running server = playlogd_start();
    struct caller caller;
    caller_open(&caller, server, 0);
    CURL *handle = libcurl.easy_init();
    libcurl.easy_setopt(handle, CURLOPT_URL, caller.configuration.endpoint);
    libcurl.easy_setopt(handle, CURLOPT_CAINFO, CERTIFICATE);
    libcurl.easy_setopt(handle, CURLOPT_PROXY, "");
    libcurl.easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    libcurl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, gather);

    uint32_t count = (uint32_t)trial->work.count;
    double *ours = must_allocate(count, sizeof *ours);
    double *bare = must_allocate(count, sizeof *bare);
    while (trial_wants_sample(trial)) {
        for (uint32_t i = 0; i < count; i++) {
            int64_t start_ns = clock_steady_ns();
            response_free(ask(&caller, operation, arguments, false));
            ours[i] = ns_since(start_ns);
            start_ns = clock_steady_ns();
            ask_barely(handle, players.signed_in[0].token, operation, arguments);
            bare[i] = ns_since(start_ns);
        }
        trial_record(trial, median(ours, count), median(bare, count));
    }
    free(ours);
    free(bare);
    libcurl.easy_cleanup(handle);
    connection_close(caller.connection);
    playlogd_stop(server);
    free(players.signed_in);
}

void measure_online_read(struct trial *trial)
{
    measure_requests(trial, "friends.list", "{}");
}

void measure_online_write(struct trial *trial)
{
    measure_requests(trial, "profile.setGamerZone", "{\"gamerZone\":\"pro\"}");
}

/* Leaves in `arguments` what another needs to join. */
static void enter_match(struct caller *caller, const char *operation, char arguments[256])
{
    struct response *entered = ask(caller, operation, arguments, true);
    struct span match = json_text(json_member(entered->result, "session"));
    struct span machine = json_text(json_member(entered->result, "machine"));
    sodium_hex2bin(caller->machine, PROTOCOL_ID_SIZE, machine.data, machine.size, NULL, NULL, NULL);
    (void)snprintf(arguments, 256, "{\"session\":\"%s\"}", match.data);
    connection_relay_open(caller->connection, 1, match, caller->accounts);
    response_free(entered);
    response_free(await(caller, RESPONSE_RELAY_UP));
}

static void pass_datagram(const struct caller *from, const struct caller *to)
{
    static const char payload[DATAGRAM_SIZE];
    if (!connection_relay_send(from->connection, to->machine,
                               (struct span){payload, sizeof payload}))
        die("a datagram was dropped");
    response_free(await(to, RESPONSE_DATAGRAM));
}

void measure_relay_trip(struct trial *trial)
{
    struct players players = players_enter(&trial->work);
    struct running server = playlogd_start();
    struct caller host;
    struct caller guest;
    char arguments[256] = MATCH_TERMS;
    caller_open(&host, server, 0);
    caller_open(&guest, server, 1);
    enter_match(&host, "sessions.create", arguments);
    enter_match(&guest, "sessions.join", arguments);

    uint32_t count = (uint32_t)trial->work.count;
    double *trips = must_allocate(count, sizeof *trips);
    while (trial_wants_sample(trial)) {
        for (uint32_t i = 0; i < count; i++) {
            sleep_us(TRIP_PAUSE_US);
            int64_t start_ns = clock_steady_ns();
            pass_datagram(&host, &guest);
            pass_datagram(&guest, &host);
            trips[i] = ns_since(start_ns);
        }
        trial_record(trial, median(trips, count), 0);
        /* Traffic renews no lease. */
        response_free(ask(&host, "sessions.touch", arguments, false));
        response_free(ask(&guest, "sessions.touch", arguments, false));
    }
    free(trips);
    connection_close(guest.connection);
    connection_close(host.connection);
    playlogd_stop(server);
    free(players.signed_in);
}
