/* Lets a program that runs for months give back the memory that it no longer uses. */
#ifndef IO_SYSTEM_PROGRAM_MEMORY_H
#define IO_SYSTEM_PROGRAM_MEMORY_H

/* Keeps the allocator from holding more in reserve after each large block. Call it first. */
void memory_limit_reserves(void);

/* Returns freed pages to the system. Other threads may have to wait for it when they allocate. */
void memory_release(void);

#endif
