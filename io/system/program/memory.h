/* What a program that runs for months does about its memory. */
#ifndef IO_SYSTEM_PROGRAM_MEMORY_H
#define IO_SYSTEM_PROGRAM_MEMORY_H

/* Keeps the allocator from holding more in reserve after each large block. Call it first. */
void memory_limit_reserves(void);

/* Returns freed pages to the system. Other threads may have to wait for it when they allocate. */
void memory_release(void);

/*
 * Touching a mapped page that has been cut off its file ends a process. After this the page holds
 * zeros instead, and `note_fault` is called from the signal's handler.
 */
void memory_survive_truncation(void (*note_fault)(void));

#endif
