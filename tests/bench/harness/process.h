/* Child processes, none of which can outlive the benchmark. */
#ifndef TESTS_BENCH_HARNESS_PROCESS_H
#define TESTS_BENCH_HARNESS_PROCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* As fork, but the child is killed if its parent ends. */
pid_t process_fork(void);

/* Starts a program, with its standard output going to a file. `arguments` ends with NULL. */
pid_t process_start(const char *const *arguments, const char *output);

struct ending {
    bool succeeded;
    int signal; /* that ended it, or 0 */
    uint64_t peak_bytes;
};

struct ending process_wait(pid_t child);

/* Does not wait. */
bool process_has_failed(pid_t child);

void process_kill(pid_t child);

void sleep_us(uint32_t microseconds);

#endif
