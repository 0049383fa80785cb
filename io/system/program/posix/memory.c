#include "io/system/program/memory.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void memory_limit_reserves(void)
{
#ifdef __GLIBC__
    /* With a fixed threshold, glibc no longer raises its limits to the largest block freed. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

void memory_release(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
