/* Brings faults about, and checks that the cluster gets over each in time. */
#ifndef TESTS_CLUSTER_CHECKER_SCHEDULE_H
#define TESTS_CLUSTER_CHECKER_SCHEDULE_H

#include "events/util/dice.h"
#include "tests/cluster/checker/faults.h"

/* Waits until each node serves writes. */
void await_service(void);

/* Runs so many faults of any kind, on any node, for any time. Some of them overlap. */
void schedule_run_random(uint32_t count, struct dice *dice);

/* Runs one fault on the writer, until another has taken over if one will. */
void schedule_run_on_writer(const struct fault *fault);

/* Prints the faults, and the longest takeovers. */
void schedule_summarize(void);

#endif
