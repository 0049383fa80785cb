/* Polls each node's health and metrics, and checks that there are never two writers. */
#ifndef TESTS_CLUSTER_CHECKER_MONITOR_H
#define TESTS_CLUSTER_CHECKER_MONITOR_H

#include <stdint.h>

struct writer {
    int node;
    int64_t epoch; /* It is 0 until there has been a writer. */
};

void monitor_start(void);

/* Returns the writer of the highest epoch that has been seen. */
struct writer monitor_writer(void);

#endif
