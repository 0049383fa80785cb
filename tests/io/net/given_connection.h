/* Connections to the test's server, and waiting for their responses. JSON is given with ' for ". */
#ifndef TESTS_IO_NET_GIVEN_CONNECTION_H
#define TESTS_IO_NET_GIVEN_CONNECTION_H

#include "io/net/connection.h"
#include "tests/service/support/calls.h"
#include "tests/service/support/proxy.h"

#define CONNECTION_SUITE(name) \
    TestSuite(name, .init = served_enter, .fini = connections_leave, .timeout = TIMEOUT_SECONDS)

/* Closes the connections, and frees every response that was given out. */
void connections_leave(void);

/* Speeds up the clock of the connections that are opened from now on. */
void speed_up(int factor);

/* Connections are opened over this. NULL selects the default. */
extern const struct transport *chosen_transport;

/* Opens a connection. `ca_bundle` may be NULL. */
struct connection *connection_at(const char *endpoint, const char *ca_bundle);

/* Opens a connection over TLS, straight to the server. */
struct connection *direct_connection(void);

/* Opens a connection through the proxy `network`, which the first such connection starts. */
struct connection *proxied_connection(void);
extern struct proxy *network;

/* Injects a fault, given its kind, what it matches, and any other members by name. */
#define inject(sort, ...) \
    proxy_inject(started_network(), (struct proxy_fault){.kind = (sort), .matching = __VA_ARGS__})
struct proxy *started_network(void);

/* Waits until the proxy has seen that many requests with this in them. */
void await_requests(const char *part, uint32_t count);

/* Returns a member of one of those requests. */
const char *sent_member(const char *part, uint32_t index, const char *path);

void close_connection(struct connection *connection);

/* Starts a server that has stopped on the port that it had. */
void server_return(void);

uint64_t new_tag(void);

/* These give out the oldest response of a kind or with a tag, and set the others aside. */
const struct response *await_response(struct connection *connection, enum response_kind kind);
const struct response *await_tag(struct connection *connection, uint64_t tag);

/* Returns how many responses of the kind have come, and not been given out. */
size_t count_responses(struct connection *connection, enum response_kind kind);

/* Returns the failure's name, or the server's code. */
const char *status_of(const struct response *response);
#define expect_status(response, expected) expect_text(status_of(response), (expected))

const struct response *try_sign_in(struct connection *connection, const struct player *who,
                                   uint32_t player);
account_handle sign_in_as(struct connection *connection, const struct player *who, uint32_t player);

/* Restores the accounts and returns the reply. await_response then gives the accounts. */
const struct response *restore_kept(struct connection *connection);

/* Restores the accounts, of which there must be exactly one. */
account_handle restore_one(struct connection *connection);

/* Sends a request under a new tag, and returns that. */
uint64_t submit(struct connection *connection, struct connection_request request,
                const char *arguments);
uint64_t send_op(struct connection *connection, account_handle account, const char *operation,
                 const char *arguments);
const struct response *ask_op(struct connection *connection, account_handle account,
                              const char *operation, const char *arguments);
#define expect_working(connection, account) \
    expect_status(ask_op((connection), (account), "friends.list", "{}"), "OK")

/* Returns the path of the file of credentials, or NULL if there is none. */
const char *credentials_path(void);
const struct json *kept_credentials(void);

/* A machine in a match. */
struct peer {
    struct connection *connection;
    account_handle accounts[PLAYLOG_PLAYERS_MAX];
    uint8_t machine[PROTOCOL_ID_SIZE];
    const char *match;
};

/* Joins a match, or creates one if `match` is NULL, and waits for the relay. */
void enter_match(struct peer *peer, const char *match);

/* Signs a new account in, and enters a match. */
struct peer peer_on(struct connection *connection, const char *gamertag, const char *match);

/* Both wait for a datagram, and the second sends it first. */
void expect_datagram(const struct peer *to, const struct peer *from, const char *content);
void expect_passage(const struct peer *from, const struct peer *to, const char *content);

#endif
