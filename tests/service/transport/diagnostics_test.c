#include "tests/service/transport/probes.h"

#include <playlog/client.h>
#include <sys/resource.h>

static void enter(void)
{
    service_enter();
    start_patient_server(NULL);
}

SERVICE_SUITE_FROM(diagnostics, enter);

Test(diagnostics, health_and_readiness)
{
    struct raw_response health = ask_diagnostics("/healthz");
    cr_expect_eq(health.status, 200);
    expect_text(health.body.data, "{\"status\":\"ok\"}");

    struct raw_response readiness = ask_diagnostics("/readyz");
    int format = (int)metric("cna_schema_version");
    cr_expect_eq(readiness.status, 200);
    cr_expect_gt(format, 0);
    expect_at(json_of(readiness.body), "",
              "{'status':'ready','schemaVersion':%d,'expectedSchemaVersion':%d}", format, format);
}

Test(diagnostics, a_monitor_may_use_head_or_add_a_query)
{
    assert_contains(ask_diagnostics("/metrics?x=1").body.data, "cna_up 1");
    assert_contains(ask_diagnostics(text("/readyz?%s", filler(500))).body.data, "\"ready\"");
    cr_expect_eq(ask_diagnostics("/metricsx?").status, 404);
    for (const char *const *page = WORDS("/healthz", "/readyz", "/metrics?x=1"); *page; page++) {
        struct raw_connection connection = connect_plainly(diagnostics_port);
        send_text(&connection, text("HEAD %s HTTP/1.1\r\n\r\n", *page));
        const char *answer = "";
        for (struct span byte; raw_read(&connection, 1, &byte);)
            answer = text("%s%c", answer, byte.data[0]);
        assert_contains(answer, "HTTP/1.1 200 OK\r\n");
        expect_text(strstr(answer, "\r\n\r\n"), "\r\n\r\n");
        raw_close(&connection);
    }
}

Test(diagnostics, it_is_healthy_but_not_ready_while_it_cannot_write)
{
    struct player ada = new_player("Ada");
    server_limit(RLIMIT_FSIZE, 0);
    refused("INTERNAL_ERROR", &ada, "profile.setGamerZone", "{'gamerZone':'pro'}");
    struct raw_response readiness = ask_diagnostics("/readyz");
    cr_expect_eq(readiness.status, 503);
    expect_has(json_of(readiness.body), "", "{'status':'not-ready'}");
    cr_expect_eq(ask_diagnostics("/healthz").status, 200);

    server_limit(RLIMIT_FSIZE, UINT64_MAX);
    await_metric("cna_ready", 1);
}

Test(diagnostics, other_paths_and_methods_are_refused)
{
    struct raw_response response = ask_diagnostics("/cna/v1");
    cr_expect_eq(response.status, 404);
    expect_text(response.body.data, "{\"error\":\"NOT_FOUND\"}");

    struct raw_connection connection = connect_plainly(diagnostics_port);
    cr_assert(raw_post(&connection, span_of(HELLO_BODY), &response));
    cr_expect_eq(response.status, 405);
    expect_at(json_of(response.body), "", "{'error':'METHOD_NOT_ALLOWED'}");
    expect_dropped(&connection);
}

Test(diagnostics, metrics_count_what_happened)
{
    struct player ada = new_player("Ada");
    ok(&ada, "auth.ping", "{}");
    ok(&ada, "auth.ping", "{}");
    refused("UNKNOWN_OPERATION", &ada, "made.up", "{}");
    struct raw_connection channel = open_events(&ada);

    static const struct {
        const char *name;
        int64_t value;
    } expected[] = {
        {"cna_build_info{version='" PLAYLOG_VERSION "'}", 1},
        {"cna_up", 1},
        {"cna_ready", 1},
        {"cna_titles", 1},
        {"cna_accounts", 1},
        {"cna_access_sessions", 1},
        {"cna_directory_sessions", 0},
        {"cna_pending_invitations", 0},
        {"cna_connections{surface='events'}", 1},
        {"cna_connections{surface='relay'}", 0},
        {"cna_refused_connections_total{surface='control'}", 0},
        {"cna_responses_total{outcome='OK'}", 3},
        {"cna_responses_total{outcome='UNKNOWN_OPERATION'}", 1},
        {"cna_operations_total{operation='auth.login'}", 1},
        {"cna_operations_total{operation='auth.ping'}", 2},
        {"cna_request_duration_seconds_bucket{le='+Inf'}", 4},
        {"cna_request_duration_seconds_count", 4},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_expect_eq(metric(expected[i].name), expected[i].value, "%s", expected[i].name);
    cr_expect_gt(metric("cna_database_bytes"), 0);
    cr_expect_gt(metric("cna_connections{surface='diagnostics'}"), 0);
    cr_expect_leq(metric("cna_uptime_seconds"), TIMEOUT_SECONDS);
    cr_expect_leq(metric("cna_request_duration_seconds_bucket{le='0.001'}"),
                  metric("cna_request_duration_seconds_bucket{le='0.25'}"));

    struct raw_response response = ask_diagnostics("/metrics");
    assert_contains(response.head.data, "Content-Type: text/plain; version=0.0.4; charset=utf-8");
    cr_expect_null(strstr(response.body.data, "made.up"));
    raw_close(&channel);
}

Test(diagnostics, its_connections_have_a_cap_of_their_own)
{
    struct raw_connection silent[16];
    for (size_t i = 0; i < COUNT_OF(silent); i++)
        silent[i] = connect_plainly(diagnostics_port);
    struct raw_connection extra = connect_plainly(diagnostics_port);
    expect_dropped(&extra);
    expect_others_served();
    for (size_t i = 0; i < COUNT_OF(silent); i++)
        raw_close(&silent[i]);
}
