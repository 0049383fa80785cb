/* Runs another program. */
#ifndef IO_SYSTEM_PROGRAM_CHILD_H
#define IO_SYSTEM_PROGRAM_CHILD_H

#include "io/system/failure.h"

#include <stdbool.h>
#include <stdint.h>

struct child {
    intptr_t process;
};

struct child_end {
    bool has_timed_out;
    int exit_status; /* On Windows, a crash is a status too. */
    int signal;
};

/*
 * Starts the command `words`, which end in NULL, from the search path. It has no input. Only its
 * standard error is kept, in the file `errors`. End it with one of the next two.
 */
int child_start(const char *const *words, const char *errors, struct child *child);

/* Waits this long at most, and returns whether the child has ended. */
bool child_wait(struct child *child, int timeout_ms, struct child_end *end);

/* Kills the child, and where the system allows it what that has started. It has then timed out. */
void child_kill(struct child *child, struct child_end *end);

/* Names the crash that an end stands for, such as "SIGSEGV". Returns NULL for any other end. */
const char *child_crash_name(struct child_end end);

/* Waits for the child to end, and kills it after the timeout or an interrupt. */
void child_await(struct child *child, uint32_t timeout_seconds, struct child_end *end);

/* Starts a command, and awaits it. */
int child_run(const char *const *words, const char *errors, uint32_t timeout_seconds,
              struct child_end *end);

#endif
