/* What can go wrong with a node, with the database, and between them. */
#ifndef TESTS_CLUSTER_CHECKER_FAULTS_H
#define TESTS_CLUSTER_CHECKER_FAULTS_H

#include "events/util/bytes.h"

enum fault_effect {
    FAULT_OF_DATABASE, /* It takes no node. */
    FAULT_OF_LINKS,    /* A writer keeps its lease. */
    FAULT_OF_LEASE,    /* A writer's lease runs out, and another node takes over. */
    FAULT_HANDS_OVER,  /* A writer gives its lease up. */
};

struct fault {
    const char *name;
    enum fault_effect effect;
    void (*begin)(int node);
    void (*end)(int node); /* A cut has none, as network_heal ends it. */
};

enum {
    FAULT_COUNT = 16
};

extern const struct fault faults[FAULT_COUNT];

/* Returns the fault with this name, or NULL. */
const struct fault *fault_named(struct span name);

#endif
