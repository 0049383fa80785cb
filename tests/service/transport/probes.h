/* What the transport's tests share. */
#ifndef TESTS_SERVICE_TRANSPORT_PROBES_H
#define TESTS_SERVICE_TRANSPORT_PROBES_H

#include "tests/service/support/calls.h"

#define HELLO_BODY "{\"v\":1,\"id\":\"hi\",\"game\":\"" GAME "\",\"op\":\"hello\",\"args\":{}}"

/*
 * Starts a server with the title GAME, diagnostics and these flags. Every timeout that they do not
 * set is an hour, so a test that sees one pass knows which it was, however slow the machine.
 */
void start_patient_server(const char *const *flags);
#define start_with(...) start_patient_server(WORDS(__VA_ARGS__))

/* Connects with no TLS handshake. Close it. */
struct raw_connection connect_plainly(uint16_t port);

/* Connects with a small receive buffer, so that it soon stalls the server's writes. Close it. */
struct raw_connection connect_narrowly(void);

bool is_refused(const char *source);

void send_text(struct raw_connection *connection, const char *bytes);
void expect_hello_answered(struct raw_connection *connection);

/* Expects that a new connection is answered. */
void expect_others_served(void);

/* Expects that the server ends it without a byte, and closes it. */
void expect_dropped(struct raw_connection *connection);

/* Expects a close frame with this code and no reason, then the end, and closes it. */
void expect_closed_with(struct raw_connection *connection, uint16_t code);

void send_message(struct raw_connection *connection, uint8_t opcode, struct span payload);

/* Waits for the answer to a ping, which proves that all before it was taken and nothing came. */
void expect_alive_and_quiet(struct raw_connection *connection);

extern uint16_t diagnostics_port;

/* Gets a page of the diagnostics port. Its texts last until the test ends. */
struct raw_response ask_diagnostics(const char *target);

/* Returns a metric, such as "cna_connections{surface='relay'}". */
int64_t metric(const char *name);
void await_metric(const char *name, int64_t value);

void pause_ms(uint32_t ms);

/* Returns the server's resident memory. */
int64_t server_kib(void);

#endif
