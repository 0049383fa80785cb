/*
 * The real playlogd and playlog-admin, in the sandbox of the test. When a test ends its server is
 * stopped and must exit cleanly, and the store must verify and replay as identical.
 */
#ifndef TESTS_SERVICE_SUPPORT_SERVER_H
#define TESTS_SERVICE_SUPPORT_SERVER_H

#include "tests/service/support/raw_connection.h"
#include "tests/support/values.h"

#define DATABASE "database"
#define CERTIFICATE "certificate.pem"
#define PRIVATE_KEY "key.pem"
#define GAME "regatta"

#define SERVICE_SUITE_FROM(name, enter) \
    TestSuite(name, .init = (enter), .fini = service_leave, .timeout = TIMEOUT_SECONDS)

/* Each test has a certificate, and nothing else yet. */
#define SERVICE_SUITE(name) SERVICE_SUITE_FROM(name, service_enter)

void service_enter(void);
void served_enter(void); /* Also gives the test the title GAME, and a running server. */
void service_leave(void);

extern struct server {
    pid_t process; /* It is 0 if none runs. */
    uint16_t port;
    uint32_t starts;
    tls_trust *trust;
} server;

/*
 * Starts it over TLS on a free port with the sign-in throttle lifted, and then these flags, which
 * may be NULL. One that is running is stopped first.
 */
void server_start(const char *const *flags);
#define server_start_with(...) server_start(WORDS(__VA_ARGS__))

/* Starts it with only these arguments. Waits for its first line, takes the port and returns it. */
const char *server_launch(const char *const *arguments);

/* Waits for the server's next line, and returns it without the newline, or NULL at the end. */
const char *server_line(void);

/* Returns what the server has written to standard error. */
const char *server_errors(void);

/* Stops the server, which must exit with 0. */
void server_stop(void);
void server_stop_by(int signal);

void server_kill(void);

/* Starts the server with the same arguments. One that is running is stopped first. */
void server_restart(void);

/* Sets the soft limit of a resource, such as RLIMIT_NOFILE, in the running server. Linux only. */
void server_limit(int resource, uint64_t limit);

/* Opens a TLS connection, from `source` unless that is NULL. Close it. */
struct raw_connection server_connect(const char *source);

/* Moves the clock of the server's rules, and of the tools, ahead. */
void pass_seconds(int64_t seconds);

/* Moves the wall clock alone, as setting it does. A running server sees it before and after. */
void jump_clock(int64_t seconds);

/* Lets the running server see each day go by, as it takes one long step for a jump of its clock. */
void pass_days(int days);

/*
 * As tool_output, on the store of the running server. That takes the tool of the server's own
 * system, as no other sees its locks.
 */
const char *run_tool_beside_server(const char *const *words);
#define server_tool(...) run_tool_beside_server(WORDS(__VA_ARGS__, "--store", DATABASE))

/* Damages the stopped server's store wherever it has these bytes. */
void spoil_every_copy_of(const char *bytes);

/* Stops the server and verifies its store. A history with a gap is not expected to replay. */
void leave_salvaged_store(void);

/* Runs `playlog-admin DATABASE WORD...` with ' for " in its input. It lasts until the next run. */
const struct tool_run *run_admin(const char *input, const char *const *words);

/* Runs a command that must succeed, and returns its output without the last newline. */
const char *run_admin_for_output(const char *input, const char *const *words);
#define admin(...) run_admin_for_output("", WORDS(__VA_ARGS__))
#define admin_fed(input, ...) run_admin_for_output((input), WORDS(__VA_ARGS__))

/* Adds --json, and gives the result. */
#define admin_json(...) json_of(span_of(admin(__VA_ARGS__, "--json")))

/* It must exit with 1, and print only one line, on standard error: this code and a cause. */
void expect_admin_refusal(const char *line, const char *input, const char *const *words);
#define admin_refused(line, input, ...) expect_admin_refusal((line), (input), WORDS(__VA_ARGS__))

#endif
