#include "io/net/transport.h"
#include "io/system.h"
#include "io/thread.h"
#include "tests/io/net/given_connection.h"
#include "tests/service/support/certificate.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>

#define NOTE_TO_WREN "{'gamertags':['Wren'],'text':'ahoy'}"

CONNECTION_SUITE(connection_transport);

static struct connection *connection;
static account_handle account;

static void given_pell_behind_the_proxy(void)
{
    struct player pell = new_account("Pell");
    connection = proxied_connection();
    account = sign_in_as(connection, &pell, 0);
    await_response(connection, RESPONSE_ACCOUNT_STATUS);
    await_response(connection, RESPONSE_HINT);
}

static void expect_network_failure(const struct response *response, const char *cause)
{
    expect_status(response, "NETWORK");
    assert_contains(response->failure.message, cause);
    cr_expect_null(response->result);
}

static const struct json *inbox(const struct player *who)
{
    return ok(who, "messages.list", "{'start':0,'limit':32}");
}

Test(connection_transport, a_certificate_from_another_authority_is_named_as_the_cause)
{
    struct player pell = new_account("Pell");
    const char *endpoint = text("https://127.0.0.1:%d/cna/v1", server.port);
    cr_assert(certificate_write("other.pem", "other-key.pem"));
    expect_network_failure(try_sign_in(connection_at(endpoint, "other.pem"), &pell, 0),
                           "certificate");
    expect_network_failure(try_sign_in(connection_at(endpoint, NULL), &pell, 0), "certificate");
}

Test(connection_transport, a_trusted_certificate_for_another_host_is_refused)
{
    struct player pell = new_account("Pell");
    server_start_with("--listen", "127.0.0.2");
    connection = connection_at(text("https://127.0.0.2:%d/cna/v1", server.port), CERTIFICATE);
    expect_network_failure(try_sign_in(connection, &pell, 0), "host name '127.0.0.2'");
}

Test(connection_transport, a_bundle_that_cannot_be_used_fails_the_opening)
{
    write_text("prose.pem", "no certificate here");
    for (const char *const *bundle = WORDS("missing.pem", "prose.pem"); *bundle; bundle++) {
        struct configuration configuration;
        playlog_error error;
        assert_ok(configuration_override("https://127.0.0.1:1/cna/v1", GAME, *bundle, NULL, false,
                                         &configuration, &error));
        assert_result(connection_open(&configuration, NULL, &connection, &error),
                      PLAYLOG_INVALID_CONFIGURATION);
        assert_contains(error.message, *bundle);
        cr_expect_null(connection);
    }
}

Test(connection_transport, neither_a_redirect_nor_a_proxy_variable_is_followed)
{
    struct proxy *decoy = proxy_start(server.port, server.trust);
    const char *url = text("http://127.0.0.1:%d/cna/v1", proxy_port(decoy));
    for (const char *const *name = WORDS("http_proxy", "https_proxy", "ALL_PROXY"); *name; name++)
        cr_assert_eq(setenv(*name, url, 1), 0);
    cr_assert(unsetenv("no_proxy") == 0 && unsetenv("NO_PROXY") == 0);

    struct player wren = new_account("Wren");
    sign_in_as(direct_connection(), &wren, 0);
    given_pell_behind_the_proxy();
    inject(PROXY_REDIRECT, "friends.list", .text = url);
    expect_network_failure(ask_op(connection, account, "friends.list", "{}"), "redirects");
    cr_expect_eq(proxy_connections(decoy), 0);
    proxy_stop(decoy);
}

#ifdef SIGPIPE
Test(connection_transport, the_games_choice_for_sigpipe_is_left_alone)
{
    cr_assert_neq(signal(SIGPIPE, SIG_DFL), SIG_ERR);
    given_pell_behind_the_proxy();
    cr_expect_eq(signal(SIGPIPE, SIG_IGN), SIG_DFL);
}
#endif

Test(connection_transport, hello_comes_first_and_a_connection_is_kept)
{
    given_pell_behind_the_proxy();
    expect_text(sent_member("", 0, "op"), "hello");
    expect_text(sent_member("auth.login", 0, "titleVersion"), "1.2");
    for (int i = 0; i < 20; i++)
        expect_working(connection, account);
    cr_expect_eq(proxy_count(network, "\"hello\""), 1);
    cr_expect_leq(proxy_connections(network), 3);
    cr_expect_str_neq(sent_member("friends.list", 0, "id"), sent_member("friends.list", 1, "id"));
}

Test(connection_transport, without_threads_the_games_calls_do_all_the_work)
{
    static struct transport threadless;
    threadless = default_transport;
    threadless.is_threadless = true;
    chosen_transport = &threadless;
    given_pell_behind_the_proxy();
    cr_expect(credentials_path());
    pass_seconds(2 * 3600);
    expect_working(connection, account);
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 1);

    send_op(connection, account, "presence.status", "{'status':'away'}");
    thread_pause(50 * MILLISECOND_NS);
    cr_expect_eq(proxy_count(network, "presence.status"), 0);
    close_connection(connection);
    cr_expect_eq(proxy_count(network, "presence.status"), 1);
}

Test(connection_transport, what_is_not_advertised_is_not_used)
{
    struct player pell = new_account("Pell");
    inject(PROXY_ANSWER, "\"hello\"",
           .text = "{\"version\":1,\"capabilities\":[\"authentication\",\"friends\"]}");
    connection = proxied_connection();
    account = sign_in_as(connection, &pell, 0);
    struct connection_request request = {.account = account, .operation = OP_parties_get};
    expect_status(await_tag(connection, submit(connection, request, "{}")), "NOT_AVAILABLE");
    request.capability = CAPABILITY_friends; /* It does not stand in for the operation's own. */
    expect_status(await_tag(connection, submit(connection, request, "{}")), "NOT_AVAILABLE");
    expect_working(connection, account);
    cr_expect_eq(proxy_count(network, ""), 3);
    cr_expect_eq(proxy_count(network, "titleVersion"), 0);
    cr_expect_null(credentials_path());

    pass_seconds(4000);
    expect_status(ask_op(connection, account, "friends.list", "{}"), "SIGNED_OUT");
}

Test(connection_transport, a_request_whose_answer_is_lost_is_sent_again_and_applied_once)
{
    cr_assert_eq(setenv("PLAYLOG_REQUEST_TIMEOUT_MS", "1500", 1), 0);
    struct player wren = new_player("Wren");
    given_pell_behind_the_proxy();
    static const enum proxy_fault_kind losses[] = {PROXY_DROP_REQUEST, PROXY_DROP_REPLY,
                                                   PROXY_CUT_SHORT, PROXY_DELAY};
    for (uint32_t i = 0; i < COUNT_OF(losses); i++) {
        inject(losses[i], "messages.send", .delay_ms = 60000);
        expect_status(ask_op(connection, account, "messages.send", NOTE_TO_WREN), "OK");
        expect_text(sent_member("messages.send", 2 * i, "id"),
                    sent_member("messages.send", 2 * i + 1, "id"));
        cr_expect_eq(int_at(inbox(&wren), "total"), i + 1);
    }
    cr_expect_eq(count_responses(connection, RESPONSE_REACHABILITY), 0);
}

Test(connection_transport, resending_ends_and_a_given_id_lets_the_caller_go_on)
{
    struct player wren = new_player("Wren");
    given_pell_behind_the_proxy();
    struct connection_request request = {
        .account = account, .operation = OP_messages_send, .id = span_of("outbox-7")};
    inject(PROXY_DROP_REPLY, "messages.send", .times = 100);
    expect_network_failure(await_tag(connection, submit(connection, request, NOTE_TO_WREN)),
                           "no answer");
    /* libcurl itself repeats a request that finds a kept connection dead. */
    cr_expect_leq(proxy_count(network, "outbox-7"), 6);
    proxy_heal(network);
    expect_status(await_tag(connection, submit(connection, request, NOTE_TO_WREN)), "OK");
    cr_expect_eq(int_at(inbox(&wren), "total"), 1);
    cr_expect_eq(proxy_count(network, "\"hello\""), 2);
}

Test(connection_transport, a_doubled_answer_is_not_taken_for_the_next)
{
    given_pell_behind_the_proxy();
    inject(PROXY_DOUBLE, "friends.list");
    expect_working(connection, account);
    for (int i = 0; i < 3; i++)
        expect_at(ask_op(connection, account, "privacy.list", "{}")->result, "", "{'blocked':[]}");
}

Test(connection_transport, an_answer_that_cannot_be_read_names_its_fault)
{
    static const struct {
        struct proxy_fault fault;
        const char *cause;
    } cases[] = {
        {{.kind = PROXY_OVERSIZE}, "longer than 65536"},
        {{.kind = PROXY_GARBLE}, "malformed"},
        {{PROXY_REPLACE, .old_text = "{", .text = "{\"fifth\":1,"}, "envelope"},
        {{PROXY_REPLACE, .old_text = "\"v\":1", .text = "\"v\":2"}, "envelope"},
        {{PROXY_REPLACE, .old_text = "\"id\":\"", .text = "\"id\":\"x", .times = 3}, "id"},
        {{PROXY_ANSWER, .text = "[]"}, "envelope"},
        {{PROXY_REFUSE, .text = "TEAPOT"}, "unknown code"},
    };
    given_pell_behind_the_proxy();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct proxy_fault fault = cases[i].fault;
        fault.matching = "friends.list";
        proxy_inject(network, fault);
        expect_network_failure(ask_op(connection, account, "friends.list", "{}"), cases[i].cause);
        expect_working(connection, account);
    }
}

Test(connection_transport, a_full_block_list_is_read_and_too_long_a_request_is_no_outage)
{
    given_pell_behind_the_proxy();
    inject(PROXY_ANSWER, "privacy.list",
           .text = text("{\"blocked\":[%s]}", repeated("\"Crew#\"", ",", 1024)));
    cr_expect_eq(count_at(ask_op(connection, account, "privacy.list", "{}")->result, "blocked"),
                 1024);
    expect_status(ask_op(connection, account, "presence.set", text("{'text':'%s'}", filler(65536))),
                  "LIMIT_EXCEEDED");
    cr_expect(connection_is_reachable(connection));
}

Test(connection_transport, changes_keep_their_order_and_a_read_sees_them)
{
    given_pell_behind_the_proxy();
    inject(PROXY_DROP_REQUEST, "\"pro\"", .times = 2);
    send_op(connection, account, "profile.setGamerZone", "{'gamerZone':'pro'}");
    send_op(connection, account, "profile.setGamerZone", "{'gamerZone':'family'}");
    const struct response *profile =
        ask_op(connection, account, "profile.get", "{'gamertag':'Pell'}");
    expect_text(string_at(profile->result, "gamerZone"), "family");
    expect_text(sent_member("setGamerZone", 3, "args.gamerZone"), "family");
}

Test(connection_transport, an_outage_fails_fast_and_its_end_is_found_unasked)
{
    speed_up(50);
    struct player pell = new_account("Pell");
    connection = direct_connection();
    account = sign_in_as(connection, &pell, 0);
    server_kill();
    expect_network_failure(ask_op(connection, account, "friends.list", "{}"), "no answer");
    await_response(connection, RESPONSE_REACHABILITY);
    cr_expect_not(connection_is_reachable(connection));
    expect_network_failure(ask_op(connection, account, "friends.list", "{}"), "onnect");

    server_return();
    await_response(connection, RESPONSE_REACHABILITY);
    cr_expect(connection_is_reachable(connection));
    expect_working(connection, account);
}

Test(connection_transport, closing_sends_what_was_given_but_does_not_wait_long)
{
    struct player wren = new_player("Wren");
    given_pell_behind_the_proxy();
    inject(PROXY_DELAY, "friends.list", .delay_ms = 60000);
    send_op(connection, account, "friends.list", "{}");
    send_op(connection, account, "messages.send", NOTE_TO_WREN);
    int64_t start_ns = clock_steady_ns();
    close_connection(connection);
    cr_expect_lt(clock_steady_ns() - start_ns, INT64_C(5000000000));
    cr_expect_eq(int_at(inbox(&wren), "total"), 1);
}

Test(connection_transport, responses_that_are_not_taken_are_bounded)
{
    speed_up(1000);
    given_pell_behind_the_proxy();
    uint32_t taken = 0;
    struct connection_request request = {.tag = 1, .account = 999, .operation = OP_friends_list};
    while (connection_send(connection, &request))
        cr_assert_leq(++taken, 4096);
    cr_expect_eq(taken, 4096);
    await_requests("auth.ping", proxy_count(network, "auth.ping") + 12);
    cr_expect_eq(count_responses(connection, RESPONSE_REPLY), 4096);
    cr_expect_lt(count_responses(connection, RESPONSE_ACCOUNT_STATUS), 10);
    expect_working(connection, account);
}

#ifndef _WIN32
static int count_inheritable(void)
{
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += fcntl(descriptor, F_GETFD) == 0;
    return count;
}

Test(connection_transport, a_child_would_inherit_no_socket)
{
    struct player pell = new_account("Pell");
    int before = count_inheritable();
    connection = direct_connection();
    expect_working(connection, sign_in_as(connection, &pell, 0));
    cr_expect_eq(count_inheritable(), before);
}
#endif
