/* Other processes, on either system. Under Wine, a program that is no .exe is run on Linux. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#else
#define NULL_DEVICE "/dev/null"
#endif

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* No other child inherits its ends, so it closes when they do. */
void open_pipe(int ends[2]);

/* Creates or empties a file, for reading and writing. */
int open_empty(const char *path);

/* With these as its standard input, output and error. */
pid_t spawn_program(const char *path, const char *const *words, int in, int out, int err);

/* The same for a program of Linux's that must not outlive the test, even if that crashes. */
pid_t spawn_daemon(const char *path, const char *const *words, int in, int out, int err);

/*
 * Runs a function in a new process, which exits with its result. It shares the test's directory and
 * variables, but must not count on its memory: Windows has no fork.
 */
pid_t spawn_function(int (*run)(int argument), int argument);

/* A program of Windows' takes only SIGKILL. */
void signal_process(pid_t process, int signal);

/* Ends this very process as SIGKILL would, with nothing flushed or closed. */
_Noreturn void die_suddenly(void);

/* It is still to be waited for. */
bool process_has_ended(pid_t process);

/* Its exit status, or 128 plus the number of the signal that ended it. */
int wait_for_process(pid_t process);

#endif
