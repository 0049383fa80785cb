/*
 * Real nodes of a cluster, in the sandbox of the test. When a test ends, those that run are stopped
 * and must exit cleanly, and no node may have printed the database's password.
 */
#ifndef TESTS_CLUSTER_SUPPORT_NODES_H
#define TESTS_CLUSTER_SUPPORT_NODES_H

#include "io/system.h"
#include "io/thread.h"
#include "tests/cluster/support/database.h"
#include "tests/service/support/calls.h"

enum {
    NODES_MAX = 4
};

/*
 * Each test has a certificate, and the title GAME in the store DATABASE, which is the first node's.
 * It opens `database` itself, and is left out if PostgreSQL is missing.
 */
#define CLUSTER_SUITE(name) \
    TestSuite(name, .init = cluster_enter, .fini = cluster_leave, .timeout = TIMEOUT_SECONDS)

void cluster_enter(void);
void cluster_leave(void);

struct test_node {
    const char *store;
    pid_t process; /* It is 0 if none runs. */
    uint16_t port;
    uint16_t diagnostics_port;
};

extern struct test_database database;
extern struct test_node nodes[NODES_MAX];

/* Starts a node over TLS on free ports, with these flags last, which may be NULL. */
void node_spawn(struct test_node *node, const char *const *flags);

/* Does the same, and waits until it listens. */
void node_start(struct test_node *node, const char *const *flags);

/* Waits for a node to end by itself, and returns its exit status. */
int node_await_end(struct test_node *node);

/* The first must make the node exit with 0. */
void node_stop(struct test_node *node);
void node_kill(struct test_node *node);

/* Returns all that the node has written to standard error since it was last started. */
const char *node_errors(const struct test_node *node);

/* Sends the requests of calls.h to this node from now on. */
void talk_to(const struct test_node *node);

/* These return the status of /readyz, and the value of a line of /metrics. */
int node_readiness(const struct test_node *node);
int64_t node_metric(const struct test_node *node, const char *name);

bool node_is_writer(const struct test_node *node);

/* Waits until a node other than `ignored`, which may be NULL or frozen, writes. Talks to it. */
struct test_node *await_writer(const struct test_node *ignored);

/* Starts so many nodes with these flags. The first is the writer, and each can reach it. */
void start_nodes(size_t count, const char *const *flags);

/* Waits until a node has folded all that the writer has. */
void await_caught_up(const struct test_node *node, const struct test_node *writer);

/* Verifies a node's copy, and returns the hashes of its head and its state. */
const char *hashes_of(const struct test_node *node);

/* Polls until the condition holds. The suite's timeout ends a test in which it never does. */
#define await_that(condition) \
    while (!(condition))      \
    thread_pause(20 * MILLISECOND_NS)

#endif
