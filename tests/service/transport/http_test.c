#include "tests/service/transport/probes.h"

#define POST_LINE "POST /cna/v1 HTTP/1.1\r\n"

static void enter(void)
{
    service_enter();
    start_patient_server(NULL);
}

SERVICE_SUITE_FROM(http, enter);
SERVICE_SUITE(http_limits);

static struct raw_response next_response(struct raw_connection *connection)
{
    struct raw_response response = {0};
    cr_assert(raw_read_response(connection, &response));
    return response;
}

static void expect_header(const struct raw_response *response, const char *name, const char *value)
{
    expect_text(text("%.*s", SPAN_PRINT(response_header(response, name))), value);
}

static const char *hello_request(const char *start, const char *headers)
{
    return text("%s%sContent-Length: %zu\r\n\r\n" HELLO_BODY, start, headers, strlen(HELLO_BODY));
}

static void expect_request_dropped(const char *request)
{
    struct raw_connection connection = server_connect(NULL);
    (void)raw_send(&connection, span_of(request)); /* The server need not wait for all of it. */
    cr_expect(raw_ends_silently(&connection), "it answered %.80s", request);
    raw_close(&connection);
}

Test(http, a_protocol_error_is_a_200_with_the_usual_headers)
{
    struct raw_connection connection = server_connect(NULL);
    cr_assert(raw_send_post(&connection, span_of("{")));
    struct raw_response response = next_response(&connection);
    cr_expect_eq(response.status, 200);
    expect_header(&response, "Content-Type", "application/json");
    expect_header(&response, "Cache-Control", "no-store");
    expect_text(reply_of(response.body).code, "MALFORMED_MESSAGE");
    expect_text(post_on(&connection, span_of("")).code, "LIMIT_EXCEEDED");
    raw_close(&connection);
}

Test(http, any_other_method_or_target_is_not_found)
{
    const char *const requests[] = {
        "GET /cna/v1",
        "PUT /cna/v1",
        "post /cna/v1",
        "POST /cna/v1?a=b",
        "POST /cna/v1/",
        text("POST /cna/v1/files/%s", NO_SECRET),
        "GET /cna/v1/events",
        "GET /cna/relay/v1",
        "GET /metrics",
        "OPTIONS *",
        text("GET /%s", filler(4000)),
    };
    struct raw_connection connection = server_connect(NULL);
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        send_text(&connection, text("%s HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}", requests[i]));
        struct raw_response response = next_response(&connection);
        cr_expect_eq(response.status, 404, "%s", requests[i]);
        expect_at(json_of(response.body), "", "{'v':1,'id':'','error':'NOT_FOUND','result':{}}");
    }
    cr_expect_not(raw_upgrade(&connection, "/cna/qos/v1"));
    cr_expect_not(raw_upgrade(&connection, EVENTS_ROUTE "?token=1"));
    expect_hello_answered(&connection);
    raw_close(&connection);
}

Test(http, the_answer_to_head_has_no_body)
{
    struct raw_connection connection = server_connect(NULL);
    send_text(&connection, "HEAD / HTTP/1.1\r\nConnection: close\r\n\r\n");
    struct raw_response response;
    cr_expect_not(raw_read_response(&connection, &response));
    const char *all = text("%.*s", SPAN_PRINT(buffer_span(&connection.received)));
    assert_contains(all, "HTTP/1.1 404 ");
    expect_text(strstr(all, "\r\n\r\n"), "\r\n\r\n");
    raw_close(&connection);
}

Test(http, a_body_may_have_65536_bytes_and_no_more)
{
    const char *largest = text("%-65536s", HELLO_BODY);
    struct raw_connection connection = server_connect(NULL);
    expect_text(post_on(&connection, span_of(largest)).code, "OK");
    raw_close(&connection);

    expect_request_dropped(POST_LINE "Content-Length: 65537\r\n\r\n");
    expect_request_dropped(
        text(POST_LINE "Transfer-Encoding: chunked\r\n\r\n10000\r\n%s\r\n1\r\n", largest));
}

Test(http, a_head_may_have_8192_bytes_and_no_more)
{
    size_t room = 8192 - strlen(hello_request(POST_LINE, "X: \r\n")) + strlen(HELLO_BODY);
    struct raw_connection connection = server_connect(NULL);
    send_text(&connection, hello_request(POST_LINE, text("X: %s\r\n", filler(room))));
    expect_text(read_reply(&connection).code, "OK");
    raw_close(&connection);

    expect_request_dropped(hello_request(POST_LINE, text("X: %s\r\n", filler(room + 1))));
    expect_request_dropped(filler(8192));
    expect_request_dropped(repeated("\r\n", "", 4097));
}

Test(http, broken_http_is_dropped_without_an_answer)
{
    static const char *const requests[] = {
        "hello\r\n",
        "POST /cna/v1 HTTP/2.0\r\n",
        "POST  /cna/v1 HTTP/1.1\r\n",
        "POST /cna/v1 HTTP/1.1\n",
        POST_LINE "No colon\r\n",
        POST_LINE "Content-Length : 2\r\n",
        POST_LINE "A: b\r\n folded: c\r\n",
        POST_LINE "A: b\rc\r\n",
        POST_LINE "Content-Length: -1\r\n",
        POST_LINE "Content-Length: 1a\r\n",
        POST_LINE "Content-Length: 18446744073709551618\r\n",
        POST_LINE "Content-Length: 2\r\nContent-Length: 3\r\n",
        POST_LINE "Content-Length: 2\r\nTransfer-Encoding: chunked\r\n",
        POST_LINE "Transfer-Encoding: gzip, chunked\r\n",
        POST_LINE "Transfer-Encoding: chunked\r\n\r\nx\r\n",
        POST_LINE "Transfer-Encoding: chunked\r\n\r\n1\r\n{}\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        expect_request_dropped(requests[i]);
    expect_others_served();
}

Test(http, a_truncated_request_changes_nothing)
{
    struct player ada = new_player("Ada");
    const char *body = envelope(&ada, "auth.logout", "{}");
    struct raw_connection connection = server_connect(NULL);
    send_text(&connection, text(POST_LINE "Content-Length: %zu\r\n\r\n%s", strlen(body) + 1, body));
    SSL_shutdown(connection.tls);
    expect_dropped(&connection);
    ok(&ada, "auth.ping", "{}");
}

Test(http, a_request_may_come_in_chunks_and_a_byte_at_a_time)
{
    const char *request = text(
        POST_LINE "transfer-encoding: Chunked\r\n\r\n1;a=b\r\n{\r\n%zX\r\n%s\r\n0\r\nA: b\r\n\r\n",
        strlen(HELLO_BODY) - 1, &HELLO_BODY[1]);
    struct raw_connection connection = server_connect(NULL);
    for (const char *byte = request; *byte; byte++)
        cr_assert(raw_send(&connection, (struct span){byte, 1}));
    expect_text(read_reply(&connection).code, "OK");
    raw_close(&connection);
}

Test(http, a_client_that_waits_to_send_its_body_is_told_to_continue)
{
    struct raw_connection connection = server_connect(NULL);
    send_text(&connection, text(POST_LINE "Expect: 100-continue\r\nContent-Length: %zu\r\n\r\n",
                                strlen(HELLO_BODY)));
    cr_assert_eq(next_response(&connection).status, 100);
    send_text(&connection, HELLO_BODY);
    expect_text(read_reply(&connection).code, "OK");
    raw_close(&connection);
}

Test(http, it_closes_when_the_client_asks_or_speaks_version_1_0)
{
    const char *const requests[] = {hello_request(POST_LINE, "Connection: Close\r\n"),
                                    hello_request("POST /cna/v1 HTTP/1.0\r\n", "")};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        struct raw_connection connection = server_connect(NULL);
        send_text(&connection, requests[i]);
        struct raw_response response = next_response(&connection);
        expect_header(&response, "Connection", "close");
        expect_dropped(&connection);
    }
}

Test(http, pipelined_requests_are_answered_in_order)
{
    struct buffer requests = {0};
    for (int i = 0; i < 300; i++) {
        struct player asker = {.game = GAME, .request_id = text("n%d", i)};
        put_post(&requests, span_of(envelope(&asker, "hello", "{}")));
    }
    struct raw_connection connection = server_connect(NULL);
    cr_assert(raw_send(&connection, buffer_span(&requests)));
    for (int i = 0; i < 300; i++)
        expect_text(read_reply(&connection).id, text("n%d", i));
    buffer_free(&requests);
    raw_close(&connection);
}

Test(http_limits, the_last_request_of_a_connection_is_marked_and_later_ones_are_ignored)
{
    start_with("--requests-per-connection", "3");
    struct raw_connection connection = server_connect(NULL);
    send_text(&connection, repeated(hello_request(POST_LINE, ""), "", 300));
    for (int i = 1; i <= 3; i++) {
        struct raw_response response = next_response(&connection);
        expect_header(&response, "Connection", i == 3 ? "close" : "");
    }
    expect_dropped(&connection);
    cr_expect_eq(metric("cna_responses_total{outcome='OK'}"), 3);
}

Test(http_limits, a_peer_that_never_closes_its_side_is_not_waited_for)
{
    start_with("--requests-per-connection", "1", "--close-timeout-ms", "50");
    struct raw_connection connection = server_connect(NULL);
    cr_assert(raw_send_post(&connection, span_of(HELLO_BODY)));
    cr_expect_eq(next_response(&connection).status, 200);
    await_metric("cna_connections{surface='control'}", 0);
    raw_close(&connection);
}

Test(http_limits, a_handshake_has_a_deadline)
{
    start_with("--handshake-timeout-ms", "50");
    struct raw_connection silent = connect_plainly(server.port);
    struct raw_connection partial = connect_plainly(server.port);
    send_text(&partial, "\x16\x03\x01");
    expect_dropped(&silent);
    expect_dropped(&partial);
}

Test(http_limits, a_trickle_of_bytes_does_not_move_the_deadline_of_a_request)
{
    start_with("--request-timeout-ms", "100");
    struct raw_connection silent = server_connect(NULL);
    struct raw_connection slow = server_connect(NULL);
    size_t sent = 0;
    while (raw_send(&slow, span_of("A")) && raw_is_quiet(&slow, 10))
        sent++;
    cr_expect_lt(sent, 4000);
    expect_dropped(&slow);
    expect_dropped(&silent);
}

Test(http_limits, an_idle_connection_is_closed_only_after_its_first_request)
{
    start_with("--keep-alive-timeout-ms", "30");
    struct raw_connection connection = server_connect(NULL);
    cr_expect(raw_is_quiet(&connection, 100));
    expect_hello_answered(&connection);
    expect_dropped(&connection);
}

Test(http_limits, a_client_that_pipelines_and_never_reads_is_held_back_and_then_dropped)
{
    start_with("--requests-per-connection", "100000000", "--response-timeout-ms", "500");
    struct raw_connection connection = connect_narrowly();
    struct span requests = span_of(repeated("GET / HTTP/1.1\r\n\r\n", "", 900));
    int rounds = 0;
    while (rounds < 10000 && raw_send(&connection, requests)) {
        if (rounds++ == 10) expect_others_served();
    }
    cr_expect_lt(rounds, 10000);
    await_metric("cna_connections{surface='control'}", 0);
    raw_close(&connection);
}
