/* The raw clients, each on a thread, and the main thread's own requests. */
#ifndef TESTS_CLUSTER_CHECKER_CLIENTS_H
#define TESTS_CLUSTER_CHECKER_CLIENTS_H

#include "events/util/dice.h"

void clients_start(struct dice *dice);

/* Lets each finish its requests. */
void clients_stop(void);

/* These make one write, or one checked read, through a node. They return whether it was served. */
bool probe_write(int node);
bool probe_read(int node);

/* Prints what has become of the tokens. */
void clients_summarize(void);

#endif
