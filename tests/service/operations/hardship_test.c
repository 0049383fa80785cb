#include "tests/service/operations/given.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

COMPANY_SUITE(service_hardship);

enum {
    CLIENTS = 8,
    ROUNDS_A_LIFE = 10,
};

static int64_t inbox_size(const struct player *player)
{
    return int_at(inbox_of(player), "total");
}

Test(service_hardship, a_kill_under_load_loses_nothing_acknowledged_and_a_retry_applies_once)
{
    struct player crew[CLIENTS];
    new_crew(crew, CLIENTS);
    int64_t rounds = 0;
    for (size_t heard_last = 0; heard_last < CLIENTS; heard_last += 2) {
        struct raw_connection connections[CLIENTS];
        const char *requests[CLIENTS];
        for (size_t i = 0; i < CLIENTS; i++)
            connections[i] = server_connect(NULL);
        for (int left = ROUNDS_A_LIFE; left > 0; left--, rounds++) {
            /* Each writes to the next, and in the last round only some hear back. */
            for (size_t i = 0; i < CLIENTS; i++) {
                requests[i] = envelope(&crew[(i + 1) % CLIENTS], "messages.send",
                                       text("{'gamertags':['%s'],'text':''}", crew[i].gamertag));
                cr_assert(raw_send_post(&connections[i], span_of(requests[i])));
            }
            for (size_t i = 0; i < (left > 1 ? CLIENTS : heard_last); i++)
                expect_text(read_reply(&connections[i]).code, "OK");
        }
        server_kill();
        server_restart();
        for (size_t i = 0; i < CLIENTS; i++) {
            raw_close(&connections[i]);
            cr_expect_geq(inbox_size(&crew[i]), i < heard_last ? rounds : rounds - 1);
            expect_text(post(span_of(requests[i])).code, "OK");
            cr_expect_eq(inbox_size(&crew[i]), rounds);
        }
    }
}

Test(service_hardship, racing_requests_are_each_decided_against_all_before_them)
{
    struct player crew[CLIENTS];
    struct raw_connection connections[CLIENTS];
    new_crew(crew, CLIENTS);
    const char *session = host_session(&pell, "{}");
    for (size_t i = 0; i < CLIENTS; i++)
        connections[i] = server_connect(NULL);
    for (size_t i = 0; i < CLIENTS; i++) {
        const char *request =
            envelope(&crew[i], "sessions.join", entering(session, TOKENS(&crew[i])));
        cr_assert(raw_send_post(&connections[i], span_of(request)));
    }
    size_t turned_away = 0;
    for (size_t i = 0; i < CLIENTS; i++) {
        turned_away += strcmp(read_reply(&connections[i]).code, "SESSION_FULL") == 0;
        raw_close(&connections[i]);
    }
    cr_expect_eq(turned_away, CLIENTS - 3);
    expect_each(snapshot_for(&pell, session), "members", "ordinal", "0 1 2 3");
}

/* After a failed write, the server lets a moment pass before it tries the disk again. */
static void wait_until_writes_resume(void)
{
    for (int tries = 0; strcmp(call(&moss, "parties.leave", "{}").code, "OK") != 0; tries++) {
        cr_assert_lt(tries, 1200, "the server does not recover");
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    }
}

Test(service_hardship, a_full_disk_refuses_changes_keeps_none_of_them_and_recovers)
{
    struct player retrying = with_request_id(&pell, "retrying");
    struct raw_connection channel = open_events(&wren);
    const char *session = host_session(&moss, "{}");
    write_to(&pell, &moss, "before");

    server_limit(RLIMIT_FSIZE, 4096);
    refused("INTERNAL_ERROR", &retrying, "messages.send", "{'gamertags':['Wren'],'text':'lost'}");
    refused("INTERNAL_ERROR", &pell, "friends.add", "%s", naming(&wren));
    refused("INTERNAL_ERROR", &pell, "auth.refresh", "%s", refresh_token_of(&pell));
    refused("INTERNAL_ERROR", &stranger, "auth.login", "%s", credentials_of(&pell));
    refused("INTERNAL_ERROR", &moss, "sessions.leave", "%s", in_session(session));
    expect_at(friends_of(&pell), "", "[]");
    cr_expect_eq(inbox_size(&wren), 0);
    expect_each(inbox_of(&moss), "messages", "text", "before");
    ok(&moss, "sessions.touch", "%s", in_session(session));

    server_limit(RLIMIT_FSIZE, RLIM_INFINITY);
    wait_until_writes_resume();
    invite(&moss, session, &wren);
    expect_at(read_json_message(&channel), "topics", "['invitations']");
    raw_close(&channel);
    write_to(&retrying, &wren, "after");
    ok(&pell, "auth.refresh", "%s", refresh_token_of(&pell));
    server_kill();
    server_restart();
    expect_each(inbox_of(&wren), "messages", "text", "after");
    expect_at(friends_of(&wren), "", "[]");
}

/* A sanitizer cannot run under a limit on memory. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
Test(service_hardship, a_password_that_cannot_be_checked_for_lack_of_memory_is_not_wrong)
{
    cr_assert_eq(unsetenv("PLAYLOG_PASSWORD_COST"), 0);
    struct player costly = new_account("Costly");
    sign_in_again(&costly);
    struct player retrying = with_request_id(&stranger, "retrying");
    long pages = strtol(read_text(text("/proc/%d/statm", (int)server.process)), NULL, 10);
    server_limit(RLIMIT_AS, (uint64_t)(pages * sysconf(_SC_PAGESIZE)) + (16 << 20));
    refused("INTERNAL_ERROR", &retrying, "auth.login", "%s", credentials_of(&costly));
    server_limit(RLIMIT_AS, RLIM_INFINITY);
    ok(&retrying, "auth.login", "%s", credentials_of(&costly));
}
#endif

Test(service_hardship, a_storm_of_sign_ins_is_refused_while_others_are_served)
{
    cr_assert_eq(unsetenv("PLAYLOG_PASSWORD_COST"), 0);
    struct player costly = new_account("Costly");
    server_start_with("--waiting-passwords", "2");
    struct raw_connection connections[24];
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        connections[i] = server_connect(NULL);
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        cr_assert(raw_send_post(
            &connections[i], span_of(envelope(&stranger, "auth.login", credentials_of(&costly)))));
    write_to(&pell, &wren, "through the storm");

    size_t admitted = 0;
    for (size_t i = 0; i < COUNT_OF(connections); i++) {
        const char *code = read_reply(&connections[i]).code;
        if (strcmp(code, "OK") == 0)
            admitted++;
        else
            expect_text(code, "RATE_LIMITED");
        raw_close(&connections[i]);
    }
    cr_expect(admitted >= 2 && admitted < COUNT_OF(connections), "%zu were admitted", admitted);
    sign_in_again(&costly);
}

Test(service_hardship, a_clock_that_is_set_back_leaves_a_history_that_replays)
{
    define_board("BestScoreRecent", "{}");
    pass_seconds(2 * DAY);
    sign_in_again(&pell);
    submit_rating(&pell, "BestScoreRecent", 1);
    const char *session = host_session(&pell, "{}");
    pass_seconds(-DAY);
    sign_in_again(&wren);
    submit_rating(&wren, "BestScoreRecent", 2);
    join_session(&wren, session);
    server_restart();
    expect_each(standings(&wren, "BestScoreRecent"), "entries", "rating", "2 1");
    pass_seconds(9 * DAY);
    sign_in_again(&wren);
    expect_at(standings(&wren, "BestScoreRecent"), "total", "0");
}
