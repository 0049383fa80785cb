/* The system's heap gives free pages back by itself. */
#include "io/system/program/memory.h"

void memory_limit_reserves(void)
{
}

void memory_release(void)
{
}
