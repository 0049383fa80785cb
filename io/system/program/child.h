/* Runs another program. */
#ifndef IO_SYSTEM_PROGRAM_CHILD_H
#define IO_SYSTEM_PROGRAM_CHILD_H

#include "io/system/failure.h"

#include <stdbool.h>
#include <stdint.h>

struct child_end {
    bool has_timed_out;
    int exit_status; /* On Windows, a crash is a status too. */
    int signal;
};

/*
 * Runs the command `words`, which end in NULL, from the search path, and waits for it to end or
 * kills it. It has no input. Only its standard error is kept, in the file `errors`.
 */
int child_run(const char *const *words, const char *errors, uint32_t timeout_seconds,
              struct child_end *end);

#endif
