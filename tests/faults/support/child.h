/* Child processes share the store. They end with the program at the latest. */
#ifndef TESTS_FAULTS_SUPPORT_CHILD_H
#define TESTS_FAULTS_SUPPORT_CHILD_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Forks a child that is suspended from the start. No store may be open, or it would inherit it. */
pid_t child_prepare(void (*run)(uint32_t number), uint32_t number);

void child_resume(pid_t child);

/* A child calls this to suspend itself. */
void child_suspend_self(void);

/* Waits until the child is suspended. Returns false if it has instead run to its end. */
bool child_await_suspension(pid_t child);
void child_await_success(pid_t child);
void child_kill(pid_t child);

/* Returns whether another process would find a byte of the file locked. */
bool child_sees_lock(const char *path);

#endif
