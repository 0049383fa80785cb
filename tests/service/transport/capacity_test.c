/* This makes prlimit available. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "tests/service/transport/probes.h"

#include <sys/resource.h>

#define OPEN_CONTROL "cna_connections{surface='control'}"
#define REFUSED_CONTROL "cna_refused_connections_total{surface='control'}"

SERVICE_SUITE(capacity);

Test(capacity, a_full_server_refuses_until_someone_leaves)
{
    start_with("--connections", "2");
    struct raw_connection first = server_connect("127.0.0.2");
    struct raw_connection second = server_connect("127.0.0.3");
    cr_expect(is_refused("127.0.0.4"));
    cr_expect_eq(metric(REFUSED_CONTROL), 1);
    expect_hello_answered(&first);

    raw_close(&second);
    await_metric(OPEN_CONTROL, 1);
    expect_others_served();
    raw_close(&first);
}

Test(capacity, one_address_holds_256_connections)
{
    start_patient_server(NULL);
    struct raw_connection connections[256];
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        connections[i] = connect_plainly(server.port);
    cr_expect(is_refused(NULL));
    expect_others_served();

    raw_close(&connections[0]);
    await_metric(OPEN_CONTROL, 255);
    cr_expect_not(is_refused(NULL));
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        raw_close(&connections[i]);
}

Test(capacity, an_address_opens_only_so_many_in_a_minute)
{
    start_with("--new-connections-per-minute", "3");
    for (int i = 0; i < 3; i++)
        cr_expect_not(is_refused(NULL));
    await_metric(OPEN_CONTROL, 0);
    cr_expect(is_refused(NULL));
    expect_others_served();
}

Test(capacity, a_websocket_counts_against_its_address_until_it_is_welcomed)
{
    start_with("--connections-per-address", "2");
    struct player ada = new_player("Ada");
    struct raw_connection welcomed = open_events(&ada);
    struct raw_connection unknown = server_connect(NULL);
    cr_assert(raw_upgrade(&unknown, EVENTS_ROUTE));
    cr_expect(is_refused(NULL));
    cr_expect_eq(metric(OPEN_CONTROL), 2);
    raw_close(&unknown);
    raw_close(&welcomed);
}

Test(capacity, it_raises_its_limit_on_descriptors)
{
    struct rlimit limit;
    cr_assert_eq(getrlimit(RLIMIT_NOFILE, &limit), 0);
    limit.rlim_cur = 256;
    cr_assert_eq(setrlimit(RLIMIT_NOFILE, &limit), 0);
    start_patient_server(NULL);
    cr_assert_eq(prlimit(server.process, RLIMIT_NOFILE, NULL, &limit), 0);
    cr_expect_eq(limit.rlim_cur, limit.rlim_max);
}

Test(capacity, clients_cannot_take_the_last_descriptors)
{
    start_with("--connections-per-address", "1000");
    struct player ada = new_player("Ada");
    struct raw_connection early = server_connect(NULL);
    server_limit(RLIMIT_NOFILE, 100);
    struct raw_connection crowd[100];
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = connect_plainly(server.port);

    cr_expect(is_refused("127.0.0.2"));
    cr_expect_gt(metric(REFUSED_CONTROL), 32);
    const char *write = envelope(&ada, "profile.setGamerZone", "{'gamerZone':'pro'}");
    expect_text(post_on(&early, span_of(write)).code, "OK");

    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        raw_close(&crowd[i]);
    await_metric(OPEN_CONTROL, 2);
    expect_others_served();
    raw_close(&early);
}

static int64_t server_cpu_ms(void)
{
    clockid_t clock;
    struct timespec used;
    cr_assert(clock_getcpuclockid(server.process, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

Test(capacity, with_no_descriptor_at_all_it_rests_and_serves_those_it_has)
{
    start_patient_server(NULL);
    struct raw_connection early = server_connect(NULL);
    server_limit(RLIMIT_NOFILE, 3);
    struct raw_connection waiting = connect_plainly(server.port);

    int64_t used_ms = server_cpu_ms();
    cr_expect(raw_is_quiet(&waiting, 200));
    cr_expect_lt(server_cpu_ms() - used_ms, 50);
    struct raw_response response = {0};
    cr_expect(raw_get(&early, "/", "", &response) && response.status == 404);

    server_limit(RLIMIT_NOFILE, 1024);
    expect_others_served();
    expect_text(server_errors(), "");
    raw_close(&waiting);
    raw_close(&early);
}
