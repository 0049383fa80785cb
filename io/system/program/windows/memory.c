/* The system's heap gives free pages back by itself. */
#include "io/system/program/memory.h"

void memory_limit_reserves(void)
{
}

void memory_release(void)
{
}

/* A file that is mapped cannot be cut short. */
void memory_survive_truncation(void (*note_fault)(void))
{
    (void)note_fault;
}
