#include "fuzz/simulator/must.h"

#include <stdio.h>
#include <stdlib.h>

void give_up(const char *reason)
{
    (void)fflush(stdout);
    (void)fprintf(stderr, "playlog-simulate: %s\n", reason);
    _Exit(EXIT_CANNOT_RUN);
}

void *must_allocate(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    if (!memory) give_up("out of memory");
    return memory;
}
