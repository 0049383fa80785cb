#include "tests/support/windows/rerun.h"

#include "io/system/entry.h"
#include "tests/support/process.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A function is named by its distance from another, as the program may be loaded elsewhere. */
pid_t spawn_function(int (*run)(int argument), int argument)
{
    struct path program;
    char distance[32];
    char number[32];
    cr_assert_eq(entry_of_executable(&program), 0);
    (void)snprintf(distance, sizeof distance, "%" PRIdPTR,
                   (intptr_t)run - (intptr_t)rerun_function);
    (void)snprintf(number, sizeof number, "%d", argument);
    return spawn_program(program.text, WORDS(distance, number), STDIN_FILENO, STDOUT_FILENO,
                         STDERR_FILENO);
}

int rerun_function(char **words)
{
    intptr_t address = (intptr_t)rerun_function + (intptr_t)strtoll(words[1], NULL, 10);
    int (*run)(int) = (int (*)(int))address; /* NOLINT(performance-no-int-to-ptr) */
    return run((int)strtol(words[2], NULL, 10));
}
