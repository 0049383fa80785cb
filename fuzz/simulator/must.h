/* The simulator's own needs. If one is not met it ends, as that says nothing about the engine. */
#ifndef FUZZ_SIMULATOR_MUST_H
#define FUZZ_SIMULATOR_MUST_H

#include "events/util/bytes.h"

enum {
    EXIT_CANNOT_RUN = 2
};

_Noreturn void give_up(const char *reason);

/* Zeroed, and never NULL. */
void *must_allocate(size_t count, size_t size);

#define must_append(array, ...)                                   \
    do {                                                          \
        if (!array_reserve((array), 1)) give_up("out of memory"); \
        array_push((array), __VA_ARGS__);                         \
    } while (0)

#endif
