/* Makes the Nth use of a resource fail, on whichever thread it comes. */
#ifndef TESTS_FAULTS_SUPPORT_FAULT_H
#define TESTS_FAULTS_SUPPORT_FAULT_H

#include <stdbool.h>
#include <stdint.h>

enum resource {
    RESOURCE_DISK,    /* A write, a flush, a reservation or a new name gives ENOSPC. */
    RESOURCE_MEMORY,  /* malloc, calloc, realloc or strdup fails. */
    RESOURCE_MAPPING, /* mmap or flock of a file fails. */
};

/* Uses count from 1. A fault that lasts fails every later use too, until it is lifted. */
void fault_arm(enum resource resource, uint32_t use, bool lasts);
bool fault_has_struck(void);
void fault_lift(void);

#endif
