/* Many players behind one address, and the few sockets that each of them takes. */
#include "io/net/http/libcurl.h"
#include "tests/io/net/given_connection.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    PLAYERS = 64,
    MATCH_SIZE = 4,
};

CONNECTION_SUITE(connection_crowd);

static void start_with_default_limits(uint16_t port)
{
    server_launch(WORDS("--database", DATABASE, "--port", text("%d", port), "--cert", CERTIFICATE,
                        "--key", PRIVATE_KEY));
}

static void sign_in_together(struct peer peers[PLAYERS])
{
    struct player accounts[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        accounts[i] = new_account(text("Crew%d", i));
    for (int i = 0; i < PLAYERS; i++) {
        peers[i] = (struct peer){.connection = direct_connection()};
        cr_assert(connection_sign_in(peers[i].connection, 1, 0, span_of(accounts[i].username),
                                     span_of(accounts[i].password)));
    }
    for (int i = 0; i < PLAYERS; i++) {
        const struct response *response = await_tag(peers[i].connection, 1);
        cr_assert_str_eq(status_of(response), "OK", "player %d: %s %s", i, status_of(response),
                         response->failure.message);
        peers[i].accounts[0] = response->account;
    }
}

Test(connection_crowd, sixty_four_players_start_together_and_play_on_after_a_restart)
{
    cr_assert_eq(setenv("CNA_GAMER_SERVICES_CREDENTIALS_DIR", "0", 1), 0);
    start_with_default_limits(0);
    struct peer peers[PLAYERS];
    sign_in_together(peers);
    for (int i = 0; i < PLAYERS; i++)
        enter_match(&peers[i], i % MATCH_SIZE == 0 ? NULL : peers[i - 1].match);

    server_stop();
    nanosleep(&(struct timespec){.tv_sec = 1}, NULL);
    start_with_default_limits(server.port);
    for (int i = 0; i < PLAYERS; i++)
        await_response(peers[i].connection, RESPONSE_RELAY_UP);
    for (int i = 0; i < PLAYERS; i++)
        expect_passage(&peers[i], &peers[i ^ 1], "still here");
}

static CURL *(*real_easy_init)(void);
static atomic_int open_sockets;
static atomic_int most_sockets;

static int count_opening(void *context, curl_socket_t socket, curlsocktype purpose)
{
    (void)context;
    (void)socket;
    (void)purpose;
    if (++open_sockets > most_sockets) most_sockets = open_sockets;
    return CURL_SOCKOPT_OK;
}

static int count_closing(void *context, curl_socket_t socket)
{
    (void)context;
    open_sockets--;
    return close(socket);
}

static CURL *new_counted_handle(void)
{
    CURL *handle = real_easy_init();
    libcurl.easy_setopt(handle, CURLOPT_SOCKOPTFUNCTION, count_opening);
    libcurl.easy_setopt(handle, CURLOPT_CLOSESOCKETFUNCTION, count_closing);
    return handle;
}

static void expect_burst_answered(struct connection *connection, const account_handle *accounts)
{
    uint64_t tags[24];
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        tags[i] = send_op(connection, accounts[i % PLAYLOG_PLAYERS_MAX], "friends.list", "{}");
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        expect_status(await_tag(connection, tags[i]), "OK");
}

Test(connection_crowd, four_accounts_and_a_match_take_three_sockets)
{
    playlog_error error;
    assert_ok(libcurl_load(&error));
    real_easy_init = libcurl.easy_init;
    libcurl.easy_init = new_counted_handle;

    struct connection *connection = direct_connection();
    account_handle accounts[PLAYLOG_PLAYERS_MAX];
    for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        struct player player = new_account(text("Crew%u", i));
        accounts[i] = sign_in_as(connection, &player, i);
    }
    expect_burst_answered(connection, accounts);
    await_response(connection, RESPONSE_HINT);
    await_response(connection, RESPONSE_HINT);

    enter_match(&(struct peer){connection, {accounts[0]}, {0}, NULL}, NULL);
    expect_burst_answered(connection, accounts);
    cr_expect(connection_has_event_channel(connection, accounts[0]));
    cr_expect_not(connection_has_event_channel(connection, accounts[1]));
    cr_expect_eq(await_response(connection, RESPONSE_HINT)->account, accounts[1]);

    connection_relay_close(connection);
    cr_expect_eq(await_response(connection, RESPONSE_HINT)->account, accounts[1]);
    cr_expect(connection_has_event_channel(connection, accounts[1]));
    cr_expect_eq(most_sockets, 3);
}
