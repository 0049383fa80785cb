/* Runs the programs of the build that the checker is part of. Only the main thread may. */
#ifndef TESTS_CLUSTER_CHECKER_PROGRAMS_H
#define TESTS_CLUSTER_CHECKER_PROGRAMS_H

#include "tests/cluster/checker/run.h"
#include "tests/support/process.h"

#define DAEMON "service/playlogd"
#define ADMIN "service/playlog-admin"
#define TOOL "replay/playlog"

/* Starts a program that ends with the checker. Its output and errors are appended to `log`. */
pid_t program_start(const char *const *words, const char *log);

/* Returns whether it has ended, and then its exit status, or 128 plus its signal. */
bool program_has_ended(pid_t process, int *status);

/* Runs a program that must succeed, with the password as its input. */
void program_run(const char *const *words);

/* Does the same, and returns a member of the JSON that it prints, as text. */
struct short_text program_ask(const char *const *words, const char *member);

#endif
