/* A run's files. Each row works in an empty directory, and names its files relative to that. */
#ifndef TESTS_BENCH_HARNESS_SCRATCH_H
#define TESTS_BENCH_HARNESS_SCRATCH_H

#include "tests/bench/harness/work.h"

#include <stdio.h>

/* Makes the run's directory its home, and drops every variable that could lead to the user's. */
void scratch_create(const char *parent);
void scratch_remove(void);

/* Moves to an empty directory, in place of the last one. */
void scratch_enter_empty(void);

/*
 * Moves to files that are slow to make, and so are shared by all rows with the same kind and work.
 * The first of these calls `build` in an empty directory.
 */
void scratch_enter_shared(const char *kind, const struct work *work,
                          void (*build)(const struct work *work));

/* Creates the missing directories too. */
FILE *text_create(const char *path);
__attribute__((format(printf, 2, 3))) void text_print(FILE *file, const char *format, ...);
void text_close(FILE *file);

#endif
