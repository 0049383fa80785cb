/* The database and the nodes, and the routes to them. Only the main thread may change them. */
#ifndef TESTS_CLUSTER_CHECKER_MACHINES_H
#define TESTS_CLUSTER_CHECKER_MACHINES_H

#include "tests/cluster/checker/network.h"
#include "tests/cluster/checker/run.h"
#include "tests/cluster/support/database.h"

#include <stdatomic.h>

struct machine {
    const char *store;
    pid_t process; /* It is 0 while the node is meant to be down. */
    bool is_stopping;
    uint16_t client_port; /* These three are of proxies. */
    uint16_t diagnostics_port;
    uint16_t link_port;
    struct short_text conninfo;
    atomic_bool is_ready;   /* It has passed its last health check. */
    atomic_bool has_served; /* It has passed one since it was started. */
};

extern struct test_database database;
extern struct machine machines[NODE_COUNT];

/* Starts the database and the proxies, and no node. */
void machines_open(void);

/* Kills what still runs. PostgreSQL's output is moved to the working directory. */
void machines_close(void);

/* Opens a TCP balancer, which takes the ready nodes in turn, and returns its port. */
uint16_t machines_add_balancer(void);

void node_start(int node);
void node_kill(int node);
void node_signal(int node, int signal);

/* The first asks a node to stop, and the second waits for its exit, which must be clean. */
void node_stop(int node);
void node_await_exit(int node);

/* Returns for how long the node's network thread has waited for a processor, or 0 if it is down. */
int64_t node_starved_ns(int node);

/* A node may fail to start without its database, and is started again. No other may end. */
void nodes_supervise(void);

#endif
