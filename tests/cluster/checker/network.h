/*
 * TCP proxies on loopback, through which all traffic passes. A cut holds bytes back, as TCP would,
 * so they may arrive long after their sender has given up.
 */
#ifndef TESTS_CLUSTER_CHECKER_NETWORK_H
#define TESTS_CLUSTER_CHECKER_NETWORK_H

#include <stdbool.h>
#include <stdint.h>

/* The nodes are the first parties. A set of parties has a bit for each. */
enum {
    NODE_COUNT = 3,
    PARTY_DATABASE = NODE_COUNT,
    PARTY_CLIENTS,
    PARTY_COUNT,
    ALL_NODES = (1 << NODE_COUNT) - 1,
};

struct route {
    int from;
    int to;
    const char *host;
    uint16_t port;
    /* If this is set, it completes the route for each connection, or turns that away. */
    bool (*choose)(struct route *route, int socket);
};

/* Opens a proxy, which lasts as long as the process. Returns its port on 127.0.0.1. */
uint16_t network_add_route(struct route route);

/* Holds back all that these parties send to those. */
void network_cut(uint32_t senders, uint32_t receivers);

/* Ends all cuts. What was held back is delivered, or else lost with its connection. */
void network_heal(bool delivers);

#endif
