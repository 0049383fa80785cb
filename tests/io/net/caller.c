/*
 * A game that does nothing but use a connection, for tests that need another process, a keyring or
 * ThreadSanitizer. It is configured by the environment, and does what its arguments say in order:
 *
 *     sign-in USERNAME PASSWORD | sign-up GAMERTAG | restore | work | relay | forget | die
 */
#include "io/net/connection.h"
#include "io/thread.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define PATIENCE_NS INT64_C(60000000000)
#define OPEN_SETTINGS                                                                       \
    "{\"kind\":\"player\",\"maxGamers\":2,\"privateSlots\":0,\"allowJoinInProgress\":true," \
    "\"properties\":[null,null,null,null,null,null,null,null]}"

enum {
    ROUNDS = 20,
    REQUESTS_A_ROUND = 8,
};

static struct connection *connection;
static account_handle account;
static uint64_t last_tag;

static void require(bool condition, const char *what)
{
    if (condition) return;
    (void)fprintf(stderr, "caller: %s\n", what);
    _Exit(1);
}

/* Returns the next response that has a tag. The caller frees it. */
static struct response *next_response(void)
{
    for (;;) {
        connection_wait(connection, PATIENCE_NS);
        struct response *response = connection_take(connection);
        require(response, "no response came");
        require(response->kind != RESPONSE_SIGNED_OUT, "signed out");
        if (response->kind == RESPONSE_SIGNED_IN) account = response->account;
        if (response->tag) return response;
        response_free(response);
    }
}

static struct response *next_success(void)
{
    struct response *response = next_response();
    require(response->failure.result == PLAYLOG_OK, response->failure.message);
    require(response->code == CODE_OK, wire_code_words.words[response->code]);
    return response;
}

static void send_request(const char *operation, const char *arguments, account_handle participant)
{
    struct connection_request request = {
        ++last_tag, account, protocol_operation_named(span_of(operation)),
        .arguments = span_of(arguments), .participants = {participant}};
    require(connection_send(connection, &request), "cannot send");
}

static void work(void)
{
    static const char no_file[] =
        "0000000000000000000000000000000000000000000000000000000000000000";
    require(connection_fetch(connection, ++last_tag, account, span_of(no_file)), "cannot fetch");
    response_free(next_response());
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < REQUESTS_A_ROUND; i++)
            send_request("friends.list", "{}", 0);
        for (int i = 0; i < REQUESTS_A_ROUND; i++)
            response_free(next_success());
        require(connection_is_reachable(connection), "out of reach");
        (void)connection_has_event_channel(connection, account);
    }
}

static void relay(void)
{
    send_request("sessions.create", OPEN_SETTINGS, account);
    struct response *created = next_success();
    account_handle accounts[PLAYLOG_PLAYERS_MAX] = {account};
    struct span match = json_text(json_member(created->result, "session"));
    require(connection_relay_open(connection, ++last_tag, match, accounts),
            "cannot open the relay");
    response_free(created);
    response_free(next_success());
    static const uint8_t machine[PROTOCOL_ID_SIZE] = {1};
    for (int i = 0; i < 64; i++) {
        require(connection_relay_send(connection, machine, span_of("datagram")),
                "a datagram was dropped");
        thread_pause(500000);
    }
    connection_relay_close(connection);
}

/* Carries out one command, and returns how many words it took. */
static int obey(char **words)
{
    if (strcmp(words[0], "sign-in") == 0) {
        require(words[1] && words[2], "sign-in takes a username and a password");
        require(connection_sign_in(connection, ++last_tag, 0, span_of(words[1]), span_of(words[2])),
                "full");
        response_free(next_success());
        return 3;
    }
    if (strcmp(words[0], "sign-up") == 0) {
        require(words[1], "sign-up takes a gamertag");
        require(connection_sign_up(connection, ++last_tag, 0, span_of(words[1])), "full");
        response_free(next_success());
        return 2;
    }
    if (strcmp(words[0], "restore") == 0) {
        require(connection_restore(connection, ++last_tag), "cannot restore");
        response_free(next_success());
        require(account, "nobody was restored");
    } else if (strcmp(words[0], "work") == 0) {
        work();
    } else if (strcmp(words[0], "relay") == 0) {
        relay();
    } else if (strcmp(words[0], "forget") == 0) {
        connection_sign_out(connection, account, true);
    } else {
        require(strcmp(words[0], "die") == 0, "unknown word");
#ifdef SIGKILL
        (void)raise(SIGKILL);
#endif
        _Exit(128 + 9);
    }
    return 1;
}

int main(int count, char **words)
{
    struct configuration configuration;
    playlog_error error = {0};
#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_DFL);
#endif
    require(configuration_read("", &configuration, &error) == PLAYLOG_OK, error.message);
    require(connection_open(&configuration, NULL, &connection, &error) == PLAYLOG_OK,
            error.message);
    for (int i = 1; i < count;)
        i += obey(words + i);
    connection_close(connection);
#ifdef SIGPIPE
    require(signal(SIGPIPE, SIG_DFL) == SIG_DFL, "SIGPIPE was touched");
#endif
    return 0;
}
