/* Lines to the test's server, and waiting for their news. JSON is given with ' for ". */
#ifndef TESTS_IO_NET_GIVEN_CONNECTION_H
#define TESTS_IO_NET_GIVEN_CONNECTION_H

#include "io/net/connection.h"
#include "tests/service/support/calls.h"
#include "tests/service/support/proxy.h"

#define CONNECTION_SUITE(name) \
    TestSuite(name, .init = served_enter, .fini = lines_leave, .timeout = TIMEOUT_SECONDS)

/* Closes the lines, and frees all news that was given out. */
void lines_leave(void);

/* Divides the pauses of the lines that are opened from now on. */
void speed_up(int factor);

/* With no CA bundle if that is NULL. */
struct connection *connection_at(const char *endpoint, const char *ca_bundle);

/* Over TLS, straight to the server. */
struct connection *direct_line(void);

/* Through `network`, which the first such line starts. */
struct connection *proxied_line(void);
extern struct proxy *network;

/* A kind, what it matches, and any other members of the fault by name. */
#define inject(sort, ...) \
    proxy_inject(started_network(), (struct proxy_fault){.kind = (sort), .matching = __VA_ARGS__})
struct proxy *started_network(void);

/* Waits until the proxy has seen that many requests with this in them. */
void await_requests(const char *part, uint32_t count);

/* A member of one of them. */
const char *sent_member(const char *part, uint32_t index, const char *path);

void close_line(struct connection *connection);

/* Starts a server that has stopped on the port that it had. */
void server_return(void);

uint64_t new_tag(void);

/* The oldest of its sort that has not been given out. Other news is set aside for later. */
const struct response *await_response(struct connection *connection, enum response_kind kind);
const struct response *await_tag(struct connection *connection, uint64_t tag);

/* How many of the kind have come, and not been given out. */
size_t count_responses(struct connection *connection, enum response_kind kind);

/* The failure's name, or the server's code. */
const char *verdict_of(const struct response *response);
#define expect_verdict(response, expected) expect_text(verdict_of(response), (expected))

const struct response *try_sign_in(struct connection *connection, const struct player *who,
                                   uint32_t player);
account_handle sign_in_as(struct connection *connection, const struct player *who, uint32_t player);

/* Gives the reply. The accounts are then to be had from await_response. */
const struct response *restore_kept(struct connection *connection);

/* There must be exactly one. */
account_handle restore_one(struct connection *connection);

/* Gives it a tag, and returns that. */
uint64_t submit(struct connection *connection, struct connection_request request,
                const char *arguments);
uint64_t send_op(struct connection *connection, account_handle account, const char *operation,
                 const char *arguments);
const struct response *ask_op(struct connection *connection, account_handle account,
                              const char *operation, const char *arguments);
#define expect_working(connection, account) \
    expect_verdict(ask_op((connection), (account), "friends.list", "{}"), "OK")

/* The file of credentials, or NULL if there is none. */
const char *credentials_path(void);
const struct json *kept_credentials(void);

#endif
