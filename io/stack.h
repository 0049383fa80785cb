/* Tells where the calling thread's stack is. */
#ifndef IO_STACK_H
#define IO_STACK_H

#include <stdbool.h>
#include <stdint.h>

/* Returns whether both addresses are surely in the calling thread's own stack. It may be slow. */
bool stack_contains(uintptr_t low, uintptr_t high);

#endif
