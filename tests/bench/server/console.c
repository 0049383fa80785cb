#include "tests/bench/server/console.h"

#include "tests/bench/harness/process.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/server/played_store.h"
#include "tests/bench/server/servers.h"
#include "tests/service/support/raw_connection.h"

#include <stdio.h>
#include <stdlib.h>

#define SERVER_OUTPUT "console.out"
#define SIGN_IN_FORM "name=" OPERATOR_NAME "&password=" OPERATOR_PASSWORD

enum {
    PAGES_MAX = 6,
    GAME_REQUESTS = 2000,
};

/* The first gamer has by far the longest history. */
static const char *const topic_pages[][PAGES_MAX] = {
    [CONSOLE_OVERVIEW] = {"/", "/?days=365", "/findings"},
    [CONSOLE_SEARCH] = {"/players", "/players?q=wing", "/players?q=G0000005", "/players?banned=1"},
    [CONSOLE_PLAYER] = {"/player?id=1", "/player/timeline?id=1&page=300", "/player?id=2"},
    [CONSOLE_BOARD] = {"/boards", "/board?key=lantern", "/board?key=lantern&page=1000",
                       "/board?key=score"},
    [CONSOLE_BOUNDS] = {"/board/bounds?key=lantern&minimum=10000&preview=1",
                        "/board/bounds?key=score&maximum=20000&preview=1"},
    [CONSOLE_ACHIEVEMENTS] = {"/achievements", "/achievements?version=1.1"},
    [CONSOLE_REPORTS] = {"/reports", "/crashes", "/crashes?group=" FIRST_CRASH_ID},
    [CONSOLE_LOG] = {"/log", "/log?page=1000", "/log?operator=" OPERATOR_NAME},
};

struct served_console {
    struct running server;
    uint16_t port;
    char cookie[160];
};

static struct served_console start_server(bool has_console)
{
    const char *const arguments[] = {SERVER_PATH,
                                     "--database",
                                     DATABASE,
                                     "--port",
                                     "0",
                                     "--insecure-loopback",
                                     "--upload-days",
                                     "365",
                                     "--requests-per-connection",
                                     "1000000000",
                                     has_console ? "--console-port" : NULL,
                                     "0",
                                     NULL};
    file_remove(SERVER_OUTPUT);
    struct served_console it = {.server.process = process_start(arguments, SERVER_OUTPUT)};
    it.server.port = await_port(it.server.process, SERVER_OUTPUT, 1);
    if (has_console) it.port = await_port(it.server.process, SERVER_OUTPUT, 2);
    return it;
}

static struct raw_connection connect_to(uint16_t port)
{
    struct raw_connection connection;
    if (!raw_open(&connection, (struct raw_options){.port = port}))
        die("cannot connect to port %u", port);
    return connection;
}

/* Returns whether the page is there, and has this text. */
static bool page_has(const struct served_console *it, const char *target, const char *part)
{
    struct raw_connection connection = connect_to(it->port);
    struct raw_response response;
    if (!raw_get(&connection, target, it->cookie, &response)) die("%s got no answer", target);
    bool has = response.status == 200 && span_find(response.body, span_of(part)) != SIZE_MAX;
    raw_close(&connection);
    return has;
}

static void await_page(const struct served_console *it, const char *target, const char *part)
{
    while (!page_has(it, target, part))
        sleep_us(50000);
}

static void sign_in(struct served_console *it)
{
    char request[256];
    (void)snprintf(
        request, sizeof request,
        "POST /sign-in HTTP/1.1\r\nHost: localhost\r\nContent-Length: %zu\r\n\r\n" SIGN_IN_FORM,
        strlen(SIGN_IN_FORM));
    struct raw_connection connection = connect_to(it->port);
    struct raw_response response;
    if (!raw_send(&connection, span_of(request)) || !raw_read_response(&connection, &response) ||
        response.status != 303)
        die("cannot sign in to the console");
    struct span cookie = response_header(&response, "Set-Cookie");
    (void)snprintf(it->cookie, sizeof it->cookie, "Cookie: %.*s\r\n",
                   (int)span_find(cookie, span_of(";")), cookie.data);
    raw_close(&connection);
}

static struct served_console start_console(const struct work *work)
{
    scratch_enter_shared("played", work, played_store_create);
    struct served_console it = start_server(true);
    await_page(&it, "/sign-in", "Password");
    return it;
}

static struct served_console start_audited(const struct work *work)
{
    struct served_console it = start_console(work);
    sign_in(&it);
    await_page(&it, "/findings", "Up to date");
    return it;
}

static double time_slowest_page(const struct served_console *it, enum console_topic topic)
{
    double slowest = 0;
    for (const char *const *target = topic_pages[topic]; *target; target++) {
        int64_t start = clock_steady_ns();
        if (!page_has(it, *target, "</html>")) die("%s is not there", *target);
        double took = ns_since(start);
        if (took > slowest) slowest = took;
    }
    return slowest;
}

void measure_console_page(struct trial *trial)
{
    struct served_console it = start_audited(&trial->work);
    while (trial_wants_sample(trial))
        trial_record(trial, time_slowest_page(&it, (enum console_topic)trial->work.variant), 0);
    playlogd_stop(it.server);
}

void measure_console_start(struct trial *trial)
{
    scratch_enter_shared("played", &trial->work, played_store_create);
    while (trial_wants_sample(trial)) {
        int64_t start = clock_steady_ns();
        struct served_console it = start_console(&trial->work);
        trial_record(trial, ns_since(start), 0);
        playlogd_stop(it.server);
    }
}

void measure_console_memory(struct trial *trial)
{
    while (trial_wants_sample(trial)) {
        struct served_console it = start_console(&trial->work);
        double with = (double)resident_bytes(it.server.process);
        playlogd_stop(it.server);
        it = start_server(false);
        trial_record(trial, (with - (double)resident_bytes(it.server.process)) / trial->work.count,
                     0);
        playlogd_stop(it.server);
    }
}

static double time_game_requests(uint16_t port)
{
    static double times[GAME_REQUESTS];
    struct raw_connection connection = connect_to(port);
    for (size_t i = 0; i < GAME_REQUESTS; i++) {
        struct raw_response response;
        int64_t start = clock_steady_ns();
        if (!raw_post(
                &connection,
                span_of("{\"v\":1,\"id\":\"a\",\"game\":\"glowfly\",\"op\":\"hello\",\"args\":{}}"),
                &response) ||
            response.status != 200)
            die("a game's request failed");
        times[i] = ns_since(start);
        sleep_us(500);
    }
    raw_close(&connection);
    return percentile(times, GAME_REQUESTS, 99);
}

static _Noreturn void read_pages_until_killed(const struct served_console *it)
{
    for (size_t topic = 0;; topic++)
        time_slowest_page(it, (enum console_topic)(topic % COUNT_OF(topic_pages)));
}

void measure_console_bystander(struct trial *trial)
{
    struct served_console it = start_audited(&trial->work);
    while (trial_wants_sample(trial)) {
        double alone = time_game_requests(it.server.port);
        pid_t reader = process_fork();
        if (reader == 0) read_pages_until_killed(&it);
        trial_record(trial, time_game_requests(it.server.port), alone);
        process_kill(reader);
    }
    playlogd_stop(it.server);
}
