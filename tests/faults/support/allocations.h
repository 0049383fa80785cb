/* Defines the C library's allocators, so that a program can make them fail, in any library. */
#ifndef TESTS_FAULTS_SUPPORT_ALLOCATIONS_H
#define TESTS_FAULTS_SUPPORT_ALLOCATIONS_H

#include <stdbool.h>

/* `refuses` is asked before each allocation, on the caller's thread. NULL lets all through. */
void watch_allocations(bool (*refuses)(void));

#endif
