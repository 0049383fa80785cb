/* Many accounts at once, without a run of playlog-admin for each. */
#ifndef TESTS_SERVICE_OPERATIONS_CROWD_H
#define TESTS_SERVICE_OPERATIONS_CROWD_H

/* Adds accounts whose gamertags are the prefix and a number from 0. Nobody signs in as them. */
void add_crowd(const char *store, const char *prefix, int count);

#endif
