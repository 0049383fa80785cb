/* A network of one's own, on Linux, in which SystemLink may search, host and broadcast. */
#ifndef TESTS_SUPPORT_NAMESPACE_H
#define TESTS_SUPPORT_NAMESPACE_H

#include <stdbool.h>

/*
 * Moves this thread, and those that it starts later, to a new network namespace that has only
 * loopback. Anyone but root needs a process with a single thread. Returns false if it cannot.
 */
bool namespace_enter_new(void);

/* Brings an interface of this thread's namespace up. */
bool interface_bring_up(const char *name);

#endif
