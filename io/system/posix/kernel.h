/*
 * Linux and macOS each do these in their own way, in linux.c and macos.c. Those files also have
 * handle_lock, entry_of_executable, clock_uptime and machine_identify.
 */
#ifndef IO_SYSTEM_POSIX_KERNEL_H
#define IO_SYSTEM_POSIX_KERNEL_H

#include "io/system/handle.h"

/* Lengthens a file to this size if need be, and gives all of that its space on the disk. */
int kernel_reserve(file_handle handle, size_t size);

/* Makes a file that is only in memory, and the path that leads to it. It may give ENOSYS. */
int kernel_create_memory_file(file_handle *handle, char *path, size_t path_size);

/* Starts a thread that does not take the core from the game in mid-frame when it wakes. */
int kernel_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* These make a condition, and wait for it by a clock that cannot be set. */
void kernel_init_condition(pthread_cond_t *condition);
void kernel_await(pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t timeout_ns);

#endif
